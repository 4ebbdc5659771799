import type { Range } from "../../flow/form.ts";
import type { Syntax } from "./syntax.ts";

/** What may start a command inside a word. */
export const MAY_RUN = /[$<>](?:\\\n)*\(|`/;

/** How a text is quoted: not at all, by double quotes, or as the body of a here-document. */
export type Quoting = "none" | "double" | "body";

/** An expansion that the grammar left as text. */
interface Hidden extends Range {
  inQuotes: boolean;
}

const OPENING = /\$(?:\\\n)*(?:[({[]|[A-Za-z_]\w*|[\d@*])|[<>]\(|`/y;
/** Among commands, a comment and the patterns of a `case` hold brackets that close nothing. */
const UNPAIRED = /(?<=[\s;&|(])(?:#.*|case(?= [^\n;]{1,200} in\s)|esac\b)/y;
const CLOSERS = new Map([["(", ")"], ["{", "}"], ["[", "]"]]);

/**
 * Finds the expansions in a text, in order. `endOf` gives the end of one that the grammar has
 * found already.
 */
export function findExpansions(
  text: string,
  quoting: Quoting,
  endOf: (start: number) => number | undefined,
): Hidden[] {
  const found: Hidden[] = [];
  const marks = quoting === "none" ? /\\.|[$`<>"']/gs : /\\.|[$`]/gs;
  let inQuotes = quoting === "double";
  for (let mark; (mark = marks.exec(text));) {
    const { 0: character, index: start } = mark;
    if (character === '"') inQuotes = !inQuotes;
    if (character[0] === "\\" || character === '"') continue;
    if (inQuotes && "<>'".includes(character)) continue;
    const end = character === "'"
      ? closeOf(text, start, false)
      : endOf(start) ?? hiddenEnd(text, start, inQuotes || quoting === "body");
    if (end === undefined) continue;
    if (character !== "'") found.push({ start, end, inQuotes });
    marks.lastIndex = end;
  }
  return found;
}

function hiddenEnd(text: string, start: number, isQuoted: boolean): number | undefined {
  OPENING.lastIndex = start;
  if (!OPENING.test(text)) return undefined;
  const last = OPENING.lastIndex - 1;
  return /[({[`]/.test(text[last]) ? closeOf(text, last, isQuoted) : last + 1;
}

/**
 * The end of the bracket or quote that opens at `start`, or else of the text. This is a guess
 * around a `case`, but if it falls short then what it encloses does not parse.
 */
function closeOf(text: string, start: number, isQuoted: boolean): number {
  const expected = [CLOSERS.get(text[start]) ?? text[start]];
  for (let at = start + 1; at < text.length; at++) {
    const [character, closer] = [text[at], expected.at(-1)];
    if (character === closer) {
      expected.pop();
      if (expected.length === 0) return at + 1;
    } else if (closer === "'") continue;
    else if (character === "\\") at++;
    else if (closer === "`") continue;
    else if (character === "$" && CLOSERS.has(text[at + 1])) {
      expected.push(CLOSERS.get(text[++at])!);
    } else if (character === "`") expected.push(character);
    else if (closer === '"') continue;
    // To a POSIX shell, the apostrophe of `"${name:-it's}"` opens nothing.
    else if (character === "'" && isQuoted && closer === "}" && expected.length === 1) continue;
    else if (character === '"' || character === "'") expected.push(character);
    else if (closer !== "}" && CLOSERS.get(character) === closer) expected.push(closer!);
    else if (closer === ")" || closer === "esac") {
      UNPAIRED.lastIndex = at;
      const found = UNPAIRED.exec(text)?.[0];
      if (found === closer) expected.pop();
      else if (found === "case") expected.push("esac");
      if (found) at += found.length - 1;
    }
  }
  return text.length;
}

/** The node for the whole of an expansion that was parsed by itself, as a command's name. */
export function expansionIn(root: Syntax): Syntax | undefined {
  let node = root;
  while (node.children.length === 1) [node] = node.children;
  return /(?:expansion|substitution)$/.test(node.type) ? node : undefined;
}

/**
 * Marks the single quotes under a node as protecting nothing, as in a sum, a subscript or
 * `"${name:-'…'}"`. They still do in a pattern and in a nested command.
 */
export function withoutQuotes(node: Syntax): Syntax {
  if (/^(?:raw_string|ansi_c_string|word)$/.test(node.type)) return { ...node, isExposed: true };
  const isPattern = node.type === "expansion" &&
    node.children.slice(2).some(({ type }) => /^[#%/^,]/.test(type));
  if (isPattern || node.type.endsWith("substitution")) return node;
  return { ...node, children: node.children.map(withoutQuotes) };
}
