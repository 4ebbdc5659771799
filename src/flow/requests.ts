import { Source } from "../facts/source.ts";

/** Whether the running code waits to be asked for. Its facts lie in a copy of their file that says so. */
export class Requests {
  isWaiting = false;
  /** What `isWaiting` was outside each branch for a subcommand that is open. */
  #outer: boolean[] = [];
  readonly #marked = new Map<Source, Source>();

  mark(source: Source): Source {
    if (!this.isWaiting || source.host) return source;
    let marked = this.#marked.get(source);
    if (!marked) {
      this.#marked.set(source, marked = new Source(source.file, source.text, { onRequest: true }));
    }
    return marked;
  }

  enterBranch(waits: boolean): void {
    this.#outer.push(this.isWaiting);
    this.isWaiting ||= waits;
  }

  leaveBranch(): void {
    this.isWaiting = this.#outer.pop()!;
  }

  /** Runs the handler of a subcommand. */
  during(waits: boolean, work: () => void): void {
    this.#apart(this.isWaiting || waits, work);
  }

  /** A module runs only once, and code that comes after an open branch may also load it. */
  outsideBranches(work: () => void): void {
    this.#apart(this.#outer[0] ?? this.isWaiting, work);
  }

  #apart(waits: boolean, work: () => void): void {
    const [wasWaiting, outer] = [this.isWaiting, this.#outer];
    this.isWaiting = waits;
    this.#outer = [];
    work();
    this.isWaiting = wasWaiting;
    this.#outer = outer;
  }
}
