import { posix } from "node:path";
import { Drafts } from "./drafts.ts";
import { isHandWritten, type Unit } from "./frame.ts";
import { HOLE, isKnown, TMP } from "./text.ts";
import { derive, join, NOTHING, UNKNOWN, type Value } from "./value.ts";

/** Folders so general that a write to one says nothing about the files in it. */
const GENERAL_FOLDER = /^(?:[./~]|\.\.|\$[A-Z]+)?$|(?:^|\/)\uE000$/;
const MAX_FOLDERS = 8;

/** What the plugin has written, so that a value can be followed through a file. */
export class WrittenFiles {
  readonly #contents = new Map<Key, Value>();
  readonly #folders = new Map<Key, Value>();
  readonly #drafts = new Map<Key, Drafts>();
  /** The written scripts that are being read, with the texts that each had when it was started. */
  readonly running = new Map<string, Value>();

  /** Where to put down the text that is written to a path, in case it is run. */
  draftsOf(path: string, writer: Unit): Drafts | undefined {
    const key = keyOf(path, writer);
    if (key !== undefined && !this.#drafts.has(key)) this.#drafts.set(key, new Drafts());
    return this.#drafts.get(key);
  }

  /** The texts that a path may hold when it is run. One that was unpacked is unknown. */
  scriptAt(path: string, reader: Unit): Value {
    const written = this.#drafts.get(keyOf(path, reader))?.all ?? NOTHING;
    if (written !== NOTHING) return written;
    const isUnpacked = foldersOf(path).some((folder) => this.#contents.has(keyOf(folder, reader)));
    return isUnpacked ? UNKNOWN : NOTHING;
  }

  write(path: string, content: Value, writer: Unit): void {
    if (path.startsWith("/dev/")) return;
    add(this.#contents, keyOf(path, writer), content);
    if (content.taints.length === 0) return;
    for (const folder of foldersOf(path)) {
      add(this.#folders, keyOf(folder, writer), derive(content));
    }
  }

  /** What was written to the path, into it as a folder, or to a folder that holds it. */
  read(path: string, reader: Unit): Value {
    const folder = keyOf(path.replace(/\/\*+$/, ""), reader);
    return join(this.readFile(path, reader), this.#folders.get(folder) ?? NOTHING);
  }

  /** The same for a path that is run, and so cannot be a folder. */
  readFile(path: string, reader: Unit): Value {
    if (this.#contents.size === 0) return NOTHING;
    let content = this.#contents.get(keyOf(path, reader)) ?? NOTHING;
    for (const folder of foldersOf(path)) {
      const unpacked = this.#contents.get(keyOf(folder, reader));
      if (unpacked) content = join(content, derive(unpacked));
    }
    return content;
  }
}

type Key = string | undefined;

function add(table: Map<Key, Value>, key: Key, content: Value): void {
  if (key !== undefined) table.set(key, join(table.get(key) ?? NOTHING, content));
}

/** Two paths with like holes are the same file in one script, but seldom in a whole library. */
function keyOf(path: string, unit: Unit): Key {
  const local = path.replace(/^\$PROJECT\//, "");
  if (isKnown(local)) return local;
  const isTelling = isHandWritten(unit) ? local !== HOLE : isKnown(posix.basename(local));
  return isTelling ? `${unit.source.file}:${local}` : undefined;
}

function foldersOf(path: string): string[] {
  const folders: string[] = [];
  for (let at = posix.dirname(path); folders.length < MAX_FOLDERS; at = posix.dirname(at)) {
    if (GENERAL_FOLDER.test(at) && at !== `${TMP}/${HOLE}`) break;
    folders.push(at);
  }
  return folders;
}
