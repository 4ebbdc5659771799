import type { Range } from "../../flow/form.ts";

/** One statement, as far as text rules can tell. */
interface Line extends Range {
  /** With its continuations joined, and the tricks that split words undone. */
  text: string;
}

const COMMENT = /^\s*(?:#(?!\{)|\/\/|::|@?rem\b|--\s|' )/i;
const BLOCK_COMMENTS = new Map([["<#", "#>"], ["/*", "*/"]]);
const CONTINUES = /(?:\s[`^_]|[|\\,(])\s*$/;
/** A longer line is read in overlapping pieces, so that padding hides nothing. */
const MAX_LENGTH = 8000;
const OVERLAP = 1000;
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
    } else if (COMMENT.test(line.slice(0, 200))) continue;
    start ??= index + Math.max(0, line.search(/\S/));
    end = index + line.length;
    if (CONTINUES.test(line.slice(-40)) && ++joined < MAX_JOINED_LINES) continue;
    yield* piecesOf(text, start, end);
    [start, joined] = [undefined, 0];
  }
  if (start !== undefined) yield* piecesOf(text, start, end);
}

function* piecesOf(text: string, from: number, to: number): Iterable<Line> {
  for (let start = from; start < to; start += MAX_LENGTH - OVERLAP) {
    const end = Math.min(to, start + MAX_LENGTH);
    yield { start, end, text: unsplit(text.slice(start, end)) };
    if (end === to) return;
  }
}

/** Undoes `I`EX`, `p^ower^shell` and `'Down'+'load'`. */
function unsplit(line: string): string {
  return line
    .replace(/[`^\\]?\r?\n/g, " ")
    .replace(/(?<=[A-Za-z])(?:`(?=[A-Za-z])(?![nrt])|\^(?=[A-Za-z]))/g, "")
    .replace(/(?<=\w)(["']) ?\+ ?\1(?=[\w-])/g, "");
}

const LITERAL = /"((?:[^"\\]|\\.){0,2000})"|'([^']{0,2000})'/g;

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
  return (line.match(/"[^"]{0,2000}"|'[^']{0,2000}'|\S+/g) ?? []).slice(0, 64)
    .map((word) => word.replace(/^(["'])(.*)\1$/s, "$2"));
}
