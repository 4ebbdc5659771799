import fs from "node:fs";
import { attempt } from "./attempt.ts";

export interface NewFileOptions {
  /** The default is what the umask leaves. */
  mode?: number;
  /** Who is to own it, as far as the system allows: only root can give a file away. */
  owner?: Pick<Deno.FileInfo, "uid" | "gid">;
}

/** Creates a file that must not exist yet, and flushes it. If that fails, no file is left. */
export function writeNewFile(path: string, bytes: Uint8Array, options: NewFileOptions): void {
  const file = Deno.openSync(path, { write: true, createNew: true, mode: options.mode });
  try {
    adjust(path, file.statSync(), options);
    for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
    file.syncSync();
  } catch (error) {
    attempt(() => Deno.removeSync(path));
    throw error;
  } finally {
    file.close();
  }
}

function adjust(path: string, created: Deno.FileInfo, { mode, owner }: NewFileOptions): void {
  if (Deno.build.os === "windows") return;
  if (mode !== undefined && mode !== (created.mode! & 0o777)) Deno.chmodSync(path, mode);
  if (!owner || (owner.uid === created.uid && owner.gid === created.gid)) return;
  // Others write in this folder. By path, root would give away whatever a link put here leads to.
  attempt(() => {
    const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    try {
      const { dev, ino } = fs.fstatSync(descriptor);
      if (dev !== created.dev || ino !== created.ino) return;
      // The group comes first, since any member may set that. Deno 1.41 lacks the function.
      fs.fchownSync(descriptor, created.uid!, owner.gid!);
      fs.fchownSync(descriptor, owner.uid!, owner.gid!);
    } finally {
      fs.closeSync(descriptor);
    }
  });
}
