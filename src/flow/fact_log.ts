import type { CodeFact } from "../facts/code.ts";
import type { Dependency } from "../facts/fact.ts";
import type { Source } from "../facts/source.ts";
import { mergeTaints } from "./taint.ts";

export interface Entry {
  fact: CodeFact;
  dependency: Dependency | undefined;
  called: boolean;
}

/** The facts of one run of the engine, in the order that they were seen. */
export class FactLog {
  readonly #entries: (Entry | undefined)[] = [];
  readonly #sourceIds = new Map<Source, number>();

  get length(): number {
    return this.#entries.length;
  }

  add(entry: Entry): void {
    this.#entries.push(entry);
  }

  /** Drops what an earlier run of a task said about the places that a later run saw again. */
  supersede(earlier: [number, number], later: [number, number]): void {
    const seenAgain = new Set(this.#entries.slice(...later).map((entry) => this.#placeOf(entry)));
    for (let index = earlier[0]; index < earlier[1]; index++) {
      const entry = this.#entries[index];
      const isTainted = entry && "taints" in entry.fact && entry.fact.taints.length > 0;
      if (!isTainted && seenAgain.has(this.#placeOf(entry))) this.#entries[index] = undefined;
    }
  }

  /** One entry for each distinct fact, with the taints of all its repeats. */
  distinct(): Entry[] {
    const kept: Entry[] = [];
    const places = new Map<string, Entry | Map<string, Entry>>();
    for (const entry of this.#entries) {
      if (!entry) continue;
      const held = this.#enter(entry, places)?.fact;
      if (!held) kept.push(entry);
      else if ("taints" in held && "taints" in entry.fact) {
        held.taints = mergeTaints(held.taints, entry.fact.taints);
      }
    }
    return kept;
  }

  /** Gives the earlier entry that says the same, if any. Most places have only one to compare. */
  #enter(entry: Entry, places: Map<string, Entry | Map<string, Entry>>): Entry | undefined {
    const place = this.#placeOf(entry);
    let known = places.get(place);
    if (!known) return void places.set(place, entry);
    if (!(known instanceof Map)) places.set(place, known = new Map([[detailsOf(known), known]]));
    const details = detailsOf(entry);
    return known.get(details) ?? void known.set(details, entry);
  }

  #placeOf(entry: Entry | undefined): string {
    if (!entry) return "";
    const { kind, span: { source, start, end } } = entry.fact;
    if (!this.#sourceIds.has(source)) this.#sourceIds.set(source, this.#sourceIds.size);
    return `${kind}:${this.#sourceIds.get(source)}:${start}:${end}`;
  }
}

function detailsOf({ fact, called }: Entry): string {
  return `${called}:${JSON.stringify({ ...fact, span: undefined, taints: undefined })}`;
}
