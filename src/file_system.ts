import { Buffer } from "node:buffer";
import { resolve } from "node:path";

/** What is at `path` itself, without following a last link, or undefined if nothing can be seen. */
export function lookAt(path: string): Deno.FileInfo | undefined {
  // Most look-ups of a scan fail, and a stack trace would cost more than the system call.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return Deno.lstatSync(path);
  } catch {
    return undefined;
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** The path with its links resolved, or undefined if it leads nowhere. */
export function findRealPath(path: string): string | undefined {
  try {
    return Deno.realPathSync(path);
  } catch {
    return undefined;
  }
}

/** The absolute path, with its links resolved if it exists. */
export function realPathOf(path: string): string {
  return findRealPath(path) ?? resolve(path);
}

/** Up to `size` bytes from the start of a file. Throws if it cannot be read. */
export function readStart(path: string, size: number): Uint8Array {
  const file = Deno.openSync(path);
  try {
    const start = new Uint8Array(size);
    return start.subarray(0, file.readSync(start) ?? 0);
  } finally {
    file.close();
  }
}

/** All that is left in a stream, or undefined if that is more than `limit` bytes. */
export function readUpTo(
  stream: { readSync(buffer: Uint8Array): number | null },
  limit: number,
): Uint8Array | undefined {
  const chunks: Uint8Array[] = [];
  const buffer = new Uint8Array(2 ** 16);
  let total = 0;
  for (let count = stream.readSync(buffer); count !== null; count = stream.readSync(buffer)) {
    total += count;
    if (total > limit) return undefined;
    chunks.push(buffer.slice(0, count));
  }
  return Buffer.concat(chunks);
}

/** As {@link readUpTo}, for a path. A pipe or a device has no size, and may have no end. */
export function readFileUpTo(path: string, limit: number): Uint8Array | undefined {
  const file = Deno.openSync(path);
  try {
    return file.statSync().size > limit ? undefined : readUpTo(file, limit);
  } finally {
    file.close();
  }
}
