import { dirname } from "node:path";
import { attempt } from "../attempt.ts";
import { describeCause, UsageError } from "../errors.ts";
import { findRealPath, lookAt } from "../file_system.ts";
import { printNote, writeAll } from "./output.ts";

/** A file that is opened before a command gives up the right to write, and filled afterwards. */
export class OutputFile {
  readonly path: string;
  readonly #file: Deno.FsFile;

  /** Opens the file, and makes it and its folder if need be. What it holds is left alone. */
  constructor(path: string) {
    this.path = path;
    if (isNamedPipe(path)) printNote(`note: ${path} is a named pipe: waiting for its reader.`);
    this.#file = openOutput(path, { append: true, create: true });
  }

  /** False for a device such as /dev/null, under whatever name. */
  get keepsText(): boolean {
    const { isFile, isFifo, isSocket } = this.#file.statSync();
    return Boolean(isFile || isFifo || isSocket) && !/^nul$/i.test(this.path);
  }

  clear(): void {
    this.cut(0);
  }

  cut(length: number): void {
    // Devices and pipes cannot be cut, and hold nothing.
    if (this.#file.statSync().isFile) this.#file.truncateSync(length);
  }

  /** Adds all of `text`, or, if the disk is full, none of it. */
  append(text: string): void {
    const { size } = this.#file.statSync();
    try {
      writeAll(this.#file, text, this.path);
    } catch (error) {
      this.cut(size);
      throw error;
    }
  }

  /** Makes `text` the content. If that fails the file is left empty, never cut short. */
  replace(text: string): void {
    this.clear();
    this.append(text);
  }
}

/** Opens a file for writing, and makes its folder if need be. Throws `UsageError`. */
export function openOutput(path: string, options: Deno.OpenOptions): Deno.FsFile {
  try {
    if (!lookAt(dirname(path))) Deno.mkdirSync(dirname(path), { recursive: true });
    return Deno.openSync(path, options);
  } catch (cause) {
    throw new UsageError(`Cannot write to ${path}: ${describeCause(cause)}. Name another file.`, {
      cause,
    });
  }
}

/** A shell's own pipe, as in `>(gzip)`, has its reader already, and no real path. */
export function isNamedPipe(path: string): boolean {
  return attempt(() => Deno.statSync(path).isFifo) === true && findRealPath(path) !== undefined;
}
