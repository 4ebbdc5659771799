import { HOLE, isAbsolute, normalizePath, PROJECT } from "./text.ts";
import type { Value } from "./value.ts";

/**
 * The folder that code has moved to by `chdir`, or starts a child in. It is forgotten as soon as it
 * is in doubt, since `rm -rf *` in a wrong guess would be a false alarm.
 */
export class WorkingFolder {
  /** Undefined for the folder that the plugin starts in, and for an unknown one. */
  current: string | undefined;
  #hasResolved = false;

  enter({ texts }: Value): void {
    const place = texts.length === 1 ? this.#placeOf(normalizePath(texts[0])) : HOLE;
    this.current = isAbsolute(place) && place !== PROJECT && !this.#hasResolved ? place : undefined;
  }

  /** A relative path that is made absolute still looks relative, but no later move affects it. */
  noteResolved({ texts }: Value): void {
    this.#hasResolved ||= texts.some((path) => !isAbsolute(path) && !path.startsWith(HOLE));
  }

  /** A script, or a function that nothing calls, has ended. */
  reset(): void {
    this.current = undefined;
    this.#hasResolved = false;
  }

  /** Does the work of a child, whose moves are its own. */
  inChild(work: () => Value): Value {
    const { current } = this;
    const result = work();
    this.current = current;
    return result;
  }

  /** Code that may not run, or may run at another time, has ended. It began in `earlier`. */
  forgetIfMoved(earlier: string | undefined): void {
    if (this.current !== earlier) this.current = undefined;
  }

  /** Adds where relative paths lead. They stay too: one may have been written before the move. */
  locate(paths: string[]): string[] {
    if (this.current === undefined) return paths;
    return [...new Set([...paths, ...paths.map((path) => this.#placeOf(path))])];
  }

  #placeOf(path: string): string {
    if (this.current === undefined || isAbsolute(path) || path.startsWith(HOLE)) return path;
    return normalizePath(`${this.current}/${path}`);
  }
}
