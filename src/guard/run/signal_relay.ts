const FORWARDED: readonly Deno.Signal[] = [
  "SIGHUP",
  "SIGINT",
  "SIGQUIT",
  "SIGTERM",
  "SIGUSR1",
  "SIGUSR2",
  "SIGWINCH",
];

/** Passes our signals to a plugin. While it is open, none ends us before we have cleared up. */
export class SignalRelay {
  readonly #listeners = new Map<Deno.Signal, () => void>();
  readonly #held: Deno.Signal[] = [];
  #deliver = (signal: Deno.Signal): void => void this.#held.push(signal);

  /** From now on, signals are kept for the plugin. */
  open(): void {
    for (const signal of FORWARDED.filter((signal) => !this.#listeners.has(signal))) {
      const listener = (): void => this.#deliver(signal);
      this.#listeners.set(signal, listener);
      Deno.addSignalListener(signal, listener);
    }
  }

  /** Hands over the signals that were kept, and each later one. */
  connect(deliver: (signal: Deno.Signal) => void): void {
    this.#deliver = deliver;
    for (const signal of this.#held.splice(0)) deliver(signal);
  }

  close(): void {
    for (const [signal, listener] of this.#listeners) Deno.removeSignalListener(signal, listener);
  }
}
