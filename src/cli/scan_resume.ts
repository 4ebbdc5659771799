import { Buffer } from "node:buffer";
import { describeCause, UsageError } from "../errors.ts";
import { isShallow } from "../nesting.ts";
import type { ScanResult } from "../scan/result.ts";

const CHUNK_BYTES = 2 ** 20;
const LINE_END = 0x0a;
const LINE_START = '{"schemaVersion":1,"target":';

/**
 * Gives `take` each result in the JSONL output of an earlier run, and tells how many bytes those
 * lines fill. What follows them is a line that a kill cut short. Throws a `UsageError` if the file
 * holds anything else.
 */
export function readEarlierResults(
  path: string,
  take: (result: ScanResult, line: number) => void,
): number {
  let [length, number] = [0, 0];
  for (const line of linesOf(path)) {
    number++;
    const text = line.toString();
    const isWhole = line.at(-1) === LINE_END;
    if (!isWhole && isCutShort(text)) break;
    const result = isWhole ? parseResult(text) : undefined;
    if (result) take(result, number);
    else if (text.trim() !== "") {
      throw new UsageError(
        `Cannot resume from ${path}: line ${number} is not a result of --format jsonl. ` +
          "Delete that line, or name another file.",
      );
    }
    if (isWhole) length += line.length;
  }
  return length;
}

/** After a power cut, a file system may show zeros in place of the last bytes. */
function isCutShort(text: string): boolean {
  const [written] = text.split("\0", 1);
  return written.startsWith(LINE_START) || LINE_START.startsWith(written);
}

function parseResult(line: string): ScanResult | undefined {
  try {
    const { schemaVersion, ...result } = JSON.parse(line.trim());
    const { target, root, id, passed, findings } = result;
    const isResult = [target, root, id].every((field) => typeof field === "string") &&
      typeof passed === "boolean" && Array.isArray(findings) && isShallow(result);
    return schemaVersion === 1 && isResult ? result : undefined;
  } catch {
    return undefined;
  }
}

/** Each line with its line end, if it has one. The file may be larger than memory. */
function* linesOf(path: string): Generator<Buffer> {
  const file = open(path);
  try {
    let begun: Uint8Array[] = [];
    for (let chunk = readChunk(file); chunk.length > 0; chunk = readChunk(file)) {
      let start = 0;
      for (let end = chunk.indexOf(LINE_END); end >= 0; end = chunk.indexOf(LINE_END, start)) {
        yield Buffer.concat([...begun, chunk.subarray(start, end + 1)]);
        [begun, start] = [[], end + 1];
      }
      if (start < chunk.length) begun.push(chunk.subarray(start));
    }
    if (begun.length > 0) yield Buffer.concat(begun);
  } finally {
    file.close();
  }
}

function open(path: string): Deno.FsFile {
  try {
    if (!Deno.statSync(path).isFile) throw new Error("it is not a plain file");
    return Deno.openSync(path);
  } catch (cause) {
    throw new UsageError(
      `Cannot resume from ${path}: ${describeCause(cause)}. Name another file.`,
      {
        cause,
      },
    );
  }
}

function readChunk(file: Deno.FsFile): Uint8Array {
  const chunk = new Uint8Array(CHUNK_BYTES);
  return chunk.subarray(0, file.readSync(chunk) ?? 0);
}
