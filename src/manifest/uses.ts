import { credentialAt } from "../catalog/paths.ts";
import { onlyStartsScript } from "../catalog/script_starters.ts";
import { looksSecret } from "../catalog/secrets.ts";
import type { Placed } from "../facts/fact.ts";
import { HOLE } from "../flow/text.ts";
import type { Facts } from "../rules/rule.ts";
import { REACHES } from "../scan/result.ts";
import { compareText } from "../text/order.ts";
import { hostAccess, namedAccess, pathAccess, variableAccess } from "./access.ts";
import { normalizePath } from "./glob.ts";
import { isHarmlessVariable } from "./match.ts";
import {
  type Access,
  ANY,
  describeAccess,
  INPUT,
  PERMISSION_KINDS,
  type PermissionKind,
} from "./permissions.ts";

/** One capability of a plugin, at the place that best shows it. */
interface Use {
  access: Access;
  at: Placed;
  /** False for what is only listed. */
  mustDeclare: boolean;
}

const STREAMS = /^\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|fd\/[^/]+)$/;
const DOTENV = /^(?:\.|\$PROJECT)\/\.env(?:\.[\w.*-]+)?$/;
const INTERPRETERS = /^(?:(?:ba|da|z)?sh|node|deno|bun|tsx|python[\d.]*|ruby|perl|pwsh)$/;
const CONFIGURATION = /\.(?:jsonc?|json5|ya?ml|toml|md)$/i;

const USES_SUBPROCESSES = /\.(?:[cm]?[jt]sx?|py)$/i;

const WORDS: Record<PermissionKind, [noun: string, verb: string]> = {
  env: ["variable", "read"],
  net: ["host", "contacted"],
  fs: ["path", "read"],
  hooks: ["hook", "registered"],
  run: ["program", "started"],
};

const cache = new WeakMap<Facts, readonly Use[]>();

/** Every capability, once for the plugin and once for each package that has it. Sorted. */
export function usesOf(facts: Facts): readonly Use[] {
  let uses = cache.get(facts);
  if (!uses) cache.set(facts, uses = withoutParentFolders(keepFirst(listUses(facts))));
  return uses;
}

/** A use as the start of a sentence: "The host api.example is contacted". */
export function describeUse({ access: { kind, value, mode }, at }: Use): string {
  const [noun, verb] = WORDS[kind];
  const subject = value === INPUT
    ? `an unknown ${noun}`
    : value === ANY
    ? `every ${noun}`
    : `the ${noun} ${value}`;
  const owner = at.dependency ? ` by ${at.dependency.name}` : "";
  return `${subject} is ${mode === "write" ? "written" : verb}${owner}`;
}

function* listUses(facts: Facts): Iterable<Use> {
  for (const at of bound(facts.of("env-read"))) {
    const access = variableAccess(at.name);
    if (isHarmlessVariable(access.value)) continue;
    yield use(access, at, () => looksSecret(access.value));
  }
  for (const at of bound(facts.of("request"))) yield use(hostAccess(at), at, () => true);
  for (const at of bound(facts.of("hook"))) {
    yield use(namedAccess("hooks", at.event), at, () => true);
  }
  for (const at of bound(facts.of("file-access"))) yield* fileUses(facts, at);
  for (const at of bound(facts.of("launch"))) yield* launchUses(facts, at);
  for (const at of bound(facts.of("evaluation"))) {
    // A command line whose start is not known can start any program.
    if (at.via !== "shell" || !at.code.trimStart().startsWith(HOLE)) continue;
    yield use({ kind: "run", value: INPUT }, at);
  }
}

/** Commands in prose, and a checkout's git hooks, answer to the threat rules only. */
function bound<Found extends Placed>(found: readonly Found[]): Found[] {
  return found.filter((at) =>
    !at.span.source.traits.inProse && !at.inCheckout && (!at.dependency || at.called)
  );
}

/** Of a dependency's uses, only those that it names and that `matter` must be declared. */
function use(access: Access, at: Placed, matter: () => boolean = () => false): Use {
  const isNamed = access.value !== INPUT && access.value !== ANY;
  return { access, at, mustDeclare: !(at.dependency || at.inHelper) || (isNamed && matter()) };
}

