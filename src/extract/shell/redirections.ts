import type { Node, Range } from "../../flow/form.ts";
import { HOLE } from "../../flow/text.ts";
import {
  assign,
  branch,
  combine,
  DIRECTORY,
  literal,
  operate,
  reparse,
  type Scope,
  sourceOf,
  temporary,
  variable,
} from "./lowering.ts";
import { childAt, childrenAt, type Syntax } from "./syntax.ts";
import { fixed, interpolate, lowerWord } from "./words.ts";

const REDIRECTIONS = new Set(["file_redirect", "heredoc_redirect", "herestring_redirect"]);
const DESCRIPTOR = /^(?:\d+|\{\w+\})[<>]$/;

export function isRedirection(node: Syntax): boolean {
  return REDIRECTIONS.has(node.type);
}

/** The arguments that follow a redirection, which the grammar takes for more targets. */
export function strayArguments(redirection: Syntax, scope: Scope): Syntax[] {
  const words = childrenAt(redirection, "destination").slice(1)
    .filter(({ start, end }) => !DESCRIPTOR.test(sourceOf({ start, end: end + 1 }, scope)));
  // `>&-` has no target, so its first word is an argument too.
  const closes = redirection.children.some(({ type }) => type.endsWith("&-"));
  if (closes) words.unshift(...childrenAt(redirection, "destination").slice(0, 1));
  return [...words, ...childrenAt(redirection, "argument")];
}

/** What a statement's redirections do. */
interface Plumbing {
  /** Opens descriptors, and so comes first. */
  opens: Node[];
  input?: Node;
  /** Each takes the statement's output. */
  writers: ((output: Node) => Node)[];
}

export function lowerRedirections(redirections: Syntax[], at: Range, scope: Scope): Plumbing {
  const plumbing: Plumbing = { opens: [], writers: [] };
  for (const redirection of redirections) {
    if (redirection.type === "file_redirect") addFile(redirection, plumbing, at, scope);
    else if (redirection.type === "heredoc_redirect") {
      addInput(lowerHereDocument(redirection, scope), plumbing);
    } else addInput(lowerWord(redirection.children.at(-1)!, scope), plumbing);
  }
  return plumbing;
}

/** Each of several inputs is expanded, and any may be read, since it may have its own descriptor. */
function addInput(input: Node, plumbing: Plumbing): void {
  plumbing.input = plumbing.input ? combine("either", [plumbing.input, input], input) : input;
}

function addFile(node: Syntax, plumbing: Plumbing, at: Range, scope: Scope): void {
  const destination = childAt(node, "destination");
  if (!destination || node.children.some(({ type }) => type.endsWith("&-"))) return;
  const opening = sourceOf({ start: node.start, end: destination.start }, scope);
  const [, descriptor, operator] = /^\s*(\d*)([<>&|]*)/.exec(opening)!;
  const name = sourceOf(destination, scope);
  const isCopy = operator.endsWith("&") && /^(?:\d+|-|\$\{?\w+\}?)$/.test(name);
  if (isCopy && name === "2") plumbing.writers.push((output) => operate("complain", [output], at));
  if (isCopy && !/^(?:[3-9]|\d\d+)$/.test(name)) return;
  if (name === "/dev/null" && descriptor === "2") return;
  const directory = variable(DIRECTORY, at);
  const path = isCopy ? variable(`%descriptor ${name}`, node) : lowerWord(destination, scope);
  const mode = literal(operator.includes(">>") || isCopy ? "append" : "write", node);
  const write = (target: Node, content: Node): Node => {
    return operate("write", [target, content, mode, directory], at);
  };
  if (Number(descriptor) > 2) {
    const held = variable(`%descriptor ${descriptor}`, node);
    plumbing.opens.push(assign(`%descriptor ${descriptor}`, path, node));
    plumbing.opens.push(
      operator === "<" ? operate("read", [held, directory], at) : write(held, literal("", node)),
    );
  } else if (operator.startsWith("<")) addInput(operate("read", [path, directory], at), plumbing);
  else if (descriptor === "2") plumbing.opens.push(write(path, literal(HOLE, node)));
  else if (destination.type === "process_substitution") {
    plumbing.writers.push((output) => feed(destination, output, scope));
  } else plumbing.writers.push((output) => write(path, output));
}

/** Lowers `> >(command)`. */
function feed(substitution: Syntax, output: Node, scope: Scope): Node {
  const input = temporary(scope);
  const reader = lowerWord(substitution, { ...scope, input });
  return combine("sequence", [assign(input, output, substitution), reader], substitution);
}

function lowerHereDocument(node: Syntax, scope: Scope): Node {
  const find = (type: string): Syntax | undefined => node.children.find((at) => at.type === type);
  const [marker, body] = [find("heredoc_start"), find("heredoc_body")];
  if (!marker || !body) return literal("", node);
  // The grammar leaves the first line's indentation out of the body.
  const before = sourceOf({ start: marker.start, end: body.start }, scope).lastIndexOf("\n");
  const inside = { start: before < 0 ? body.start : marker.start + before + 1, end: body.end };
  const content = /["'\\]/.test(sourceOf(marker, scope))
    ? fixed(sourceOf(inside, scope), body)
    : interpolate(body, inside, "body", scope);
  const input = find("<<-") ? operate("untab", [content], body) : content;
  const after = scope.lowering.inDocument
    ? afterLooseEnd(marker, { ...inside, end: node.end }, scope)
    : [];
  return combine("sequence", [...after, input], body);
}

/** A shell reads on past a marker with blanks around it, but whoever copies an example may not. */
function afterLooseEnd(marker: Syntax, body: Range, scope: Scope): Node[] {
  const name = sourceOf(marker, scope).replace(/["'\\\s]/g, "");
  const lines = sourceOf(body, scope).split("\n");
  const last = lines.findIndex((line) => line.trim() === name);
  if (last < 0 || last === lines.length - 1 || scope.reparses > 0) return [];
  const rest = { start: body.start + lines.slice(0, last + 1).join("\n").length, end: body.end };
  const [statements, inner] = reparse(rest, scope);
  return [branch([scope.lowering.capture(statements, rest, inner)], rest)];
}
