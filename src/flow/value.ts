import { pushToCopy } from "../lists.ts";
import type { HeapObject } from "./heap.ts";
import { mergeTaints, type Taint } from "./taint.ts";
import { HOLE, isKnown } from "./text.ts";

/** All that an expression may be. Each list holds alternatives. */
export interface Value {
  /** Strings and numbers, with HOLE for unknown parts. */
  readonly texts: readonly string[];
  /** Qualified names of APIs, such as `fs.readFileSync`. A call's result ends in `()`. */
  readonly names: readonly string[];
  /** Records, lists, functions and classes. */
  readonly objects: readonly HeapObject[];
  readonly taints: readonly Taint[];
}

/** The name of the environment as a mapping: `process.env`, `os.environ`. */
export const ENVIRONMENT = "%environment";

export const NONE: readonly never[] = [];
const MAX_TEXTS = 32;
export const MAX_TEXT_LENGTH: number = 1 << 17;
const MAX_NAMES = 6;
const MAX_OBJECTS = 12;
/** Reading a member of one object or API costs about as much as this. */
const COMPARISONS_IN_A_READ = 200;

/** `undefined` or `None`. */
export const NOTHING: Value = { texts: NONE, names: NONE, objects: NONE, taints: NONE };
export const UNKNOWN: Value = text(HOLE);

export function text(content: string): Value {
  return { texts: [content], names: NONE, objects: NONE, taints: NONE };
}

export function api(name: string): Value {
  return { texts: UNKNOWN.texts, names: [name], objects: NONE, taints: NONE };
}

export function objectValue(object: HeapObject): Value {
  return { texts: NONE, names: NONE, objects: [object], taints: NONE };
}

export function withTaints(value: Value, taints: readonly Taint[]): Value {
  if (taints === value.taints) return value;
  return { texts: value.texts, names: value.names, objects: value.objects, taints };
}

/** Either of two values. Gives `left` itself if `right` adds nothing. */
export function join(left: Value, right: Value): Value {
  if (left === right || right === NOTHING) return left;
  if (left === NOTHING) return right;
  const texts = limitTexts(unionOfTexts(left.texts, right.texts), right.texts);
  const names = crowdedUnion(left.names, right.names, MAX_NAMES);
  const objects = crowdedUnion(left.objects, right.objects, MAX_OBJECTS);
  const taints = mergeTaints(left.taints, right.taints);
  const isSame = texts === left.texts && names === left.names && objects === left.objects &&
    taints === left.taints;
  return isSame ? left : { texts, names, objects, taints };
}

export function joinAll(values: Iterable<Value>): Value {
  let result = NOTHING;
  for (const value of values) result = join(result, value);
  return result;
}

/** Any one of some texts. It does the work of joining each in a single pass. */
export function anyText(contents: readonly string[]): Value {
  const texts = [...new Set(contents)];
  if (texts.length === 0) return NOTHING;
  return { texts: limitTexts(texts, texts), names: NONE, objects: NONE, taints: NONE };
}

/** Whether some of the texts that a value may be found no room in it. */
export function hasOverflowed({ texts }: Value): boolean {
  return texts.length > MAX_TEXTS && texts[MAX_TEXTS] === HOLE;
}

function unionOfTexts(left: readonly string[], right: readonly string[]): readonly string[] {
  if (left.length === 0 || left === right) return right;
  let result: string[] | undefined;
  for (const content of right) {
    if ((result ?? left).length > MAX_TEXTS) break;
    if (!left.includes(content)) result = pushToCopy(result, left, content);
  }
  return result ?? left;
}

/** Decides on the options for which a value has no room. */
export interface Doorkeeper {
  /** Those of some texts that are worth the place of another. */
  prized(texts: readonly string[]): readonly string[];
  /** Hears that something was dropped at a limit. */
  noteLoss(reason: string): void;
  /** Whether a value that holds so many of one kind may take one more. */
  admits(held: number): boolean;
  /** Whether so many comparisons may still be made to join values that are unusually wide. */
  affords(comparisons: number): boolean;
  /** Hears that those of `options` which are not in `kept` are left out. */
  turnAway<Option extends string | HeapObject>(
    options: readonly Option[],
    kept: readonly Option[],
  ): void;
}

