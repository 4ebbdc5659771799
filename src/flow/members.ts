import { credentialAt } from "../catalog/paths.ts";
import { ENVIRONMENT_MODELS } from "../catalog/shared/environment.ts";
import { isSensitivePath } from "./effects/files.ts";
import type { Range } from "./form.ts";
import { isHandWritten } from "./frame.ts";
import { type Cell, type HeapObject, keysOf, list, record } from "./heap.ts";
import type { Machine } from "./machine.ts";
import { isTemporary } from "./names.ts";
import { Site } from "./site.ts";
import { mergeTaints, type Taint } from "./taint.ts";
import { isKnown } from "./text.ts";
import {
  affordable,
  affordsReads,
  api,
  ENVIRONMENT,
  isEnvironment,
  join,
  mapTexts,
  NONE,
  noteLoss,
  NOTHING,
  objectValue,
  text,
  textsOf,
  UNKNOWN,
  type Value,
  withTaints,
} from "./value.ts";

/** Properties that tell about a value without giving away its content. */
const METADATA = new Set([
  "length",
  "size",
  "byteLength",
  "status",
  "status_code",
  "statusCode",
  "statusText",
  "ok",
  "returncode",
  "exitCode",
  "pid",
]);
const VARIABLE_NAME = /^[A-Z][A-Z\d_]{2,}$/;
const MAX_NAME_LENGTH = 120;
/**
 * Where everything is merged into everything, each read would search all objects. So the bases beyond
 * these are paid for from the plugin's budget.
 */
const SEARCH_LIMITS = {
  handWritten: { nesting: 64, bases: 2048 },
  library: { nesting: 8, bases: 32 },
};
/** Each of several keys is sought in the bases of all that the owner may be. More is paid for. */
const USUAL_READS = 32;
const MAX_FIELDS_JOINED = 48;

/** One look-up of a field through prototypes and spreads. */
interface Search {
  nesting: number;
  /** The least nesting at which each object's bases were searched. Many ways may lead to one. */
  seen: Map<HeapObject, number>;
  /** How many bases it has read, at any nesting. */
  spent: { bases: number };
}

/** A qualified name as a value: what the catalog says that it stands for, or else the name. */
export function resolveName(machine: Machine, name: string, at: Range): Value {
  return resolveCanonical(machine, machine.frame.unit.dialect.canonical(name), at);
}

function resolveCanonical(machine: Machine, canonical: string, at: Range): Value {
  const property = machine.frame.unit.dialect.properties.get(canonical);
  if (property) return property(new Site(machine, machine.spanOf(at)));
  return canonical.length > MAX_NAME_LENGTH ? UNKNOWN : api(canonical);
}

/** Reads the member that `key` names, which may be several or unknown. */
export function readMember(machine: Machine, owner: Value, key: Value, at: Range): Value {
  let result = NOTHING;
  if (isEnvironment(owner) && !key.texts.some(isEnvironmentMethod)) {
    return new Site(machine, machine.spanOf(at)).readVariable(key);
  }
  const names = textsOf(key);
  const reads = (names.length - 1) * (owner.objects.length + owner.names.length);
  const isTooDear = reads > USUAL_READS && owner.objects.some(({ bases }) => bases) &&
    !affordsReads(reads);
  for (const name of isTooDear ? names.slice(0, 1) : names) {
    result = join(result, readField(machine, owner, isKnown(name) ? name : undefined, at));
  }
  return isTooDear ? join(result, UNKNOWN) : result;
}

function isEnvironmentMethod(name: string): boolean {
  return ENVIRONMENT_MODELS.has(`${ENVIRONMENT}.${name}`);
}

export function readField(
  machine: Machine,
  whole: Value,
  key: string | undefined,
  at: Range,
  search?: Search,
): Value {
  const owner = affordable(whole);
  if (key !== undefined && isEnvironment(owner) && !isEnvironmentMethod(key)) {
    return search && !VARIABLE_NAME.test(key) ? NOTHING : readMember(machine, owner, text(key), at);
  }
  let result = NOTHING;
  for (const object of owner.objects) {
    result = join(result, lookUp(machine, object, key, at, search));
    if (object.isOpen && result !== NOTHING) result = join(result, UNKNOWN);
  }
  // A module without a default export is its own, whichever way it was compiled.
  if (key === "default" && result === NOTHING) return owner;
  if (key === "default" && owner.names.length > 0) return { ...result, names: owner.names };
  const isOwnField = result !== NOTHING;
  for (const name of owner.names) {
    const member = key === undefined
      ? UNKNOWN
      : resolveCanonical(machine, machine.frame.unit.dialect.canonicalMember(name, key), at);
    result = join(result, isOwnField ? { ...member, texts: NONE } : member);
  }
  if (result === NOTHING && owner.texts.length > 0) result = characterOf(owner, key);
  if (owner.taints.length > 0 && !METADATA.has(key ?? "") && !isEnvironment(owner)) {
    const taints = key === undefined ? owner.taints : owner.taints.map(asPartial);
    result = withTaints(result === NOTHING ? UNKNOWN : result, mergeTaints(result.taints, taints));
  }
  const picksOneVariable = key !== undefined && result.taints.some(holdsVariables) &&
    VARIABLE_NAME.test(key) && !owner.objects.some((object) => object.fields?.has(key));
  return picksOneVariable ? new Site(machine, machine.spanOf(at)).readVariable(text(key)) : result;
}

export function asPartial(taint: Taint): Taint {
  return taint.partial ? taint : { ...taint, partial: true };
}

