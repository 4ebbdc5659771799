import { describeCause, UsageError } from "../errors.ts";
import { lookAt, readFileUpTo } from "../file_system.ts";
import { decodeText, detectEncoding } from "../text/decode.ts";
import { readStandardInput } from "./input.ts";

/** The targets of a list, each with the number of the line that first names it. */
interface ListedTargets {
  lines: Map<string, number>;
  /** How many lines name a target again. */
  repeats: number;
}

const MOST_BYTES = 400 * 2 ** 20;
const STANDARD_INPUT = ["-", "/dev/stdin"];

/** Reads the list of `--targets-from`, from a file or from standard input. */
export function readTargetList(source: string): ListedTargets {
  if (STANDARD_INPUT.includes(source)) return parseTargetList(readStandardInput(MOST_BYTES));
  return parseTargetList(readList(source));
}

function readList(source: string): Uint8Array {
  try {
    const bytes = readFileUpTo(source, MOST_BYTES);
    if (bytes) return bytes;
  } catch (cause) {
    throw new UsageError(
      `Cannot read the target list ${source}: ${describeCause(cause)}. ` +
        "Name a text file with one path a line, or - for standard input.",
      { cause },
    );
  }
  throw new UsageError(
    `The target list ${source} is over the limit of ${MOST_BYTES / 2 ** 20} MiB. Split it.`,
  );
}

/** One path a line, or paths ended by NUL as `find -print0` writes them. */
export function parseTargetList(bytes: Uint8Array): ListedTargets {
  const text = decodeText(bytes);
  const entries = text.includes("\0") ? splitAtNuls(text) : text.split(/\r\n?|\n/);
  const listed: ListedTargets = { lines: new Map(), repeats: 0 };
  entries.forEach((entry, index) => {
    const tidy = withoutDecoration(entry);
    // A path may really hold a quote, a comma or a hash, and then it is what the line means.
    const target = tidy === entry || !lookAt(entry) ? tidy : entry;
    if (listed.lines.has(target)) listed.repeats++;
    else if (target !== "") listed.lines.set(target, index + 1);
  });
  if (detectEncoding(bytes) !== "utf-8") refuseNarrowLines(bytes, [...listed.lines.keys()]);
  return listed;
}

/** Lines of UTF-8 that were added to UTF-16 decode as one garbled path, and all would be lost. */
function refuseNarrowLines(bytes: Uint8Array, targets: string[]): void {
  const hasNarrowLine = /[ -~]{6}\r?\n/.test(new TextDecoder("latin1").decode(bytes));
  if (!hasNarrowLine || targets.every((path) => !/[^ -\xff]/.test(path) || lookAt(path))) return;
  throw new UsageError(
    "The target list is UTF-16 with lines of UTF-8 added, as a shell's >> does to a file from " +
      "PowerShell. Save all of it as UTF-8.",
  );
}

/** Wide text holds NULs too, and cut at those, each of its slashes would name the whole disk. */
function splitAtNuls(text: string): string[] {
  const entries = text.split("\0");
  const isSpaced = text.includes("\0\0") && entries.every(({ length }) => length <= 2);
  const hasLines = entries.some((entry) => /[\r\n]/.test(entry) && !lookAt(entry));
  if (!isSpaced && !hasLines) return entries;
  throw new UsageError(
    "The target list is neither lines nor paths ended by NUL. It may be UTF-32, or UTF-16 " +
      "added to UTF-8, as PowerShell's >> does. Save it as UTF-8.",
  );
}

/** Takes off what people and spreadsheets put around a path: spaces, quotes, commas, comments. */
function withoutDecoration(entry: string): string {
  const line = entry.trim();
  const quoted = /^(?:"([^"]*)"|'([^']*)')[\s,;]*(?:#|$)/.exec(line);
  if (quoted) return quoted[1] ?? quoted[2];
  const comment = line.search(/^#|\s#(?:\s|$)/);
  let end = comment < 0 ? line.length : comment;
  while (end > 0 && /[\s,;]/.test(line[end - 1])) end--;
  return line.slice(0, end);
}