let doorkeeper: Doorkeeper | undefined;

/** Runs `work` with `next` deciding. Values are joined in too many places to hand it to each. */
export function withDoorkeeper<Result>(next: Doorkeeper, work: () => Result): Result {
  doorkeeper = next;
  try {
    return work();
  } finally {
    doorkeeper = undefined;
  }
}

/** Reports that the running code has met a limit, if it is of the kind that gets every care. */
export function noteLoss(reason: string): void {
  doorkeeper?.noteLoss(reason);
}

function affords(comparisons: number): boolean {
  return doorkeeper?.affords(comparisons) ?? true;
}

/** Whether there is time to look for members in so many more objects than is usual. */
export function affordsReads(count: number): boolean {
  return affords(COMPARISONS_IN_A_READ * count);
}

/** Charges for reading a member of a wide value. If that is too dear, gives its first options. */
export function affordable(value: Value): Value {
  const { names, objects } = value;
  if (names.length <= MAX_NAMES && objects.length <= MAX_OBJECTS) return value;
  if (affordsReads(names.length + objects.length)) return value;
  return { ...value, names: names.slice(0, MAX_NAMES), objects: objects.slice(0, MAX_OBJECTS) };
}

function crowdedUnion<Option extends string | HeapObject>(
  left: readonly Option[],
  right: readonly Option[],
  limit: number,
): readonly Option[] {
  if (left.length === 0 || left === right) return right;
  if (right.length === 0) return left;
  if (left.length > limit && !affords(left.length * right.length)) return left.slice(0, limit);
  let result: Option[] | undefined;
  for (const option of right) {
    if (left.includes(option)) continue;
    const kept = result ?? left;
    if (kept.length >= limit && !doorkeeper?.admits(kept.length)) {
      doorkeeper?.turnAway(right, kept);
      break;
    }
    result = pushToCopy(result, left, option);
  }
  return result ?? left;
}

/** Texts that do not fit become a hole, so that they are unknown and not absent. */
function limitTexts(texts: readonly string[], offered: readonly string[]): readonly string[] {
  if (texts.length <= MAX_TEXTS) return texts;
  const kept = texts.length === MAX_TEXTS + 1 && texts[MAX_TEXTS] === HOLE
    ? texts
    : [...texts.slice(0, MAX_TEXTS), HOLE];
  if (!affords(MAX_TEXTS * offered.length)) return kept;
  const missing = prized([texts[MAX_TEXTS], ...offered]).filter((one) => !kept.includes(one));
  if (missing.length === 0) return kept;
  const held = prized(kept);
  if (held.length >= MAX_TEXTS) return kept;
  const all = new Set([...held, ...missing, ...kept]);
  return [...[...all].slice(0, MAX_TEXTS), HOLE];
}

function prized(texts: readonly string[]): readonly string[] {
  return doorkeeper?.prized(texts) ?? NONE;
}

/** The value as text: never empty, and HOLE if it has none. */
export function textsOf(value: Value): readonly string[] {
  return value.texts.length > 0 ? value.texts : UNKNOWN.texts;
}

/** The most telling of its texts, for places that take only one. */
export function textOf(value: Value): string {
  const { texts } = value;
  if (texts.length < 2) return texts.length === 0 ? HOLE : texts[0];
  return texts.find((option) => option !== HOLE && option !== "") ?? texts[0];
}

/** Its texts that have no holes. */
export function knownTexts(value: Value): string[] {
  return value.texts.filter(isKnown);
}

/** Rewrites each text, and keeps what the value carries. */
export function mapTexts(value: Value, rewrite: (content: string) => string): Value {
  const rewritten = textsOf(value).map(rewrite);
  const texts = rewritten.length === 1 ? rewritten : [...new Set(rewritten)];
  return { texts, names: NONE, objects: NONE, taints: value.taints };
}

