import { describeCause, UsageError } from "../errors.ts";
import { readUpTo } from "../file_system.ts";

/** Reads standard input to its end. */
export function readStandardInput(maxBytes: number): Uint8Array {
  let bytes: Uint8Array | undefined;
  try {
    bytes = readUpTo(Deno.stdin, maxBytes);
  } catch (cause) {
    throw new UsageError(`Cannot read standard input: ${describeCause(cause)}.`, { cause });
  }
  if (bytes) return bytes;
  throw new UsageError(`The input is over the limit of ${maxBytes / 2 ** 20} MiB. Split it.`);
}
