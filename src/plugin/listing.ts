import { join } from "node:path";
import { lookAt } from "../file_system.ts";

/** `special` is a pipe, socket or device: opening one could block for ever. */
export type EntryType = "file" | "folder" | "link" | "special";

export interface Child {
  name: string;
  type: EntryType;
}

/**
 * What a folder on disk holds, each name once. A name that is not UTF-8 may read the same as that
 * of another entry, which would then be opened in its place. It gets a name that leads nowhere.
 */
export function listFolder(nativePath: string): Child[] {
  const children = Array.from(
    Deno.readDirSync(nativePath),
    (entry) => ({ name: entry.name, type: typeOfEntry(entry) }),
  );
  const garbled = children.filter(({ name }) => name !== "" && isGarbled(name));
  const opened = new Set<string>();
  let number = 1;
  for (const child of garbled) {
    const { name, type } = child;
    const entry = lookAt(join(nativePath, name));
    if (!entry) continue;
    if (!opened.has(name) && typeOfEntry(entry) === type) opened.add(name);
    else while (lookAt(join(nativePath, child.name))) child.name = `${name} (${++number})`;
  }
  return children;
}

/** Deno gives a name that is not UTF-8 with replacement characters, or as nothing. */
export function isGarbled(name: string): boolean {
  return name === "" || name.includes("\uFFFD");
}

export function typeOfEntry(entry: Omit<Deno.DirEntry, "name">): EntryType {
  if (entry.isSymlink) return "link";
  if (entry.isDirectory) return "folder";
  return entry.isFile ? "file" : "special";
}
