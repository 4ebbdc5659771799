import type { Analysis } from "./analysis.ts";
import { wordsGivenTo } from "./own_programs.ts";

/** Each round analyses the plugin afresh. After these, every subcommand counts as asked for. */
const MOST_ROUNDS = 2;

/** Which subcommands wait to be typed. Those that the plugin itself asks for run by themselves. */
export class Subcommands {
  readonly #waiting = new Set<string>();
  readonly #started = new Set<string>();
  #rounds = 0;

  waits(name: string): boolean {
    if (this.#rounds > MOST_ROUNDS || this.#started.has(name)) return false;
    this.#waiting.add(name);
    return true;
  }

  /** Whether a hook, server or install script asks for one that was taken to wait. */
  wakeIn(analysis: Analysis): boolean {
    if (this.#waiting.size === 0) return false;
    const { size } = this.#started;
    for (const word of wordsGivenTo(analysis)) {
      if (word !== "" && this.#waiting.delete(word)) this.#started.add(word);
    }
    if (this.#started.size === size) return false;
    if (++this.#rounds > MOST_ROUNDS) this.#waiting.clear();
    return true;
  }
}
