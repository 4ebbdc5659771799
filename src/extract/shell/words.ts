import { unescapeC } from "../../catalog/commands/printers.ts";
import type { Node, Range } from "../../flow/form.ts";
import { HOLE, PLUGIN } from "../../flow/text.ts";
import { isListExpansion, lowerExpansion, readVariable } from "./expansions.ts";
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
import {
  expansionIn,
  findExpansions,
  MAY_RUN,
  type Quoting,
  withoutQuotes,
} from "./substitutions.ts";
import type { Syntax } from "./syntax.ts";

const EXPANSIONS = new Set(["simple_expansion", "expansion", "command_substitution"]);
const PLAIN = new Set(["word", "number", "variable_name", "regex", "extglob_pattern", "$", "=="]);
const BRACES = /^([^{}\s$"'`]{0,200})\{([^{}\s$"'`,]{0,200},[^{}\s$"'`]*)\}([^{}\s$"'`]{0,200})$/;
const ESCAPES: Record<Quoting, RegExp> = {
  none: /\\\n|\\(.)/gs,
  double: /\\\n|\\([$`"\\])/g,
  body: /\\\n|\\([$`\\])/g,
};
/** `'name[$(…)]'`, which a shell expands once it is used as a name or a sum. */
const QUOTED_SUBSCRIPT = /^(?:\w+=)?'(?:\w+=)?\w+\[/;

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
  const hasSeparator = node.type === "concatenation"
    ? node.children.some((part) => /^\$\{?IFS\b/.test(sourceOf(part, scope)))
    : node.type === "word" && word.kind === "call";
  return hasSeparator ? operate("split", [word], node) : word;
}

