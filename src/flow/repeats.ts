// A loop's body runs once, and a function's call of itself is not entered. In hand-written code
// either runs again if the next round would be given something that matters.
import { credentialAt } from "../catalog/paths.ts";
import type { CodeFact } from "../facts/code.ts";
import { stemsOf } from "./crowding.ts";
import { type Arguments, inputsOf } from "./dialect.ts";
import type { Range } from "./form.ts";
import { isHandWritten } from "./frame.ts";
import { loopClock } from "./loop_clock.ts";
import type { Machine } from "./machine.ts";
import { isSecret, type Taint } from "./taint.ts";
import { carriedBy, noteLoss, type Value } from "./value.ts";

/** Further rounds for one loop or call. A value may need one for each variable that it passes. */
const MOST_ROUNDS = 3;
/** Further rounds in one plugin. */
const MOST_IN_ALL = 2000;
const SEARCHED_OBJECTS = 8;
const ADDRESS = /^(?:https?|wss?):\/\/[\w.-]+(?=[:/?]|$)/;

/** A loop that is running. */
interface Loop {
  readonly begunAt: number;
  /** What was put in a variable or field after the loop had read it, and where. */
  readonly signs: Set<string>;
}

export class Repeats {
  readonly #machine: Machine;
  readonly #open: Loop[] = [];
  #isRepeating = false;
  #roundsLeft = MOST_IN_ALL;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** Nothing inside a further round gets one of its own, or nested loops would multiply. */
  get #mayRepeat(): boolean {
    return !this.#isRepeating && isHandWritten(this.#machine.frame.unit);
  }

  runLoop(round: () => void): void {
    if (!this.#mayRepeat) return round();
    const loop: Loop = { begunAt: ++loopClock.now, signs: new Set() };
    const start = this.#machine.log.length;
    this.#open.push(loop);
    round();
    this.#repeat(start, loop.signs, 0, round);
    this.#open.pop();
  }

  /** Hears of a value that is used whole, which reads whatever is added to it later. */
  noteUse({ objects }: Value): void {
    if (this.#open.length === 0) return;
    for (const object of objects) object.usedAt = loopClock.now;
  }

  /** Hears of a write. It matters to the loops that have read the place, and did not make it. */
  noteWrite(madeAt: number, readAt: number, before: Value, value: Value, at: Range): void {
    if (this.#open.length === 0 || readAt <= madeAt) return;
    if (!isHandWritten(this.#machine.frame.unit)) return;
    const signs = this.#signsOf([value]);
    if (signs.length === 0) return;
    const known = this.#signsOf([before]);
    for (const loop of this.#open) {
      if (loop.begunAt <= madeAt || loop.begunAt > readAt) continue;
      for (const sign of signs) if (!known.includes(sign)) loop.signs.add(`${at.start} ${sign}`);
    }
  }

  /**
   * Makes those of a function's calls of itself that bring more than its `first` call did, which
   * was logged from `start` on. `run` may add to `pending`.
   */
  recurse(
    start: number,
    first: Arguments,
    pending: Arguments[],
    run: (call: Arguments) => void,
  ): void {
    if (!this.#mayRepeat) return;
    const signs = new Set(this.#signsOf(inputsOf(first)));
    const chosen: Arguments[] = [];
    const choose = (): void => {
      for (const call of pending.splice(0)) {
        const known = signs.size;
        for (const sign of this.#signsOf(inputsOf(call))) signs.add(sign);
        if (signs.size > known) chosen.push(call);
      }
    };
    const known = signs.size;
    choose();
    this.#repeat(start, signs, known, () => {
      for (const call of chosen.splice(0)) run(call);
      choose();
    });
  }

  /** Runs `round` for as long as `signs` grows. */
  #repeat(start: number, signs: ReadonlySet<string>, known: number, round: () => void): void {
    const { log } = this.#machine;
    for (let rounds = 0; signs.size > known; rounds++) {
      if (rounds === MOST_ROUNDS || this.#roundsLeft-- <= 0) {
        return noteLoss("a value goes round a loop, or through a recursion, too often to follow");
      }
      known = signs.size;
      const end = log.length;
      this.#isRepeating = true;
      round();
      this.#isRepeating = false;
      log.dropRepeats(start, end, pointsOf);
    }
  }

  /** What matters in some values: secrets, code from outside, known APIs and hosts. */
  #signsOf(values: readonly Value[]): string[] {
    const signs: string[] = [];
    for (const value of values) {
      for (const taint of carriedBy(value, SEARCHED_OBJECTS)) {
        if (isSecret(taint) || mayBeCode(taint)) signs.push(sortOf(taint));
      }
      for (const name of value.names) {
        if (stemsOf(this.#machine.frame.unit.dialect).has(name)) signs.push(name);
      }
      for (const content of value.texts) signs.push(...ADDRESS.exec(content) ?? []);
    }
    return signs;
  }
}

/** Without the path or address, which may grow with each round. */
function sortOf({ origin: { kind, name } }: Taint): string {
  if (kind === "credential") return credentialAt(name)?.label ?? name;
  return kind === "variable" ? name : kind;
}

function mayBeCode({ origin: { kind } }: Taint): boolean {
  return kind === "response" || kind === "decoded";
}

/**
 * What a fact must add if a further round is to keep it. A link to the next page or a redirect adds
 * nothing, or each would make a known host unknown.
 */
function pointsOf(fact: CodeFact): string[] {
  const { source, start } = fact.span.source.inFile(fact.span.start, fact.span.end);
  const place = `${fact.kind} ${source.file}:${start}`;
  const points = [place];
  if (fact.kind === "request" && fact.host) points.push(`${place} ${fact.host}`);
  for (const taint of "taints" in fact ? fact.taints : []) {
    const isRun = fact.kind === "evaluation" && mayBeCode(taint);
    if (isRun || isSecret(taint)) points.push(`${place} ${sortOf(taint)}`);
  }
  return points;
}
