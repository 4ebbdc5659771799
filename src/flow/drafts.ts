import { anyText, join, NOTHING, text, type Value } from "./value.ts";

/** A longer text goes on as a further draft, so that no piece is left out. */
const MAX_LENGTH = 1 << 17;

/** The whole texts that one file has held, each put together from the pieces that were written. */
export class Drafts {
  #finished = NOTHING;
  #current = "";

  /** Any one of them. The latest is not enough, since it may be written only in one branch. */
  get all(): Value {
    return this.#current === "" ? this.#finished : join(this.#finished, text(this.#current));
  }

  /** Starts the file afresh, with any one of `options`. */
  replace(options: readonly string[]): void {
    this.#finished = join(this.all, anyText(options.slice(0, -1)));
    this.#current = options.at(-1) ?? "";
  }

  append(options: readonly string[]): void {
    for (const piece of options) {
      if (this.#current.length > MAX_LENGTH) this.replace([]);
      // A piece that may never be written, such as "# ", must not swallow the next.
      const isOpen = this.#current !== "" && !this.#current.endsWith("\n");
      this.#current += isOpen ? `\n${piece}` : piece;
    }
  }
}
