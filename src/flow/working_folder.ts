import { HOLE, isAbsolute, normalizePath, PROJECT } from "./text.ts";
import { NONE, noteLoss, type Value } from "./value.ts";

const MOST_OPTIONS = 32;

/**
 * The folder that code has moved to by `chdir`, or starts a child in. It is forgotten as soon as it
 * is in doubt, since `rm -rf *` in a wrong guess would be a false alarm.
 */
export class WorkingFolder {
  /** Empty for the folder that the plugin starts in, and for an unknown one. */
  options: readonly string[] = NONE;

  enter({ texts }: Value): void {
    const places = texts.flatMap((folder) => this.#placesOf(normalizePath(folder)));
    const options = [...new Set(places)].filter(isElsewhere);
    if (options.length > MOST_OPTIONS) noteLoss("code may work in too many folders to follow");
    this.options = options.slice(0, MOST_OPTIONS);
  }

  /** Does the work of a child, whose moves are its own. */
  inChild(work: () => Value): Value {
    const { options } = this;
    const result = work();
    this.options = options;
    return result;
  }

  /** Code that may not run, or may run at another time, has ended. It began in `earlier`. */
  forgetIfMoved(earlier: readonly string[]): void {
    if (this.options !== earlier) this.options = NONE;
  }

  /** Adds where relative paths lead. They stay too: one may have been written before the move. */
  locate(paths: string[]): string[] {
    if (this.options.length === 0) return paths;
    return [...new Set([...paths, ...paths.flatMap((path) => this.#placesOf(path))])];
  }

  #placesOf(path: string): string[] {
    if (this.options.length === 0 || isAbsolute(path) || path.startsWith(HOLE)) return [path];
    return this.options.map((folder) => normalizePath(`${folder}/${path}`));
  }
}

/** An unknown folder is taken for the project, as it is in the shell. */
function isElsewhere(folder: string): boolean {
  return folder !== "." && folder !== PROJECT && !folder.startsWith(HOLE);
}
