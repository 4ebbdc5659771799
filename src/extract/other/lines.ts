import type { Range } from "../../flow/form.ts";
import { asOneLine } from "../../text/blanks.ts";

/** One statement, as far as text rules can tell. */
interface Line extends Range {
  /** With its continuations joined, and the tricks that split words undone. */
  text: string;
}

const COMMENT = /^\s*(?:#(?!\{)|\/\/|::|@?rem\b|--\s|' )/i;
const BLOCK_COMMENTS = new Map([["<#", "#>"], ["/*", "*/"]]);
const CONTINUES = /(?:\s[`^_]|[|\\,(])$/;
/** A longer line is read in overlapping pieces, so that padding hides nothing. Blanks count as one. */
const PIECE = /(?:\s+|\S){1,7000}/y;
const OVERLAP = /(?:\s+|\S){0,1000}/y;
const ONE_PIECE = 8000;
/** After so many lines, a comma or a bracket begins the next statement: they are a table's rows. */
const MAX_JOINED_LINES = 12;

/** Splits code into statements, without those that are comments. */
export function* linesOf(text: string): Iterable<Line> {
  let start: number | undefined;
  let joined = 0;
  let end = 0;
  let closer: string | undefined;
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    closer ??= BLOCK_COMMENTS.get(line.trimStart().slice(0, 2));
    if (closer) {
      const hasCodeAfter = line.includes(closer) && !line.trimEnd().endsWith(closer);
      if (line.includes(closer)) closer = undefined;
      if (!hasCodeAfter) continue;
    } else if (COMMENT.test(line)) continue;
    start ??= index + Math.max(0, line.search(/\S/));
    end = index + line.length;
    const mark = CONTINUES.exec(line.trimEnd().slice(-2))?.[0];
    if (mark && (!",(".includes(mark) || ++joined < MAX_JOINED_LINES)) continue;
    yield* piecesOf(text, start, end);
    [start, joined] = [undefined, 0];
  }
  if (start !== undefined) yield* piecesOf(text, start, end);
}

function* piecesOf(text: string, from: number, to: number): Iterable<Line> {
  const whole = text.slice(from, to);
  const piece = (start: number, end: number): Line => {
    return {
      start: from + start,
      end: from + end,
      text: asOneLine(unsplit(whole.slice(start, end))),
    };
  };
  if (whole.length <= ONE_PIECE) return yield piece(0, whole.length);
  for (let start = 0, end = 0; end < whole.length;) {
    const next = endOf(PIECE, whole, start);
    end = endOf(OVERLAP, whole, next);
    yield piece(start, end);
    start = next;
  }
}

function endOf(sticky: RegExp, text: string, start: number): number {
  sticky.lastIndex = start;
  sticky.test(text);
  return sticky.lastIndex;
}

/** Undoes `I`EX`, `p^ower^shell` and `'Down'+'load'`. */
function unsplit(line: string): string {
  return line
    .replace(/[`^\\][ \t]*\r?\n/g, " ")
    .replace(/(?<=[A-Za-z])(?:`(?=[A-Za-z])(?![nrt])|\^(?=[A-Za-z]))/g, "")
    .replace(/(?<=\w)(["'])\s*\+\s*\1(?=[\w-])/g, "");
}

/** After a backslash a string has no escapes, or a search would run on from each `\"` in a row. */
const LITERAL = /"((?<!\\")[^"\\]*(?:\\.[^"\\]*)*|[^"]*)"|'([^']*)'/g;

/** The quoted strings of a line. */
export function quotedIn(line: string): string[] {
  return [...line.matchAll(LITERAL)].map((match) => match[1] ?? match[2]);
}

const RUNS_STRINGS =
  /\b(?:powershell|pwsh|cmd|iex|Invoke-Expression|Start-Process|mshta|ScriptBlock)\b|(?:shell|wsh)\W{0,2}\.Run\b/i;

/** A line without its sentences and patterns: a command that is only quoted does not run. */
export function withoutStrings(line: string): string {
  const bare = line.replace(LITERAL, (quoted) => {
    return /[\s|]/.test(quoted) && !/^".*(?:\$\(|#\{)|^.https?:/.test(quoted) ? '""' : quoted;
  });
  return RUNS_STRINGS.test(bare) ? line : bare;
}

/** A line without the strings that it only shows or searches for. */
export function withoutMessages(line: string): string {
  const shows =
    /^(?:Write-(?:Host|Warning|Error|Verbose|Output)|@?echo|puts|print\w{0,4}|warn|die|throw|raise|fmt\.\w+|log\w{0,4}\.\w+|e?println!)\b/i;
  if (!shows.test(line)) return line;
  const rest = line.replace(LITERAL, "");
  return /[|>;&(]/.test(rest.replace(/^[\w.!]+\(/, "")) || line.includes("$(") ? line : "";
}

/** The words of a command line, without their quotes. */
export function wordsOf(line: string): string[] {
  return (line.match(/"[^"]*"|'[^']*'|\S+/g) ?? [])
    .map((word) => word.replace(/^(["'])(.*)\1$/s, "$2"));
}