/** Joins the texts of `parts`, in every combination that fits. */
export function concat(parts: readonly Value[], separator = ""): Value {
  let texts: readonly string[] = [""];
  let taints: readonly Taint[] = NONE;
  for (let index = 0; index < parts.length; index++) {
    const options = withQuery(parts[index]);
    const room = Math.max(1, Math.floor((MAX_TEXTS + 1) / texts.length));
    // The start of a text names its host or folder, so the later part gives way.
    const tails = options.length <= room ? options : [...prized(options).slice(0, room - 1), HOLE];
    texts = combineTexts(texts, index === 0 ? "" : separator, tails);
    taints = mergeTaints(taints, carriedBy(parts[index]));
  }
  return { texts, names: NONE, objects: NONE, taints };
}

/** Nothing that follows can change its host. */
const HAS_PATH = /^https?:\/\/[^/]+\//;

/** The text of a URL object is what it was made from. What is put in its query comes after that. */
function withQuery(value: Value): readonly string[] {
  const texts = textsOf(value);
  if (value.objects.length === 0 || !value.objects.some(mayCarry)) return texts;
  return texts.map((url) => HAS_PATH.test(url) && isKnown(url) ? `${url}?${HOLE}` : url);
}

function combineTexts(heads: readonly string[], glue: string, tails: readonly string[]): string[] {
  if (heads.length === 1 && tails.length === 1) return [append(heads[0], glue + tails[0])];
  const texts: string[] = [];
  // Comparing long texts is slow, and only a hole or two choices together can make two alike.
  let mayRepeat = heads.length > 1 && tails.length > 1;
  for (const head of heads) {
    for (const tail of tails) {
      const joined = append(head, glue + tail);
      mayRepeat ||= tail === HOLE || joined.length !== head.length + glue.length + tail.length;
      if (!mayRepeat || !texts.includes(joined)) texts.push(joined);
    }
  }
  return texts;
}

function append(head: string, tail: string): string {
  const shown = head.length + tail.length > MAX_TEXT_LENGTH ? HOLE : tail;
  if (shown !== tail) noteLoss("a joined text is too long, and its end is not read");
  return shown === HOLE && head.endsWith(HOLE) ? head : head + shown;
}

/** Unknown text that carries all that `values` carry. */
export function derive(...values: Value[]): Value {
  let taints: readonly Taint[] = NONE;
  for (const value of values) taints = mergeTaints(taints, carriedBy(value));
  return withTaints(UNKNOWN, taints);
}

/** What a filter prints. Reading the files that went into it does not show what comes out. */
export function filtered(output: Value): Value {
  const isAsRead = ({ origin, rewritten }: Taint): boolean => origin.kind === "file" && !rewritten;
  if (!output.taints.some(isAsRead)) return output;
  const taints = output.taints.map((one) => isAsRead(one) ? { ...one, rewritten: true } : one);
  return withTaints(output, taints);
}

/** How many objects are searched for taints, nearest first. */
const MAX_SEARCHED = 48;

/** The taints of a value and of all that it holds. */
export function carriedBy(value: Value, limit: number = MAX_SEARCHED): readonly Taint[] {
  let { taints } = value;
  if (value.objects.length === 0 || !value.objects.some(mayCarry)) return taints;
  const searched = value.objects.slice();
  for (const object of searched) {
    for (const held of object.carriers()) {
      taints = mergeTaints(taints, held.taints);
      for (const inner of held.objects) {
        if (inner.mayCarry && searched.length < limit && !searched.includes(inner)) {
          searched.push(inner);
        }
      }
    }
  }
  return taints;
}

function mayCarry(object: HeapObject): boolean {
  return object.mayCarry;
}

export function isEnvironment({ names }: Value): boolean {
  return names.some((name) => name === ENVIRONMENT);
}

export function isCallable(value: Value): boolean {
  return value.objects.some((object) => object.callable !== undefined);
}
