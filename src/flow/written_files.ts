import { posix } from "node:path";
import { HOLE, isKnown } from "./text.ts";
import { derive, join, NOTHING, type Value } from "./value.ts";

/** Folders so general that a write to one says nothing about the files in it. */
const GENERAL_FOLDER = /^(?:[./~]|\.\.|\$[A-Z]+|\uE000)?$/;

/** What the plugin has written, so that a value can be followed through a file. */
export class WrittenFiles {
  readonly #contents = new Map<string, Value>();
  readonly #folders = new Map<string, Value>();

  /** `writer` is the file whose code writes: a path with holes means the same only within it. */
  write(path: string, content: Value, writer: string): void {
    if (path === HOLE || path.startsWith("/dev/")) return;
    add(this.#contents, keyOf(path, writer), content);
    if (content.taints.length === 0) return;
    for (const folder of foldersOf(path)) {
      add(this.#folders, keyOf(folder, writer), derive(content));
    }
  }

  /** What was written to the path, into it as a folder, or to a folder that holds it. */
  read(path: string, reader: string): Value {
    if (this.#contents.size === 0) return NOTHING;
    const key = keyOf(path.replace(/\/\*+$/, ""), reader);
    let content = join(this.#contents.get(key) ?? NOTHING, this.#folders.get(key) ?? NOTHING);
    for (const folder of foldersOf(path)) {
      const unpacked = this.#contents.get(keyOf(folder, reader));
      if (unpacked) content = join(content, derive(unpacked));
    }
    return content;
  }
}

function add(table: Map<string, Value>, key: string, content: Value): void {
  table.set(key, join(table.get(key) ?? NOTHING, content));
}

function keyOf(path: string, file: string): string {
  const local = path.replace(/^\$PROJECT\//, "");
  return isKnown(local) ? local : `${file}:${local}`;
}

function foldersOf(path: string): string[] {
  const folders: string[] = [];
  for (let at = posix.dirname(path); !GENERAL_FOLDER.test(at); at = posix.dirname(at)) {
    if (folders.push(at) > 8) break;
  }
  return folders;
}
