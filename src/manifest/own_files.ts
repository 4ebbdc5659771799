import { decodeText } from "../text/decode.ts";

/** What plugfence writes, and may meet again as an output or as a side of a comparison. */
export type OwnFile = "receipt" | "pin metadata" | "report";

/** How many of a file's first bytes tell which it is. */
export const TELLING_BYTES = 4096;

const REPORT_STARTS: readonly RegExp[] = [
  // The terminal's: of one plugin, of one that was not read, and of several.
  /^(?:Grade (?:[ABC]|FAIL)|Incomplete) {2}/,
  /^(?:Passed|Blocked|Incomplete)\. (?:\d+ plugins?:|Nothing to scan)/,
  // Markdown, GitHub's annotations and HTML.
  /^(?:# )?plugfence: /,
  /^::(?:error|warning|notice) file=/,
  /^<!doctype html>[^]*<meta name="generator" content="plugfence /,
  // JSON and JSONL, then SARIF and GitLab's.
  /^\{\s*"schemaVersion": ?1,\s*"(?:passed|target)":/,
  /^\{[^]*"(?:driver|analyzer)": ?\{[^{}]*"name": ?"plugfence"/,
];

// deno-lint-ignore no-control-regex
const COLOURS = /\x1b\[[\d;]*m/g;
const LEADING_COMMENTS = /^(?:\s|\/\/[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*/;

/** Which of our files begins with these bytes. The start is enough, so one cut short counts too. */
export function recogniseOwnFile(bytes: Uint8Array): OwnFile | undefined {
  const start = decodeText(bytes.subarray(0, TELLING_BYTES)).replace(COLOURS, "")
    .replace(LEADING_COMMENTS, "");
  if (/^\{[^]*"kind":\s*"plugfence-receipt"/.test(start)) return "receipt";
  if (/^\{[^]*"keyvalues":[^]*"scanner":\s*"plugfence /.test(start)) return "pin metadata";
  return REPORT_STARTS.some((pattern) => pattern.test(start)) ? "report" : undefined;
}
