import { basename, dirname, join } from "node:path";
import { attempt } from "./attempt.ts";
import { describeCause, UsageError } from "./errors.ts";
import { writeNewFile } from "./new_file.ts";

/** A draft's name leaves out its file's, which may be as long as a name can be. */
const DRAFT_PREFIX = ".plugfence-draft.";

/** Gives a file new content in one step: a crash leaves the old or the new, never a part. */
export function replaceFile(path: string, bytes: Uint8Array): void {
  const draft = join(dirname(path), DRAFT_PREFIX + crypto.randomUUID());
  const old = attempt(() => Deno.statSync(path));
  try {
    writeNewFile(draft, bytes, { mode: old?.mode ? old.mode & 0o777 : undefined, owner: old });
    Deno.renameSync(draft, path);
  } catch (cause) {
    attempt(() => Deno.removeSync(draft));
    const message = `Cannot replace ${path}: ${describeCause(cause)}. That file is as it was.`;
    throw new UsageError(message, { cause });
  }
}

/** Whether `path` is named like what a killed {@link replaceFile} leaves. Anyone can name one so. */
export function looksLikeDraft(path: string): boolean {
  return basename(path).startsWith(DRAFT_PREFIX);
}
