import { Source } from "../facts/source.ts";
import { classifyFile, type FileKind } from "../plugin/file_kind.ts";
import { type Plugin, UnreadableError } from "../plugin/plugin.ts";
import { sha256Hex } from "../sha256.ts";
import { decodeText } from "../text/decode.ts";
import type { Skipped } from "./result.ts";

/** A file that could be read. `source` has no text if the file has none. */
export interface ReadFile {
  kind: FileKind;
  source: Source;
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

  /** The text of a file that `read` took for binary. */
  readAsText(path: string): Source {
    let source = this.#texts.get(path);
    if (!source) this.#texts.set(path, source = sourceOf(path, this.#plugin.tree.read(path)));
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
    const hasText = kind.type !== "opaque" && kind.type !== "media";
    return { kind, source: hasText ? sourceOf(path, bytes) : new Source(path, "") };
  }
}

function sourceOf(path: string, bytes: Uint8Array): Source {
  const raw = decodeText(bytes);
  // One kind of line end, so that no extractor has to know the others.
  return new Source(path, raw.includes("\r") ? raw.replace(/\r\n?/g, "\n") : raw);
}
