import { isPower } from "../catalog/shared/powers.ts";
import type { Span } from "../facts/source.ts";
import type { Range } from "./form.ts";
import { isHandWritten } from "./frame.ts";
import type { Machine } from "./machine.ts";
import type { Value } from "./value.ts";

/**
 * A language has more ways to move a value than the engine follows. So if hand-written code hands
 * on a powerful API, and no call of that API is ever seen, its use must be reported as unknown.
 */
export class HandedApis {
  readonly #machine: Machine;
  readonly #handed = new Map<string, Span>();
  readonly #called = new Set<string>();

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** Hears of a value that is passed, stored, returned or thrown. */
  noteHanded({ names }: Value, at: Range): void {
    if (names.length === 0) return;
    const { unit } = this.#machine.frame;
    if (!isHandWritten(unit) || unit.source.traits.inProse) return;
    for (const name of names) {
      if (!isPower(name) || this.#handed.has(name) || !unit.dialect.models.has(name)) continue;
      this.#handed.set(name, this.#machine.spanOf(at));
    }
  }

  noteCalled(name: string): void {
    if (isPower(name)) this.#called.add(name);
  }

  reportUnseen(): void {
    for (const [name, span] of this.#handed) {
      if (this.#called.has(name)) continue;
      this.#machine.host.out.gap(span, `hands on ${name}, and no call of it is seen`, "partial");
    }
  }
}
