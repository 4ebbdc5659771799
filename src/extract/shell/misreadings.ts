import type { Range } from "../../flow/form.ts";
import type { Syntax } from "./syntax.ts";

/**
 * A place where the grammar finds no error but reads otherwise than a shell. Its mask is shown to
 * the parser in place of the range, while the lowering still reads what was written.
 */
export interface Misreading extends Range {
  /** As long as the range. Without one, the place cannot be read. */
  mask?: string;
  /** Quotes or comments may be out of step after it, so the rest of the tree is in doubt. */
  shifts: boolean;
}

/** A node with its surroundings. Offsets count from the start of `script`. */
interface Place {
  script: string;
  node: Syntax;
  parent: Syntax;
  /** From the root to the parent. */
  ancestors: readonly Syntax[];
}

type Check = (place: Place) => Misreading | undefined;

const KEYWORD = /^(?:if|then|elif|else|while|until|do|time|coproc)$/;
const BLANKS = String.raw`(?:[ \t]|\\\n)+`;
const OPENER = String.raw`(?:[{!]|if|while|until|for|select|case|function)\s`;
/** The grammar takes these for programs, and the first command of what follows for arguments. */
const MODIFIER = new RegExp(
  String.raw`(?:!(?=${BLANKS}${OPENER})|time(?:${BLANKS}-[p-])*|` +
    String
      .raw`coproc(?:${BLANKS}\w+(?=${BLANKS}(?:${OPENER}|\(|\[\[)))?)${BLANKS}(?![-\s;&|)#]|\\\n)`,
  "y",
);
const BACKTICKS = /`[^`\\]*(?:\\.[^`\\]*)*`/gs;
const ADJACENT_BACKTICKS = new RegExp(String.raw`\$?(?:${BACKTICKS.source}\s*)+`, "sy");
const C_STRING = /\$'[^'\\]*(?:\\.[^'\\]*)*'/sy;
const MESSAGE = /(?:[^{}`$\n]|\$\w){1,300}(?=\})/y;
const VARIABLE_TEST = /(?<=\s\[|^\[) "?\$[\w{}]+"? "?\$[\w{}]+"? [\w{}$"]+ \]/y;
const MARKER = /(?:[^\s;&|<>()'"\\]|\\.|'[^'\n]*'|"[^"\n]*")+/y;

/** The checks, by the type of the node that they look at once its children are known. */
export const CHECKS: ReadonlyMap<string, Check> = new Map<string, Check>([
  ["command", (place) => modifier(place) ?? splitValue(place) ?? lostLineEnd(place)],
  ["negated_command", modifier],
  ["declaration_command", lostLineEnd],
  ["unset_command", lostLineEnd],
  ["variable_assignment", lostLineEnd],
  ["file_redirect", lostLineEnd],
  ["test_command", listInTest],
  ["[", variableOperator],
  ["heredoc_redirect", hereDocumentEnd],
  ["command_substitution", backticks],
  ["simple_expansion", falseVariable],
  ["``", emptyBackticks],
  ["ansi_c_string", cStringEnd],
  ["comment", falseComment],
  ["word", (place) => escapeAtLineStart(place) ?? splitEscape(place)],
  ["number", descriptorZero],
  ["regex", patternEnd],
  ["==", operatorAsArgument],
  ["=~", operatorAsArgument],
  [":?", errorMessage],
]);

function textAt({ start, end }: Range, script: string): string {
  return script.slice(start, end);
}

function matchAt(pattern: RegExp, script: string, start: number): string {
  pattern.lastIndex = start;
  return pattern.exec(script)?.[0] ?? "";
}

function masked(start: number, mask: string, shifts = false): Misreading {
  return { start, end: start + mask.length, mask, shifts };
}

/** Makes characters part of a plain word. */
function plain(start: number, length: number, shifts = false): Misreading {
  return masked(start, "_".repeat(length), shifts);
}

function unreadable({ start, end }: Range): Misreading {
  return { start, end, mask: undefined, shifts: true };
}

/** Where a token begins. The grammar counts the spaces before some as part of them. */
function startOf(node: Syntax, script: string): number {
  return node.start + matchAt(/\s*/y, script, node.start).length;
}

function modifier({ script, node }: Place): Misreading | undefined {
  if (!"!tc".includes(script[node.start])) return undefined;
  const { length } = matchAt(MODIFIER, script, node.start);
  return length > 0 ? masked(node.start, " ".repeat(length)) : undefined;
}

/** The grammar may end a value early, as in `name="a"\b program`, and run the rest of it. */
function splitValue({ script, node: { children } }: Place): Misreading | undefined {
  if (children[0]?.type !== "variable_assignment") return undefined;
  const at = children.findIndex(({ type }) => type === "command_name");
  if (at < 1 || children[at - 1].end !== children[at].start) return undefined;
  const { start } = children[at];
  if (script[start] === "\\") return plain(start, 2);
  return /[[\]{}]/.test(script[start]) ? plain(start, 1) : undefined;
}

/** The grammar may take the next line for more arguments, as after a pipeline of three. */
function lostLineEnd({ script, node: { children } }: Place): Misreading | undefined {
  const index = afterLineEnd(children, script);
  if (index < 0) return undefined;
  // It cannot end a statement after `name=value >file`, so the redirection becomes one of its own.
  const last = children.findLastIndex(({ type }, at) => at < index && !type.endsWith("_redirect"));
  const isBare = children[last]?.type === "variable_assignment" &&
    script[children[last].end] === " ";
  return masked(children[isBare ? last : index - 1].end, ";");
}

/** The index of the first node that is on a later line than the one before it, or -1. */
function afterLineEnd(nodes: Syntax[], script: string): number {
  for (let index = 1; index < nodes.length; index++) {
    const [start, end] = [nodes[index - 1].end, nodes[index].start];
    if (end - start < 2 && script[start] !== "\n") continue;
    if (/#|(?<!\\)\n/.test(script.slice(start, end))) return index;
  }
  return -1;
}

/** `[` is a command like any other, so `[ a || b ]` runs `b`. */
function listInTest({ script, node }: Place): Misreading | undefined {
  const isList = (part: Syntax): boolean => {
    const { type, children } = part;
    if (/_expression$|^(?:test_command|redirected_statement|list|pipeline)$/.test(type)) {
      return afterLineEnd(children, script) >= 0 || children.some(isList);
    }
    return /^(?:[&|]|regex|extglob)/.test(type) && /[;&|\n]/.test(textAt(part, script));
  };
  if (node.children[0]?.type !== "[" || !/[;&|\n]/.test(textAt(node, script))) return undefined;
  return isList(node) ? plain(startOf(node, script), 1) : undefined;
}

/** The grammar lacks `[ $a $operator $b ]`, and may take many lines after it for its arguments. */
function variableOperator({ script, node }: Place): Misreading | undefined {
  return matchAt(VARIABLE_TEST, script, node.end) ? plain(node.end - 1, 1, true) : undefined;
}

/** Only a line that is exactly the marker ends a here-document, and the first such line does. */
function hereDocumentEnd({ script, node }: Place): Misreading | undefined {
  const [operator, marker, body, last] = ["<<-", "heredoc_start", "heredoc_body", "heredoc_end"]
    .map((type) => node.children.find((child) => child.type === type));
  if (!marker || !body || !last) return undefined;
  const written = matchAt(MARKER, script, startOf(marker, script));
  const name = written.replace(/\\(.)|\$?'([^']*)'|\$?"([^"]*)"/g, "$1$2$3");
  const header = node.children.slice(0, node.children.indexOf(body));
  const runsOn = marker.end > startOf(marker, script) + written.length;
  if (runsOn || afterLineEnd(header, script) >= 0) return unreadable(marker);
  const linesOf = (end: number): string[] => {
    const text = script.slice(script.indexOf("\n", header.at(-1)!.end) + 1, end);
    const joined = name === written ? text.replace(/\\\n|(\\.)/g, "$1") : text;
    return (operator ? joined.replace(/^\t+/gm, "") : joined).split("\n");
  };
  const lines = linesOf(last.end);
  const first = lines.indexOf(name);
  if (first >= 0 && first < lines.length - 1) return unreadable(marker);
  if (last.start === last.end) return undefined;
  if (first >= 0 && /[\n)`]/.test(script[last.end] ?? "\n")) return undefined;
  const endsLater = linesOf(script.length).includes(name);
  return endsLater ? masked(last.start, name[0] === "_" ? "-" : "_", true) : unreadable(marker);
}

/**
 * A shell finds the closing backtick first, and then undoes the escapes inside. The grammar does
 * neither, and joins `` `a` `b` `` to one. As plain words, they are read by the lowering.
 */
function backticks({ script, node }: Place): Misreading | undefined {
  if (!node.children[0]?.type.endsWith("`")) return undefined;
  const start = startOf(node, script);
  const run = matchAt(ADJACENT_BACKTICKS, script, start).trimEnd();
  const isInStep = start + run.length === node.end;
  if (run === "" || (isInStep && !/\\[`$\\"]|`\s*`/.test(run))) return undefined;
  const mask = run.replace(BACKTICKS, (found) => "_".repeat(found.length)).replace("$", "_");
  // After `$name`, the mask must not lengthen the name.
  const followsName = /\w/.test(script[start - 1] ?? "");
  return masked(start, followsName ? `.${mask.slice(1)}` : mask, !isInStep);
}

/** The grammar reads `$ name` as a variable. */
function falseVariable({ script, node }: Place): Misreading | undefined {
  const [dollar] = node.children;
  const isFalse = dollar && /^(?:\\\n)*(?:\s|$)/.test(script.slice(dollar.end, node.end));
  return isFalse ? plain(dollar.end - 1, 1) : undefined;
}

/** The grammar joins a word that starts with empty backticks to the word before. */
function emptyBackticks({ script, node }: Place): Misreading | undefined {
  const start = startOf(node, script);
  return /\s/.test(script[start - 1]) ? plain(start, node.end - start) : undefined;
}

/** The grammar takes the end of `$'\\'` for an escaped quote. */
function cStringEnd({ script, node }: Place): Misreading | undefined {
  const start = startOf(node, script);
  const { length } = matchAt(C_STRING, script, start);
  return length > 0 && start + length < node.end ? plain(start + 2, length - 3, true) : undefined;
}

/** A `#` starts a comment only at the start of a word, and never in a sum or an expansion. */
function falseComment({ script, node, parent, ancestors }: Place): Misreading | undefined {
  const { start } = node;
  if (parent.type === "expansion") return plain(start, 1, true);
  const holder = ancestors.findLast(({ type }) => !type.endsWith("_expression"))!;
  const isInSum = /^(?:arithmetic_expansion|subscript)$/.test(holder.type) ||
    (holder.children[0]?.type === "((" && holder.children.at(-1)!.type !== "))") ||
    (holder.type === "c_style_for_statement" && holder !== parent);
  if (isInSum && /\$\(|`/.test(textAt(node, script))) return unreadable(node);
  const before = parent.children.at(-1);
  if (before?.end === start && /[^\s;&|()]/.test(script[start - 1])) return plain(start, 1, true);
  if (before && before.end > start - 2) {
    const followsArray = before.end === start && script[start - 1] === ")" &&
      /^(?:variable_assignment|declaration_command|array)/.test(before.type);
    return followsArray ? unreadable(node) : undefined;
  }
  const followsEscape = /^\\[ \t\v\f]$/.test(script.slice(start - 2, start));
  return followsEscape ? plain(start - 2, 2, true) : undefined;
}

/** The grammar joins a line that starts with a backslash, as `\rm` does, to the line before. */
function escapeAtLineStart({ script, node }: Place): Misreading | undefined {
  if (script[node.start] !== "\n") return undefined;
  const start = startOf(node, script);
  return /^\\./.test(script.slice(start, start + 2)) ? plain(start, 2) : undefined;
}

/** The grammar skips the first backslash of `${name-\\…}`, so the second seems to escape. */
function splitEscape({ script, node: { start } }: Place): Misreading | undefined {
  const isSplit = script[start] === "\\" && script[start - 1] === "\\" &&
    script[start - 2] !== "\\";
  return isSplit ? plain(start - 1, 2) : undefined;
}

/** The grammar knows every descriptor but 0. */
function descriptorZero({ script, node, parent }: Place): Misreading | undefined {
  const isDescriptor = /^0[<>](?!\()/.test(script.slice(node.start, node.start + 3)) &&
    /^(?:command|command_name|file_redirect)$/.test(parent.type);
  return isDescriptor ? masked(node.start, "1") : undefined;
}

/** The grammar pairs the braces in `${name#pattern}`, where a shell stops at the first `}`. */
function patternEnd({ script, node, parent }: Place): Misreading | undefined {
  if (parent.type !== "expansion") return undefined;
  const at = textAt(node, script).replace(/\\.|\$[${]/g, "__").indexOf("{");
  return at < 0 ? undefined : plain(node.start + at, 1, true);
}

/** The grammar reads what follows these as a pattern even outside a test, past `;` and `|`. */
function operatorAsArgument({ node, parent }: Place): Misreading | undefined {
  return parent.type === "command" ? plain(node.end - 2, 2) : undefined;
}

/** The grammar takes few characters in the text of `${name:?message}`. */
function errorMessage({ script, node }: Place): Misreading | undefined {
  const message = matchAt(MESSAGE, script, node.end);
  return /[^\w .,:/-]/.test(message) ? plain(node.end, message.length) : undefined;
}

/** A backslash and a line break between two tokens, which a shell drops even inside a word. */
export function splitWord(script: string, token: Syntax): Misreading | undefined {
  if (token.type === "comment" || token.type.startsWith("heredoc")) return undefined;
  const { length } = matchAt(/(?:\\\n)+(?![\s;&|<>()]|\\\n)/y, script, token.end);
  const endsWord = /[^\s;&|<>()]/.test(script[token.end - 1]) ||
    (token.type === ")" && script[token.end + length] === "#");
  if (length === 0 || !endsWord) return undefined;
  // A mask would join the halves to a word that the grammar does not know for a keyword.
  const joined = matchAt(/(?:\w|\\\n){1,80}/y, script, token.start).replaceAll("\\\n", "");
  if (KEYWORD.test(joined)) return unreadable(token);
  return plain(token.end, length, script[token.end + length] === "#");
}
