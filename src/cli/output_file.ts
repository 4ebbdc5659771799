import { basename, dirname, join, resolve, sep } from "node:path";
import { describeCause, UsageError } from "../errors.ts";
import { lookAt, realPathOf } from "../file_system.ts";
import { writeAll } from "./output.ts";

/** A file that is opened before a command gives up the right to write, and filled afterwards. */
export class OutputFile {
  readonly path: string;
  readonly #file: Deno.FsFile;

  /** Opens the file, and makes it and its folder if need be. What it holds is left alone. */
  constructor(path: string) {
    this.path = path;
    try {
      if (!lookAt(dirname(path))) Deno.mkdirSync(dirname(path), { recursive: true });
      this.#file = Deno.openSync(path, { append: true, create: true });
    } catch (cause) {
      throw new UsageError(`Cannot write to ${path}: ${describeCause(cause)}. Name another file.`, {
        cause,
      });
    }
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

/** Refuses outputs that would destroy an input or each other, or that a plugin has redirected. */
export function checkOutputs(
  outputs: readonly string[],
  inputs: readonly string[],
  targets: readonly string[],
): void {
  if (outputs.length === 0) return;
  const folders = targets.map(realPathOf);
  const taken = new Set([...inputs.map(realPathOf), ...folders]);
  for (const path of outputs) {
    const real = realPathOf(path);
    if (real === "/dev/null") continue;
    if (taken.has(real)) {
      throw new UsageError(
        `Cannot write to ${path}: this scan already uses it. Name another file.`,
      );
    }
    taken.add(real);
    const link = findLinkWithin(folders, resolve(path));
    if (link !== undefined) {
      throw new UsageError(
        `Cannot write to ${path}: ${basename(link)} is a link among the scanned files. ` +
          "Name a file outside the target.",
      );
    }
  }
}

function findLinkWithin(folders: readonly string[], path: string): string | undefined {
  for (let at = path; at !== dirname(at); at = dirname(at)) {
    const place = join(realPathOf(dirname(at)), basename(at));
    if (lookAt(at)?.isSymlink && folders.some((folder) => place.startsWith(folder + sep))) {
      return at;
    }
  }
  return undefined;
}
