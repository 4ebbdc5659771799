import { Source } from "../facts/source.ts";
import { rememberFor } from "../remember.ts";

const markedCopyOf = rememberFor((source: Source, onRequest: string) =>
  new Source(source.file, source.text, { onRequest })
);

/** Which subcommand the running code waits for. Its facts lie in a copy of their file that says so. */
export class Requests {
  /** Its name, which may be empty. Undefined for code that runs by itself. */
  current: string | undefined;
  /** What `current` was outside each branch for a subcommand that is open. */
  #outer: (string | undefined)[] = [];

  mark(source: Source): Source {
    return this.current === undefined || source.host ? source : markedCopyOf(source, this.current);
  }

  /** Runs a handler, or a function that nothing calls. */
  during(name: string, work: () => void): void {
    this.enter(name);
    const outer = this.#outer;
    this.#outer = [];
    work();
    this.#outer = outer;
    this.leave();
  }

  enter(name: string | undefined): void {
    this.#outer.push(this.current);
    this.current ??= name;
  }

  leave(): void {
    this.current = this.#outer.pop();
  }

  /** A module runs only once, and code that comes after an open branch may also load it. */
  outsideBranches(work: () => void): void {
    if (this.#outer.length === 0) return work();
    const [{ current }, outer] = [this, this.#outer];
    this.current = outer[0];
    this.#outer = [];
    work();
    this.current = current;
    this.#outer = outer;
  }
}
