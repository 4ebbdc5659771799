import type { CodeFact } from "../facts/code.ts";
import type { Dependency } from "../facts/fact.ts";
import type { Source } from "../facts/source.ts";
import { appendTo } from "../multimap.ts";
import { mergeTaints } from "./taint.ts";

export interface Entry {
  fact: CodeFact;
  dependency: Dependency | undefined;
  called: boolean;
}

/** What was seen at one place: the facts of one kind with one span. */
interface Place {
  first: Entry;
  /** By their details, once there is more than one to compare. */
  all: Map<string, Entry> | undefined;
}

/** The places of some entries. */
class Places {
  readonly #byStart = new Map<Source, Map<number, Place[]>>();

  find({ fact: { kind, span } }: Entry): Place | undefined {
    return this.#byStart.get(span.source)?.get(span.start)
      ?.find(({ first: { fact } }) => fact.kind === kind && fact.span.end === span.end);
  }

  add(first: Entry): void {
    const { source, start } = first.fact.span;
    let starts = this.#byStart.get(source);
    if (!starts) this.#byStart.set(source, starts = new Map());
    appendTo(starts, start, { first, all: undefined });
  }
}

/** The facts of one run of the engine, in the order that they were seen. */
export class FactLog {
  readonly #entries: (Entry | undefined)[] = [];

  get length(): number {
    return this.#entries.length;
  }

  add(entry: Entry): void {
    this.#entries.push(entry);
  }

  /** Drops what an earlier run of a task said about the places that a later run saw again. */
  supersede(earlier: [number, number], later: [number, number]): void {
    const seenAgain = new Places();
    for (const entry of this.#entries.slice(...later)) {
      if (entry && !seenAgain.find(entry)) seenAgain.add(entry);
    }
    for (let index = earlier[0]; index < earlier[1]; index++) {
      const entry = this.#entries[index];
      if (!entry || ("taints" in entry.fact && entry.fact.taints.length > 0)) continue;
      if (seenAgain.find(entry)) this.#entries[index] = undefined;
    }
  }

  /** Drops each entry from `end` on that makes no point which those from `start` to it lack. */
  dropRepeats(start: number, end: number, pointsOf: (fact: CodeFact) => string[]): void {
    if (end === this.length) return;
    const earlier = this.#entries.slice(start, end);
    const made = new Set(earlier.flatMap((entry) => entry ? pointsOf(entry.fact) : []));
    for (let index = end; index < this.length; index++) {
      const fact = this.#entries[index]?.fact;
      if (fact && pointsOf(fact).every((point) => made.has(point))) {
        this.#entries[index] = undefined;
      }
    }
  }

  /** One entry for each distinct fact, with the taints of all its repeats. */
  distinct(): Entry[] {
    const kept: Entry[] = [];
    const places = new Places();
    for (const entry of this.#entries) {
      if (!entry) continue;
      const place = places.find(entry);
      const held = place ? enter(entry, place)?.fact : places.add(entry);
      if (!held) kept.push(entry);
      else if ("taints" in held && "taints" in entry.fact) {
        held.taints = mergeTaints(held.taints, entry.fact.taints);
      }
    }
    return kept;
  }
}

/** Gives the earlier entry of the place that says the same, if any. */
function enter(entry: Entry, place: Place): Entry | undefined {
  const all = place.all ??= new Map([[detailsOf(place.first), place.first]]);
  const details = detailsOf(entry);
  return all.get(details) ?? void all.set(details, entry);
}

function detailsOf({ fact, called }: Entry): string {
  return `${called}:${JSON.stringify({ ...fact, span: undefined, taints: undefined })}`;
}
