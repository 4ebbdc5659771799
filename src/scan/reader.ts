import type { Language } from "../extract/extraction.ts";
import { Source } from "../facts/source.ts";
import { classifyFile, type FileKind } from "../plugin/file_kind.ts";
import { type Plugin, UnreadableError } from "../plugin/plugin.ts";
import { sha256Hex } from "../sha256.ts";
import { mainReading, otherReading, withLineFeeds } from "./readings.ts";
import type { Skipped } from "./result.ts";

const INSTALLED_PATH_FILE = /\/site-packages\/[^/]+\.pth$/;

/** The text of a file. */
export interface Reading {
  source: Source;
  /** Other text that some of its readers find in the same bytes. */
  second?: Source;
  /** Why its interpreter may find text that is neither. */
  problem?: string;
}

/** A file that could be read. `source` has no text if the file has none. */
export interface ReadFile extends Reading {
  kind: FileKind;
}

/** Reads each file of a scan once, and keeps what could not be read. */
export class Reader {
  readonly unreadable: Skipped[] = [];
  /** SHA-256 by path: of every file if asked for, and else of those with no text to quote. */
  readonly hashes = new Map<string, string>();
  readonly #files = new Map<string, ReadFile | undefined>();
  readonly #texts = new Map<string, Reading>();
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
  readAsCode(path: string, language: Language): Reading {
    const key = `${language}:${path}`;
    let reading = this.#texts.get(key);
    reading ??= this.#readText(path, this.#plugin.tree.read(path), language);
    this.#texts.set(key, reading);
    return reading;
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
    return { kind, ...this.#readText(path, bytes, kind.type === "code" ? kind.language : "other") };
  }

  #readText(path: string, bytes: Uint8Array, language: Language): Reading {
    const raw = mainReading(bytes, language);
    const source = new Source(path, withLineFeeds(raw));
    const { text, isMishap, problem } = otherReading(path, bytes, raw, language);
    const other = text && withLineFeeds(text);
    if (other !== undefined && INSTALLED_PATH_FILE.test(path)) {
      // Its other lines name folders, and are code only if someone runs it as a script.
      return {
        source: new Source(path, other),
        second: new Source(path, source.text, { inProse: true }),
      };
    }
    if (!other || other === source.text) return { source, problem };
    // Like an example, a mishap answers to the threat rules, but not to the manifest or the grammar.
    return { source, second: new Source(path, other, isMishap ? { inProse: true } : {}) };
  }
}
