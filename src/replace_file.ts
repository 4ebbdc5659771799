import { basename, dirname, join } from "node:path";
import { describeCause, UsageError } from "./errors.ts";

/** Gives a file new content in one step: a crash leaves the old or the new, never a part. */
export function replaceFile(path: string, bytes: Uint8Array): void {
  const draft = join(dirname(path), `.${basename(path)}.${crypto.randomUUID()}`);
  let file: Deno.FsFile | undefined;
  try {
    const mode = modeOf(path);
    file = Deno.openSync(draft, { write: true, createNew: true });
    if (mode !== null && Deno.build.os !== "windows") Deno.chmodSync(draft, mode & 0o777);
    for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
    file.syncSync();
    Deno.renameSync(draft, path);
  } catch (cause) {
    if (file) Deno.removeSync(draft);
    throw new UsageError(`Cannot replace ${path}: ${describeCause(cause)}. It is as it was.`, {
      cause,
    });
  } finally {
    file?.close();
  }
}

function modeOf(path: string): number | null {
  try {
    return Deno.statSync(path).mode;
  } catch {
    return null;
  }
}
