import type { Language } from "../extract/extraction.ts";
import { Source } from "../facts/source.ts";
import { classifyFile, type FileKind } from "../plugin/file_kind.ts";
import { type Plugin, UnreadableError } from "../plugin/plugin.ts";
import { sha256Hex } from "../sha256.ts";
import { mainReading, secondReading } from "./readings.ts";
import type { Skipped } from "./result.ts";

/** A file that could be read. `source` has no text if the file has none. */
export interface ReadFile {
  kind: FileKind;
  source: Source;
  /** Other text that some of its readers find in the same bytes. */
  second?: Source;
}

/** Reads each file of a scan once, and keeps what could not be read. */
export class Reader {
  readonly unreadable: Skipped[] = [];
  /** SHA-256 by path: of every file if asked for, and else of those with no text to quote. */
  readonly hashes = new Map<string, string>();
  readonly #files = new Map<string, ReadFile | undefined>();
  readonly #texts = new Map<string, Source>();
  readonly #plugin: Plugin;
  readonly #hashesAll: boolean;

  constructor(plugin: Plugin, hashesAll: boolean) {
    this.#plugin = plugin;
    this.#hashesAll = hashesAll;
  }

  read(path: string): ReadFile | undefined {
    if (!this.#files.has(path)) this.#files.set(path, this.#readAfresh(path));
    return this.#files.get(path);
  }

  /** The text that an interpreter finds in a file which `read` did not take for its code. */
  readAsCode(path: string, language: Language): Source {
    const key = `${language}:${path}`;
    let source = this.#texts.get(key);
    source ??= sourceOf(path, mainReading(this.#plugin.tree.read(path), language));
    this.#texts.set(key, source);
    return source;
  }

  #readAfresh(path: string): ReadFile | undefined {
    let bytes: Uint8Array;
    try {
      bytes = this.#plugin.tree.read(path);
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      this.unreadable.push({ file: path, reason: error.message, effect: "incomplete" });
      return undefined;
    }
    const kind = classifyFile(path, bytes);
    if (this.#hashesAll || kind.type === "opaque") {
      this.hashes.set(path, sha256Hex(bytes));
    }
    if (kind.type === "opaque" || kind.type === "media") {
      return { kind, source: new Source(path, "") };
    }
    const language = kind.type === "code" ? kind.language : undefined;
    const source = sourceOf(path, mainReading(bytes, language));
    const second = language && language !== "other" ? undefined : secondReading(bytes);
    return { kind, source, second: second === undefined ? undefined : sourceOf(path, second) };
  }
}

function sourceOf(path: string, raw: string): Source {
  // One kind of line end, so that no extractor has to know the others.
  return new Source(path, raw.includes("\r") ? raw.replace(/\r\n?/g, "\n") : raw);
}