/** Lowers a word to its text. */
export function lowerWord(node: Syntax, scope: Scope): Node {
  const source = sourceOf(node, scope);
  if (node.isExposed && MAY_RUN.test(source)) return interpolate(node, node, "body", scope);
  if (PLAIN.has(node.type) && node.children.length === 0) {
    if (MAY_RUN.test(source)) return interpolate(node, node, "none", scope);
    return fixed(unescape(source, "none"), node);
  }
  switch (node.type) {
    case "raw_string":
      return fixed(source.slice(1, -1), node);
    case "ansi_c_string":
      return fixed(unescapeC(source.slice(2, -1)), node);
    case "string":
      return interpolate(node, { start: node.start + 1, end: node.end - 1 }, "double", scope);
    case "``":
      return literal("", node);
    case "arithmetic_expansion":
      return lowerSum(node, scope);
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
  const parts = node.children.filter((child) => hasParts(child, scope))
    .map((child) => lowerEvaluated(child, scope));
  return combine("sequence", [...parts, literal(HOLE, node)], node);
}

/** Runs what a sum or a subscript holds, where single quotes protect nothing. */
export function lowerSum(node: Syntax, scope: Scope): Node {
  return lowerExpression(exposed(node, scope), scope);
}

/** Lowers a word that a shell may take for a name or a sum, and so expand a second time. */
export function lowerEvaluated(node: Syntax, scope: Scope, lower = lowerWord): Node {
  const word = lower(node, scope);
  if (word.kind !== "literal" || !MAY_RUN.test(word.text)) return word;
  if (!QUOTED_SUBSCRIPT.test(sourceOf(node, scope))) return word;
  return combine("sequence", [lowerWord(withoutQuotes(node), scope), word], node);
}

/** Runs the commands in words whose value is of no interest. */
export function lowerUnused(words: Syntax[], scope: Scope): Node[] {
  return words.filter((word) => MAY_RUN.test(sourceOf(word, scope)))
    .map((word) => lowerEvaluated(word, scope));
}

/** Whether a node is more than fixed text. The grammar leaves commands inside some tokens. */
export function hasParts(node: Syntax, scope: Scope): boolean {
  const source = sourceOf(node, scope);
  return node.children.length > 0 || (source !== node.type && MAY_RUN.test(source));
}

function exposed(node: Syntax, scope: Scope): Syntax {
  return sourceOf(node, scope).includes("'") ? withoutQuotes(node) : node;
}

export function unescape(text: string, quoting: Quoting): string {
  return text.includes("\\") ? text.replace(ESCAPES[quoting], "$1") : text;
}

/** The text of a word, if nothing in it expands. */
export function fixedText(node: Node): string | undefined {
  return node.kind === "literal" ? node.text : undefined;
}

/**
 * Lowers text with expansions in it. The grammar misses many, as in patterns and at the start of an
 * indented line of a here-document, so its nodes are used only where they start as a shell's do.
 */
export function interpolate(node: Syntax, inside: Range, quoting: Quoting, scope: Scope): Node {
  const text = sourceOf(inside, scope);
  if (!/[$`(]/.test(text)) return fixed(unescape(text, quoting), inside);
  const [, only] = node.children;
  // Most strings that expand are `"$name"`.
  const isWhole = only?.start === inside.start && only.end === inside.end;
  if (isWhole && /^\$\w+$/.test(text)) return lowerWord(only, scope);
  const known = new Map<number, Syntax>();
  for (const child of node.children) {
    if (child.children.length === 0) continue;
    // The grammar counts the spaces before an expansion as part of it.
    const start = child.start + Math.max(0, sourceOf(child, scope).search(/\S/));
    // It takes a sum in a here-document for a subshell, and a continued line for a name.
    const opening = sourceOf({ start, end: start + 3 }, scope);
    if (opening === "$\\\n" || (opening === "$((" && quoting === "body")) continue;
    known.set(start - inside.start, start === child.start ? child : { ...child, start });
  }
  const endOf = (start: number): number | undefined => {
    const child = known.get(start);
    return child && child.end - inside.start;
  };
  const rangeOf = (start: number, end: number): Range => {
    return { start: inside.start + start, end: inside.start + end };
  };
  const parts: Node[] = [];
  let at = 0;
  const addTextUpTo = (end: number): void => {
    if (end > at) parts.push(fixed(unescape(text.slice(at, end), quoting), rangeOf(at, end)));
  };
  for (const { start, end, inQuotes } of findExpansions(text, quoting, endOf)) {
    addTextUpTo(start);
    const child = known.get(start);
    const hidden = inQuotes ? "double" : quoting;
    parts.push(child ? lowerQuoted(child, scope) : lowerHidden(rangeOf(start, end), hidden, scope));
    at = end;
  }
  addTextUpTo(text.length);
  return joinParts(parts, node);
}

function lowerQuoted(node: Syntax, scope: Scope): Node {
  return lowerWord(node.type === "expansion" ? exposed(node, scope) : node, scope);
}

/** Lowers an expansion that the grammar left as text. */
function lowerHidden(at: Range, quoting: Quoting, scope: Scope): Node {
  const source = sourceOf(at, scope).replace(/^\$(?:\\\n)+/, "$");
  const name = /^\$(?:\w+|\{\w+\})$/.test(source) && source.replace(/\W/g, "");
  if (name) return readVariable(name, at, scope);
  if (source.startsWith("`")) {
    const code = unescape(source.replace(/^`|`$/g, ""), quoting === "double" ? quoting : "body");
    const [statements, inner] = reparse({ start: at.start + 1, end: at.end }, scope, code);
    return operate("trim", [inSubshell(statements, statements[0] ?? at, inner)], at);
  }
  // The grammar lacks forms such as `${name:-a (b)}`. If one runs nothing, only its variables count.
  if (!MAY_RUN.test(source) && !source.includes("@P") && scope.lowering.parse(source, 0).error) {
    const names = [...source.matchAll(/\$\{?(\w+)/g)];
    const values = names.map(([, name]) => readVariable(name, at, scope));
    return combine("concat", [literal(HOLE, at), ...values], at);
  }
  const [statements, inner] = reparse(at, scope, source);
  const node = statements[0] && expansionIn(statements[0]);
  if (!node) return inSubshell(statements, at, inner);
  return quoting === "none" ? lowerWord(node, inner) : lowerQuoted(node, inner);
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
