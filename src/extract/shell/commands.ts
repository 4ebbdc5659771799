import { isModelled } from "../../catalog/commands/mod.ts";
import type { Node, Range } from "../../flow/form.ts";
import { flatMap } from "../../lists.ts";
import { call, importOf } from "../nodes.ts";
import { lowerPrefix, setVariable } from "./assignments.ts";
import {
  allFunctions,
  ARGUMENTS,
  assign,
  branch,
  combine,
  DIRECTORY,
  functionVariable,
  literal,
  operate,
  reparse,
  type Scope,
  sourceOf,
  temporary,
  variable,
} from "./lowering.ts";
import { isRedirection } from "./redirections.ts";
import type { Syntax } from "./syntax.ts";
import { fixedText, lowerArgument, lowerEvaluated, unescape } from "./words.ts";

/** A simple command, with its words both as syntax and lowered. */
interface Simple {
  at: Range;
  scope: Scope;
  input: Node;
  syntax: Syntax[];
  args: Node[];
}

/** Commands that may call any function: one whose name is unknown, and built-ins that take code. */
const CALLS_BACK = new Set(["", "trap", "complete", "compgen", "mapfile"]);
const MODIFIERS = new Set<string | undefined>(["builtin", "command", "time"]);
/** Built-ins that take the names of variables, or sums. */
const EVALUATING = /^(?:let|read|test|\[|wait|printf\s+-v)\s/;

/** Built-ins that change the shell's own variables. Each gives its output, or declines. */
const SPECIAL = new Map<string, (command: Simple) => Node | undefined>([
  ["cd", changeDirectory],
  ["pushd", changeDirectory],
  ["popd", ({ at, args }) => silently([...args, assign(DIRECTORY, literal(".", at), at)], at)],
  ["source", source],
  [".", source],
  ["read", read],
  ["mapfile", readLines],
  ["readarray", readLines],
  ["getopts", getOptions],
  ["printf", printToVariable],
  ["shift", shift],
  ["set", setArguments],
  ["trap", (command) => inline(command, true)],
  ["eval", (command) => command.args.length === 1 ? inline(command, false) : undefined],
]);

/** Lowers a simple command to its output. `extra` are arguments that follow a redirection. */
export function lowerCommand(node: Syntax, extra: Syntax[], input: Node, scope: Scope): Node {
  const prefixes = node.children.filter(isPrefix).map((prefix) => lowerPrefix(prefix, scope));
  const parts = extra.length === 0 ? node.children : node.children.concat(extra);
  const syntax = joinAdjacent(parts.every(isWord) ? parts : flatMap(parts, wordsIn));
  const evaluates = syntax.length > 1 &&
    EVALUATING.test(sourceOf({ start: syntax[0].start, end: syntax[1].end + 1 }, scope));
  const words = syntax.map((word) => {
    if (word.type === "subshell") return scope.lowering.capture([word], word, scope);
    return evaluates ? lowerEvaluated(word, scope, lowerArgument) : lowerArgument(word, scope);
  });
  const first = startOfCommand(words);
  const name = (words[first] && fixedText(words[first])) ?? "";
  const [rest, args] = [syntax.slice(first + 1), words.slice(first + 1)];
  const simple = { at: node, scope, input, syntax: rest, args };
  const output = SPECIAL.get(name)?.(simple) ?? run(first > 0 ? "builtin" : name, words, simple);
  return combine("sequence", [...prefixes, output], node);
}

/** The place of `source` in `builtin source …`, since only the lowering knows such built-ins. */
function startOfCommand(words: Node[]): number {
  const at = words.findIndex((word) => !MODIFIERS.has(fixedText(word)));
  return at > 0 && SPECIAL.has(fixedText(words[at]) ?? "") ? at : 0;
}

function isPrefix({ type }: Syntax): boolean {
  return type === "variable_assignment";
}

function isWord(part: Syntax): boolean {
  return !isPrefix(part) && !isRedirection(part) && part.type !== "ERROR";
}

function wordsIn(part: Syntax): Syntax[] {
  return isWord(part) ? [part] : part.type === "ERROR" ? part.children : [];
}

/** The grammar ends a word where a backslash follows a quote, as in `"cur"\l`. */
function joinAdjacent(pieces: Syntax[]): Syntax[] {
  if (pieces.every((piece, at) => at === 0 || pieces[at - 1].end !== piece.start)) return pieces;
  const words: Syntax[][] = [];
  for (const piece of pieces) {
    const last = words.at(-1);
    if (last?.at(-1)?.end === piece.start && piece.type !== "subshell") last.push(piece);
    else words.push([piece]);
  }
  return words.map((children) => {
    const [first] = children;
    if (children.length === 1) return first;
    return { ...first, type: "concatenation", end: children.at(-1)!.end, children };
  });
}

function run(name: string, words: Node[], { at, input, scope }: Simple): Node {
  const context = [input, variable(DIRECTORY, at)];
  const isDefined = scope.lowering.functions.has(name);
  const callee = !isDefined && CALLS_BACK.has(name)
    ? allFunctions(at, scope)
    : variable(functionVariable(name), at);
  // A function that is named after a known program may not be defined yet when it is called.
  if (!isDefined || isModelled(name)) {
    return operate("run", [...context, callee, ...words], at);
  }
  const args = [...context, operate("array", words.slice(1), at)];
  return call(at, callee, args);
}

function silently(steps: Node[], at: Range): Node {
  return combine("sequence", [...steps, literal("", at)], at);
}

function changeDirectory({ at, args }: Simple): Node {
  const target = operate("enter", [variable(DIRECTORY, at), ...args], at);
  return silently([assign(DIRECTORY, target, at)], at);
}

function source({ at, scope, input, args }: Simple): Node {
  const specifier = operate("source", [input, variable(DIRECTORY, at), ...args], at);
  const node = importOf(at, specifier, "source");
  scope.lowering.imports.push(node);
  return silently([node], at);
}

function read({ at, scope, input, args }: Simple): Node {
  const line = temporary(scope);
  const texts = args.map((word) => fixedText(word) ?? "");
  const names = texts.filter((word, index) => {
    return /^[A-Za-z_]\w*$/.test(word) && !/^-\w*[dinNptu]$/.test(texts[index - 1] ?? "");
  });
  const targets = (names.length > 0 ? names : ["REPLY"])
    .map((name) => setVariable(name, variable(line, at), at, scope));
  return silently([...args, assign(line, operate("line", [input], at), at), ...targets], at);
}

/** Lowers `mapfile`, which may run a callback too. */
function readLines(command: Simple): Node {
  const { at, args } = command;
  if (!args.some((word) => /^-\w*C$/.test(fixedText(word) ?? ""))) return read(command);
  return silently([run("mapfile", [literal("mapfile", at), ...args], command), read(command)], at);
}

function getOptions({ at, scope, args }: Simple): Node {
  const given = operate("join", [operate("scatter", [variable(ARGUMENTS, at)], at)], at);
  const names = ["OPTARG", (args[1] && fixedText(args[1])) ?? "OPTARG"];
  return silently([...args, ...names.map((name) => setVariable(name, given, at, scope))], at);
}

function printToVariable(command: Simple): Node | undefined {
  const { at, scope, args: [flag, target, ...rest] } = command;
  const name = target && fixedText(flag) === "-v" ? fixedText(target) : undefined;
  if (name === undefined) return undefined;
  const printed = run("printf", [literal("printf", at), ...rest], command);
  return silently([setVariable(name, printed, at, scope)], at);
}

function shift({ at, args }: Simple): Node {
  const rest = operate("shift", [variable(ARGUMENTS, at), ...args], at);
  return silently([assign(ARGUMENTS, rest, at)], at);
}

function setArguments({ at, args }: Simple): Node | undefined {
  if (args.length === 0 || fixedText(args[0]) !== "--") return undefined;
  return silently([assign(ARGUMENTS, operate("array", args.slice(1), at), at)], at);
}

/** Lowers code in a first argument where it stands, so that it sees the script's variables. */
function inline(command: Simple, isDeferred: boolean): Node | undefined {
  const { at, scope, syntax: [code, ...rest], args } = command;
  if (!code) return undefined;
  if (fixedText(args[0]) === "--" && rest.length > 0 && fixedText(args[1]) !== "--") {
    return inline({ ...command, syntax: rest, args: args.slice(1) }, isDeferred);
  }
  const source = sourceOf(code, scope);
  const isTemplate = isDeferred && code.type === "string" && !/^"\$\{?\w+\}?"$/.test(source);
  const isFixed = code.type === "raw_string" || (isDeferred && code.type === "word");
  const text = isTemplate ? unescape(source.slice(1, -1), "double") : isFixed && fixedText(args[0]);
  if (typeof text !== "string" || source.startsWith("-")) return undefined;
  const margin = code.type === "word" ? 0 : 1;
  const range = { start: code.start + margin, end: code.end - margin };
  const written = code.type === "raw_string" ? sourceOf(range, scope) : text;
  const [statements, inner] = reparse(range, scope, written);
  const output = scope.lowering.capture(statements, code, inner);
  return isDeferred ? silently([...args, branch([output], at)], at) : output;
}