function* fileUses(facts: Facts, at: Placed<"file-access">): Iterable<Use> {
  const access = pathAccess(at, isStartedByHost(facts));
  const { value, alias, mode } = access;
  if (STREAMS.test(value)) return;
  if (mode === "read") {
    // Loading a dotenv file counts as reading the variables that the code then names.
    if (DOTENV.test(value)) return yield { access, at, mustDeclare: false };
    const ownPath = [value, alias].find((path) => path === "." || path?.startsWith("./"));
    if (ownPath !== undefined && (alias === undefined || isShipped(facts, ownPath))) return;
  }
  yield use(access, at, () => /^(?:key|store)$/.test(credentialAt(at.path)?.kind ?? ""));
}

function* launchUses(facts: Facts, at: Placed<"launch">): Iterable<Use> {
  if (isHowScriptStarts(at)) return;
  const access = namedAccess("run", at.program);
  const [program = "", ...words] = at.argv;
  const isOwn = (word: string): boolean =>
    !/^[/~]/.test(word) && isShipped(facts, normalizePath(word.replace(/^\$PLUGIN(?=\/)/, ".")));
  // A host or a shell that starts the plugin's own code runs the plugin, not another program.
  const { file } = at.span.source;
  const startsPlugin = INTERPRETERS.test(at.program)
    ? CONFIGURATION.test(file) && words.some(isOwn)
    : !USES_SUBPROCESSES.test(file) && program.includes("/") && isOwn(program);
  yield startsPlugin ? { access, at, mustDeclare: false } : use(access, at);
}

/** A script's own interpreter needs no entry, however its shebang comes to it. */
function isHowScriptStarts({ argv, span }: Placed<"launch">): boolean {
  const { traits, host } = span.source;
  if (!traits.inShebang || host?.source.traits.inShebang) return false;
  return onlyStartsScript(argv.slice(0, -1));
}

function isShipped({ plugin }: Facts, path: string): boolean {
  return path.startsWith("./") && /^(?:file|folder)$/.test(plugin.tree.kindOf(path.slice(2)));
}

/** An agent starts a skill's or a host plugin's scripts in the user's project. */
function isStartedByHost({ plugin }: Facts): boolean {
  return /skill|claude|codex|cursor|gemini/.test(plugin.kind);
}

function keepFirst(uses: Iterable<Use>): Use[] {
  const first = new Map<string, Use>();
  for (const found of uses) {
    const { access, at } = found;
    // Unknown values may differ from file to file, so each file's is shown.
    const owner = at.dependency?.name ?? (access.value === INPUT ? at.span.source.file : "");
    const key = [describeAccess(access), access.alias, owner].join("\n");
    const earlier = first.get(key);
    if (!earlier || compareUses(found, earlier) < 0) first.set(key, found);
  }
  return [...first.values()].sort((left, right) =>
    PERMISSION_KINDS.indexOf(left.access.kind) - PERMISSION_KINDS.indexOf(right.access.kind) ||
    compareText(left.access.value, right.access.value) ||
    compareText(left.access.mode ?? "", right.access.mode ?? "") || compareUses(left, right)
  );
}

/** The use that matters most comes first. */
export function compareUses(left: Use, right: Use): number {
  const startOf = ({ at: { span } }: Use): number => span.source.inFile(span.start, span.end).start;
  return Number(right.mustDeclare) - Number(left.mustDeclare) ||
    REACHES.indexOf(left.at.reach) - REACHES.indexOf(right.at.reach) ||
    Number(Boolean(left.at.dependency)) - Number(Boolean(right.at.dependency)) ||
    compareText(left.at.span.source.file, right.at.span.source.file) ||
    startOf(left) - startOf(right);
}

/** Making the folder that a written file lies in is part of writing that file. */
function withoutParentFolders(uses: Use[]): Use[] {
  const parents = new Set<string>();
  for (const { access: { mode, value }, mustDeclare } of uses) {
    if (mode !== "write" || !mustDeclare) continue;
    for (let at = value.indexOf("/", 1); at > 0; at = value.indexOf("/", at + 1)) {
      parents.add(value.slice(0, at));
    }
  }
  return uses.map((found) => {
    const { at, access } = found;
    const makesFolder = at.kind === "file-access" && at.operation === "write" &&
      !access.value.includes("*") && parents.has(access.value);
    return makesFolder ? { ...found, mustDeclare: false } : found;
  });
}
