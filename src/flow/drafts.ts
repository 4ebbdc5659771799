import { HOLE } from "./text.ts";
import { anyText, join, MAX_TEXT_LENGTH, NOTHING, text, type Value } from "./value.ts";

/** The whole texts that one file has held, each put together from the pieces that were written. */
export class Drafts {
  /** A line was begun under a condition. If it never is, as with "# ", the rest means other code. */
  hasDoubtfulLine = false;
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

  append(options: readonly string[], isConditional: boolean): void {
    // A longer text goes on as a further draft, so that no piece is left out.
    if (this.#current.length > MAX_TEXT_LENGTH) this.replace([]);
    // Unknown text is mostly a whole file, and must not swallow the next command's name.
    if (this.#current.endsWith(HOLE)) this.#current += "\n";
    const piece = options.join("\n");
    this.hasDoubtfulLine ||= isConditional && piece !== "" && !/[\n\uE000]/.test(piece.at(-1)!);
    this.#current += piece;
  }
}
