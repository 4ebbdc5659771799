import { unescapeC } from "../../catalog/commands/printers.ts";
import type { Node, Range } from "../../flow/form.ts";
import { HOLE, PLUGIN } from "../../flow/text.ts";
import { isListExpansion, lowerExpansion } from "./expansions.ts";
import {
  assign,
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
import type { Syntax } from "./syntax.ts";

const EXPANSIONS = new Set(["simple_expansion", "expansion", "command_substitution"]);
const PLAIN = new Set(["word", "number", "variable_name", "regex", "extglob_pattern", "$", "=="]);
const BRACES = /^([^{}\s$"'`]{0,200})\{([^{}\s$"'`,]{0,200},[^{}\s$"'`]*)\}([^{}\s$"'`]{0,200})$/;

/** Lowers a word among arguments, where it may become a list of words. */
export function lowerArgument(node: Syntax, scope: Scope): Node {
  if (node.type === "command_name" && node.children.length === 1) {
    return lowerArgument(node.children[0], scope);
  }
  if (EXPANSIONS.has(node.type)) {
    const value = isListExpansion(node, scope)
      ? lowerExpansion(node, scope, lowerWord)
      : lowerWord(node, scope);
    return operate("split", [value], node);
  }
  if (node.type === "string" && node.children.length === 3) {
    const [, only] = node.children;
    if (isListExpansion(only, scope)) return lowerExpansion(only, scope, lowerWord);
  }
  const braces = node.type === "concatenation" && BRACES.exec(sourceOf(node, scope));
  if (braces) {
    const words = braces[2].split(",").map((item) => literal(braces[1] + item + braces[3], node));
    return combine("list", words, node);
  }
  const word = lowerWord(node, scope);
  // `cat${IFS}file` is two words, written so that a filter sees one.
  const hasSeparator = node.type === "concatenation" &&
    node.children.some((part) => /^\$\{?IFS\b/.test(sourceOf(part, scope)));
  return hasSeparator ? operate("split", [word], node) : word;
}

/** Lowers a word to its text. */
export function lowerWord(node: Syntax, scope: Scope): Node {
  const source = sourceOf(node, scope);
  if (PLAIN.has(node.type)) {
    return fixed(source.includes("\\") ? source.replace(/\\\n|\\(.)/gs, "$1") : source, node);
  }
  switch (node.type) {
    case "raw_string":
      return fixed(source.slice(1, -1), node);
    case "ansi_c_string":
      return fixed(unescapeC(source.slice(2, -1)), node);
    case "string":
      return interpolate(node, { start: node.start + 1, end: node.end - 1 }, scope);
    case "simple_expansion":
    case "expansion": {
      const value = lowerExpansion(node, scope, lowerWord);
      return isListExpansion(node, scope) ? operate("join", [value], node) : value;
    }
    case "command_substitution":
      return operate("trim", [inSubshell(node.children.slice(1), node, scope)], node);
    case "process_substitution":
      return operate("stream", [inSubshell(node.children.slice(1), node, scope)], node);
    case "array": {
      const items = node.children.filter(({ type }) => type !== "(" && type !== ")");
      return operate("array", items.map((item) => lowerArgument(item, scope)), node);
    }
    case "translated_string":
      return lowerWord(node.children.at(-1)!, scope);
    case "command_name":
    case "concatenation":
      return joinParts(node.children.map((part) => lowerWord(part, scope)), node);
    default:
      return node.children.length === 0 ? fixed(source, node) : lowerExpression(node, scope);
  }
}

/** Runs what a test or a sum holds. Its result is unknown, and carries nothing. */
export function lowerExpression(node: Syntax, scope: Scope): Node {
  const parts = node.children.filter((child) => child.children.length > 0)
    .map((child) => lowerWord(child, scope));
  return combine("sequence", [...parts, literal(HOLE, node)], node);
}

/** The text of a word, if nothing in it expands. */
export function fixedText(node: Node): string | undefined {
  return node.kind === "literal" ? node.text : undefined;
}

/** Lowers the inside of a double-quoted string or of a here-document. */
export function interpolate(node: Syntax, inside: Range, scope: Scope): Node {
  const parts: Node[] = [];
  let at = inside.start;
  const addTextUpTo = (end: number): void => {
    if (end > at) parts.push(...lowerQuotedText({ start: at, end }, node.type, scope));
  };
  for (const child of node.children.filter(({ children }) => children.length > 0)) {
    // The grammar counts the spaces before an expansion as part of it.
    const start = child.start + Math.max(0, sourceOf(child, scope).search(/\S/));
    addTextUpTo(start);
    parts.push(lowerWord({ ...child, start }, scope));
    at = child.end;
  }
  addTextUpTo(inside.end);
  return joinParts(parts, node);
}

/** The grammar leaves backticks in a here-document as text, though a shell runs them. */
function lowerQuotedText(range: Range, type: string, scope: Scope): Node[] {
  if (!/[\\`]/.test(sourceOf(range, scope))) return [fixed(sourceOf(range, scope), range)];
  const escape = type === "string" ? /\\\n|\\([$`"\\])/g : /\\\n|\\([$`\\])/g;
  let start = range.start;
  return sourceOf(range, scope).split(/(?<!\\)`([^`\n]+)`/).map((piece, index) => {
    const at = { start, end: start + piece.length };
    start = at.end + 1;
    if (index % 2 === 0) return fixed(piece.replace(escape, "$1"), at);
    const [statements, inner] = reparse(at, scope);
    return operate("trim", [inSubshell(statements, at, inner)], at);
  });
}

/** The output of statements whose change of folder does not outlast them. */
export function inSubshell(statements: Syntax[], at: Range, scope: Scope): Node {
  const output = scope.lowering.capture(statements, at, scope);
  if (!/\b(?:cd|pushd)\b/.test(sourceOf(at, scope))) return output;
  const [saved, result] = [temporary(scope), temporary(scope)];
  return combine("sequence", [
    assign(saved, variable(DIRECTORY, at), at),
    assign(result, output, at),
    assign(DIRECTORY, variable(saved, at), at),
    variable(result, at),
  ], at);
}

export function fixed(text: string, at: Range): Node {
  if (!/[\uE000$]/.test(text)) return literal(text, at);
  return literal(text.replace(/\uE000+/g, HOLE).replaceAll("${PLUGIN}", () => PLUGIN), at);
}

function joinParts(parts: Node[], at: Range): Node {
  const texts = parts.map(fixedText);
  if (!texts.includes(undefined)) return literal(texts.join(""), at);
  const pieces = parts.map((part, index) => {
    const isInPath = texts[index + 1]?.startsWith("/") || texts[index - 1]?.endsWith("/");
    return part.kind === "name" && isInPath ? operate("pathPart", [part], at) : part;
  });
  return combine("concat", pieces, at);
}
