import { isModelled } from "../../catalog/commands/mod.ts";
import type { Node, Range } from "../../flow/form.ts";
import { flatMap } from "../../lists.ts";
import { call, importOf, record } from "../nodes.ts";
import { lowerPrefix, setVariable } from "./assignments.ts";
import {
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
import { fixedText, lowerArgument } from "./words.ts";

/** A simple command, with its words both as syntax and lowered. */
interface Simple {
  at: Range;
  scope: Scope;
  input: Node;
  syntax: Syntax[];
  args: Node[];
}

const MAX_FUNCTIONS = 100;

/** Built-ins that change the shell's own variables. Each gives its output, or declines. */
const SPECIAL = new Map<string, (command: Simple) => Node | undefined>([
  ["cd", changeDirectory],
  ["pushd", changeDirectory],
  ["popd", ({ at }) => silently([assign(DIRECTORY, literal(".", at), at)], at)],
  ["source", source],
  [".", source],
  ["read", read],
  ["mapfile", read],
  ["readarray", read],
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
  const words = syntax.map((word) => {
    if (word.type !== "subshell") return lowerArgument(word, scope);
    return scope.lowering.capture([word], word, scope);
  });
  const name = (words[0] && fixedText(words[0])) ?? "";
  const simple = { at: node, scope, input, syntax: syntax.slice(1), args: words.slice(1) };
  const output = SPECIAL.get(name)?.(simple) ?? run(name, words, simple);
  return combine("sequence", [...prefixes, output], node);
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
  const callee = name === "" ? allFunctions(at, scope) : variable(functionVariable(name), at);
  // A function that is named after a known program may not be defined yet when it is called.
  if (!scope.lowering.functions.has(name) || isModelled(name)) {
    return operate("run", [...context, callee, ...words], at);
  }
  const args = [...context, operate("array", words.slice(1), at)];
  return call(at, callee, args);
}

/** The script's functions by name, for a command such as `"$@"` that may be one of them. */
function allFunctions(at: Range, { lowering }: Scope): Node {
  const fields = [...lowering.functions].slice(0, MAX_FUNCTIONS).map((name) => {
    return { key: literal(name, at), value: variable(functionVariable(name), at) };
  });
  return record(at, fields);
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

function getOptions({ at, scope, args }: Simple): Node {
  const given = operate("join", [operate("scatter", [variable(ARGUMENTS, at)], at)], at);
  const names = ["OPTARG", (args[1] && fixedText(args[1])) ?? "OPTARG"];
  return silently(names.map((name) => setVariable(name, given, at, scope)), at);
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
function inline({ at, scope, syntax: [code] }: Simple, isDeferred: boolean): Node | undefined {
  if (!code || sourceOf(code, scope).startsWith("-")) return undefined;
  const isQuoted = code.type === "raw_string" || (isDeferred && code.type === "string");
  if (!isQuoted && !(isDeferred && code.type === "word")) return undefined;
  const margin = isQuoted ? 1 : 0;
  const range = { start: code.start + margin, end: code.end - margin };
  const [statements, inner] = reparse(range, scope);
  const output = scope.lowering.capture(statements, code, inner);
  return isDeferred ? silently([branch([output], at)], at) : output;
}
