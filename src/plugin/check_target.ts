import { attempt } from "../attempt.ts";
import { describeCause, UsageError } from "../errors.ts";
import { readStart } from "../file_system.ts";
import { HEAD_BYTES } from "./archive/format.ts";

/** Throws a `UsageError` unless `target` exists. Returns its real path. */
export function checkTarget(target: string): string {
  try {
    return Deno.realPathSync(target);
  } catch (cause) {
    const hint = /^(?:[a-z+]{2,10}:\/\/|git@)/i.test(target)
      ? "plugfence works offline, so download it and scan the copy"
      : "give the path of a folder, an archive or a file";
    throw new UsageError(`Cannot scan "${target}": ${describeCause(cause)}; ${hint}`, { cause });
  }
}

/** Undefined if the file cannot be opened: loading it then gives the reason. */
export function readHead(nativePath: string): Uint8Array | undefined {
  return attempt(() => readStart(nativePath, HEAD_BYTES));
}
