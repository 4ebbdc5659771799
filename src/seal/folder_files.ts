import { join } from "node:path";
import { describeCause } from "../errors.ts";
import { lookAt } from "../file_system.ts";
import { compareText } from "../text/order.ts";
import { UnreadableError } from "./errors.ts";

/** Paths relative to a root, with forward slashes, in a fixed order. */
export interface FolderFiles {
  /** Everything but folders. Links are listed, never followed. */
  files: string[];
  /** Files and folders whose names are not UTF-8, so that no path leads to them. */
  garbled: string[];
}

/** @throws {UnreadableError} if `root` or a folder below it cannot be listed. */
export function listFolderFiles(root: string): FolderFiles {
  const files: string[] = [];
  const garbled: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    const names = new Set<string>();
    for (const entry of readFolder(root, folder)) {
      const path = folder + entry.name;
      // Deno gives invalid bytes as U+FFFD. Of the names that then read alike, only the one that
      // really holds that character can be opened, and the listing does not say which it is.
      const found = entry.name.includes("\uFFFD") ? lookAt(join(root, path)) : entry;
      if (!found || entry.name === "" || names.has(entry.name)) garbled.push(path);
      else if (found.isDirectory) folders.push(`${path}/`);
      else files.push(path);
      names.add(entry.name);
    }
  }
  return { files: files.sort(compareText), garbled: garbled.sort(compareText) };
}

function readFolder(root: string, folder: string): Deno.DirEntry[] {
  try {
    return [...Deno.readDirSync(join(root, folder))];
  } catch (cause) {
    throw new UnreadableError(folder || root, describeCause(cause), { cause });
  }
}
