import type { Source } from "../facts/source.ts";
import { isHandWritten } from "./frame.ts";
import type { Machine } from "./machine.ts";
import { HOLE, isAbsolute, normalizePath, PROJECT } from "./text.ts";
import { NONE, noteLoss, type Value } from "./value.ts";

const MOST_FOLDERS = 32;

/**
 * Where hand-written code has moved by `chdir`, or starts a child. The shell keeps its own folder
 * in a variable.
 */
export class WorkingFolders {
  readonly #machine: Machine;
  /** By the code that a process began with. */
  readonly #entered = new Map<Source, readonly string[]>();

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  enter(folder: Value): void {
    if (!isHandWritten(this.#machine.frame.unit)) return;
    const earlier = this.#machine.isInBranch ? this.#current() : NONE;
    this.#set([...this.#resolve(folder), ...earlier]);
  }

  /** Does `work` in a folder, and comes back. */
  within(folder: Value, work: () => Value): Value {
    if (folder.texts.length === 0 || !isHandWritten(this.#machine.frame.unit)) return work();
    const earlier = this.#current();
    this.#set(this.#resolve(folder));
    const result = work();
    this.#set(earlier);
    return result;
  }

  /** Adds where relative paths lead. They stay too, since the order of running is not certain. */
  locate(paths: string[]): string[] {
    const folders = this.#current();
    if (folders.length === 0) return paths;
    return [...new Set([...paths, ...paths.flatMap((path) => placesOf(path, folders))])];
  }

  #resolve({ texts }: Value): string[] {
    const current = this.#current();
    return texts.map(normalizePath)
      .flatMap((folder) => current.length > 0 ? placesOf(folder, current) : [folder]);
  }

  #set(options: readonly string[]): void {
    const folders = [...new Set(options)].filter(isElsewhere);
    if (folders.length > MOST_FOLDERS) noteLoss("code may work in too many folders to follow");
    const [process] = this.#processes();
    this.#entered.set(process, folders.slice(0, MOST_FOLDERS));
  }

  #current(): readonly string[] {
    if (this.#entered.size === 0) return NONE;
    return this.#processes().map((process) => this.#entered.get(process)).find(Boolean) ?? NONE;
  }

  /** The running process and those that started it. Embedded code counts as one of its own. */
  #processes(): Source[] {
    const sources: Source[] = [];
    for (let { frame } = this.#machine; frame; frame = frame.caller!) {
      if (frame.unit.source.host || !frame.caller) sources.push(frame.unit.source);
    }
    return sources;
  }
}

function placesOf(path: string, folders: readonly string[]): string[] {
  if (isAbsolute(path) || path.startsWith(HOLE)) return [path];
  return folders.map((folder) => normalizePath(`${folder}/${path}`));
}

/** An unknown folder is taken for the project, as it is in the shell. */
function isElsewhere(folder: string): boolean {
  return folder !== "." && folder !== PROJECT && !folder.startsWith(HOLE);
}
