import process from "node:process";
import type { Progress } from "../scan/sweep.ts";
import { printNote, writeAll } from "./output.ts";
import { terminalStyle } from "./terminal_style.ts";

const REDRAW_MILLISECONDS = 250;
const ERASE_LINE = "\r\x1b[K";

/** `1,200 of 9,000 plugins, 150/s, 52 s left`. */
export function describeProgress({ finished, expected }: Progress, seconds: number): string {
  const [done, all] = [finished, expected].map((count) => count.toLocaleString("en-US"));
  const counts = `${done} of ${all} ${expected === 1 ? "plugin" : "plugins"}`;
  if (finished === 0) return counts;
  const rate = finished / seconds;
  const left = describeDuration(Math.ceil((expected - finished) / rate));
  return `${counts}, ${rate.toFixed(rate < 10 ? 1 : 0)}/s, ${left} left`;
}

function describeDuration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 100) return `${seconds} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** One line on standard error that is kept up to date, if that is a terminal. */
export class ProgressLine {
  readonly #timer: ReturnType<typeof setInterval> | undefined;
  #isShown = false;

  constructor(progress: Progress, isWanted: boolean) {
    if (!isWanted || !Deno.stderr.isTerminal() || process.env.TERM === "dumb") return;
    const start = performance.now();
    this.#timer = setInterval(() => {
      const text = describeProgress(progress, (performance.now() - start) / 1000);
      // A line that wraps cannot be erased.
      this.#draw(text.slice(0, (terminalStyle(Deno.stderr).width ?? Infinity) - 1));
    }, REDRAW_MILLISECONDS);
  }

  /** Prints in place of the line, which comes back by itself. */
  printNote(text: string): void {
    if (this.#isShown) this.#draw("");
    printNote(text);
  }

  close(): void {
    clearInterval(this.#timer);
    if (this.#isShown) this.#draw("");
  }

  #draw(text: string): void {
    this.#isShown = text !== "";
    try {
      writeAll(Deno.stderr, ERASE_LINE + text, "standard error");
    } catch {
      // The terminal has gone, which is no reason to end a sweep.
    }
  }
}
