import type { Node, Range } from "../../flow/form.ts";
import { HOLE } from "../../flow/text.ts";
import {
  assign,
  combine,
  DIRECTORY,
  literal,
  operate,
  type Scope,
  sourceOf,
  temporary,
  variable,
} from "./lowering.ts";
import { childAt, childrenAt, type Syntax } from "./syntax.ts";
import { fixed, interpolate, lowerWord } from "./words.ts";

const REDIRECTIONS = new Set(["file_redirect", "heredoc_redirect", "herestring_redirect"]);

export function isRedirection(node: Syntax): boolean {
  return REDIRECTIONS.has(node.type);
}

/** The arguments that follow a redirection, which the grammar takes for more targets. */
export function strayArguments(redirection: Syntax, scope: Scope): Syntax[] {
  const words = childrenAt(redirection, "destination").slice(1)
    .filter(({ end }) => !/[<>]/.test(scope.lowering.text[end] ?? ""));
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
      plumbing.input = lowerHereDocument(redirection, scope);
    } else plumbing.input = lowerWord(redirection.children.at(-1)!, scope);
  }
  return plumbing;
}

function addFile(node: Syntax, plumbing: Plumbing, at: Range, scope: Scope): void {
  const destination = childAt(node, "destination");
  if (!destination) return;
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
  } else if (operator.startsWith("<")) plumbing.input = operate("read", [path, directory], at);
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
  const start = scope.lowering.text.lastIndexOf("\n", body.start - 1) + 1;
  const inside = { start: start > marker.start ? start : body.start, end: body.end };
  const content = /["'\\]/.test(sourceOf(marker, scope))
    ? fixed(sourceOf(inside, scope), body)
    : interpolate(body, inside, scope);
  return find("<<-") ? operate("untab", [content], body) : content;
}