function holdsVariables({ origin }: Taint): boolean {
  return origin.kind === "environment" ||
    (origin.kind === "credential" && credentialAt(origin.name)?.kind === "dotenv");
}

export function isIndex(key: string): boolean {
  return key.charCodeAt(0) <= 0x39 && /^\d+$/.test(key);
}

function characterOf(owner: Value, key: string | undefined): Value {
  if (key === undefined || !isIndex(key) || !owner.texts.every(isKnown)) return UNKNOWN;
  return mapTexts(owner, (content) => content.charAt(Number(key)));
}

function lookUp(
  machine: Machine,
  object: HeapObject,
  key: string | undefined,
  at: Range,
  search: Search | undefined,
): Value {
  if (key === undefined) return anyMember(machine, object);
  if (key === "prototype" && object.callable && !object.fields?.has(key)) {
    // A class keeps its methods on itself, and a plain function gets a prototype when first asked.
    if (object.callable.kind === "class") return objectValue(object);
    object.add(key, record({}));
  }
  const cell = object.fields?.get(key);
  if (cell) {
    const own = readCell(machine, cell);
    if (own !== NOTHING) return own;
  } else if (!object.callable) machine.noteRead(object.cell(undefined));
  if (object.items) {
    if (!isIndex(key[0] === "-" ? key.slice(1) : key)) return NOTHING;
    const item = join(object.items.at(Number(key)) ?? NOTHING, object.rest?.value ?? NOTHING);
    return object.isShuffled ? join(item, { ...anyItem(machine, object), texts: NONE }) : item;
  }
  const inherited = object.bases ? readBases(machine, object, key, at, search) : NOTHING;
  // What is stored under an unknown key would seem to be in every field that came from outside.
  return inherited.objects.length > 0 || object.isOpen
    ? inherited
    : join(inherited, object.rest?.value ?? NOTHING);
}

function readBases(
  machine: Machine,
  object: HeapObject,
  key: string,
  at: Range,
  { nesting, seen, spent }: Search = { nesting: 0, seen: new Map(), spent: { bases: 0 } },
): Value {
  if (nesting >= (seen.get(object) ?? Infinity)) return NOTHING;
  const limits = SEARCH_LIMITS[isHandWritten(machine.frame.unit) ? "handWritten" : "library"];
  const mayGoOn = spent.bases < limits.bases || machine.budget.allowsBases(object.bases!.length);
  const isUsual = spent.bases < SEARCH_LIMITS.library.bases;
  if (nesting >= limits.nesting || !mayGoOn || !(isUsual || affordsReads(object.bases!.length))) {
    noteLoss("a field may lie too many prototypes or spreads away to follow");
    return NOTHING;
  }
  seen.set(object, nesting);
  spent.bases += object.bases!.length;
  let inherited = NOTHING;
  for (const base of object.bases!) {
    const found = readField(machine, base, key, at, { nesting: nesting + 1, seen, spent });
    if (found !== base) inherited = join(inherited, found);
  }
  return inherited;
}

function readCell(machine: Machine, cell: Cell): Value {
  machine.noteRead(cell);
  return cell.read();
}

function anyMember(machine: Machine, object: HeapObject): Value {
  let result = anyItem(machine, object);
  if (hasManyFields(object)) {
    result = join(result, UNKNOWN);
    if (!isHandWritten(machine.frame.unit)) return result;
    // A large table of handlers is followed, but of a large table of data only what is sensitive.
    if (!object.holdsCode) return join(result, sensitivePathsIn(object));
  }
  for (const [key, cell] of object.fields ?? []) {
    if (!object.isModule || !isTemporary(key)) {
      result = join(result, cell.getter ? UNKNOWN : readCell(machine, cell));
    }
  }
  for (const base of object.bases ?? []) result = join(result, withTaints(UNKNOWN, base.taints));
  return result;
}

function hasManyFields({ fields, isModule }: HeapObject): boolean {
  if (!fields || !isModule) return (fields?.size ?? 0) > MAX_FIELDS_JOINED;
  let count = 0;
  for (const key of fields.keys()) {
    if (!isTemporary(key) && ++count > MAX_FIELDS_JOINED) return true;
  }
  return false;
}

function sensitivePathsIn({ fields }: HeapObject): Value {
  let paths = NOTHING;
  for (const { value } of fields!.values()) {
    if (value.texts.some(isSensitivePath)) paths = join(paths, value);
  }
  return paths;
}

function anyItem(machine: Machine, object: HeapObject): Value {
  const rest = object.cell(undefined);
  machine.noteRead(rest);
  let result = rest.value;
  for (const item of object.items ?? []) result = join(result, item);
  return result;
}

/** Any one item of a list, line of a file or key of a record. */
export function readElement(machine: Machine, collection: Value, at: Range, keys = false): Value {
  if (isEnvironment(collection)) {
    return new Site(machine, machine.spanOf(at)).readVariableNames();
  }
  let result = NOTHING;
  for (const object of collection.objects) {
    const isRecord = !object.items && collection.names.length === 0 &&
      (object.fields || object.keys !== NOTHING);
    const item = keys || isRecord || object.isMap
      ? keysOf(objectValue(object))
      : anyItem(machine, object);
    result = join(result, object.isMap ? list([item, anyMember(machine, object)]) : item);
  }
  if (result === NOTHING || collection.texts.length > 0) result = join(result, UNKNOWN);
  return keys ? result : withTaints(result, mergeTaints(result.taints, collection.taints));
}
