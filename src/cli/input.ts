import { Buffer } from "node:buffer";
import { describeCause, UsageError } from "../errors.ts";

/** Reads standard input to its end. */
export function readStandardInput(maxBytes: number): Uint8Array {
  const chunks: Uint8Array[] = [];
  const buffer = new Uint8Array(2 ** 16);
  let total = 0;
  for (let count = readChunk(buffer); count !== null; count = readChunk(buffer)) {
    total += count;
    if (total > maxBytes) {
      throw new UsageError(`The input is over the limit of ${maxBytes / 2 ** 20} MiB. Split it.`);
    }
    chunks.push(buffer.slice(0, count));
  }
  return Buffer.concat(chunks);
}

function readChunk(buffer: Uint8Array): number | null {
  try {
    return Deno.stdin.readSync(buffer);
  } catch (cause) {
    throw new UsageError(`Cannot read standard input: ${describeCause(cause)}.`, { cause });
  }
}
