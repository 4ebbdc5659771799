import { join } from "node:path";
import { ConfinementError } from "../errors.ts";
import { listFolder } from "../paths.ts";
import { isKernelPath } from "./view.ts";

const MAX_ENTRIES = 200_000;

/** Visits all below `root`, without following links. `visit` says whether to enter a folder. */
export function walk(root: string, visit: (path: string, entry: Deno.DirEntry) => boolean): void {
  const pending = [root];
  let count = 0;
  while (pending.length > 0) {
    const folder = pending.pop()!;
    for (const entry of listFolder(folder)) {
      const path = join(folder, entry.name);
      if (++count > MAX_ENTRIES) {
        throw new ConfinementError(
          `Cannot confine the plugin: ${root} holds more than ${MAX_ENTRIES} files, too many to ` +
            "search for keys and credentials. Declare the folders in it that are needed.",
        );
      }
      if (entry.isSymlink || isKernelPath(path)) continue;
      if (visit(path, entry) && entry.isDirectory) pending.push(path);
    }
  }
}
