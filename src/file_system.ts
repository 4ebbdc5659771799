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
