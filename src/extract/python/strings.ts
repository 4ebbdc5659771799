import type { Node } from "../../flow/form.ts";
import { nameIn } from "../../flow/names.ts";
import { HOLE } from "../../flow/text.ts";
import { flatMap } from "../../lists.ts";
import { combine, literal } from "../nodes.ts";
import { lowerItems } from "./expressions.ts";
import type { Scope } from "./scope.ts";
import { childOf, inside, type Syntax } from "./syntax.ts";

const ESCAPE =
  /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|N\{[\w -]{1,90}\}|[0-7]{1,3}|\r\n|[^])/g;
const LETTERS = new Map(Object.entries({
  "a": "\x07",
  "b": "\b",
  "f": "\f",
  "n": "\n",
  "r": "\r",
  "t": "\t",
  "v": "\v",
  "\n": "",
  "\r\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
}));
/** Most strings have no prefix and no escape, and are their own text. */
const PLAIN_STRING = /^(?:"[^"\\]*"|'[^'\\]*')$/;
const FORMATTING = new Set(["FormatSpec", "FormatConversion", "FormatSelfDoc"]);

/** We carry no table of Unicode's names, so any but a plain letter's gives an unknown character. */
function characterNamed(name: string): string {
  const [, size, letter] = /^LATIN (SMALL|CAPITAL) LETTER ([A-Z])$/.exec(name.toUpperCase()) ?? [];
  return size === "SMALL" ? letter.toLowerCase() : letter ?? HOLE;
}

function unescape(escape: string): string {
  const body = escape.slice(1);
  if (body.startsWith("N{")) return characterNamed(body.slice(2, -1));
  const code = /^[xuU]./.test(body) ? parseInt(body.slice(1), 16) : parseInt(body, 8);
  return code <= 0x10ffff ? String.fromCodePoint(code) : LETTERS.get(body) ?? escape;
}

function partsOf(node: Syntax, scope: Scope): Node[] {
  const source = scope.textOf(node);
  const [opening = "", prefix = "", quote = ""] = /^(\w{0,2})("""|'''|"|')/.exec(source) ?? [];
  const isClosed = source.length >= opening.length + quote.length && source.endsWith(quote);
  const hasBraces = node.type === "FormatString" && /\{\{|\}\}/.test(source);
  const hasEscapes = source.includes("\\") && !/r/i.test(prefix);
  const parts: Node[] = [];
  let start = node.start + opening.length;

  function addText(end: number): void {
    const raw = scope.textOf({ start, end });
    const plain = hasBraces ? raw.replace(/([{}])\1/g, "$1") : raw;
    parts.push(literal(node, hasEscapes ? plain.replace(ESCAPE, unescape) : plain));
  }

  for (const child of node.children) {
    if (child.type !== "FormatReplacement") continue;
    addText(child.start);
    parts.push(lowerReplacement(child, scope));
    start = child.end;
  }
  addText(isClosed ? node.end - quote.length : node.end);
  return parts;
}

function lowerReplacement(node: Syntax, scope: Scope): Node {
  const value = lowerItems(inside(node).filter(({ type }) => !FORMATTING.has(type)), node, scope);
  if (!childOf(node, "FormatSpec")) return value;
  const nested = node.children.filter(({ type }) => type === "FormatSpec")
    .flatMap((format) => format.children.filter(({ type }) => type === "FormatReplacement"))
    .map((replacement) => lowerReplacement(replacement, scope));
  return nested.length === 0 ? value : combine(node, "sequence", [...nested, value]);
}

/** A string, an f-string, or several side by side. */
export function lowerString(node: Syntax, scope: Scope): Node {
  if (node.type === "String" && PLAIN_STRING.test(scope.textOf(node))) {
    return literal(node, nameIn(scope.module.text, node.start + 1, node.end - 1));
  }
  const pieces = node.type === "ContinuedString" ? node.children : [node];
  const parts: Node[] = [];
  for (const part of flatMap(pieces, (piece) => partsOf(piece, scope))) {
    const last = parts.at(-1);
    if (last?.kind !== "literal" || part.kind !== "literal") parts.push(part);
    else parts[parts.length - 1] = literal(node, last.text + part.text);
  }
  return parts.length === 1 ? parts[0] : combine(node, "concat", parts);
}
