// A loop's body runs once, and a function's call of itself is not entered. In hand-written code
// either runs again if the next round would be given something that matters.
import { credentialAt } from "../catalog/paths.ts";
import type { CodeFact } from "../facts/code.ts";
import { stemsOf } from "./crowding.ts";
import { type Arguments, inputsOf } from "./dialect.ts";
import { isSensitivePath } from "./effects/files.ts";
import type { Block, Range } from "./form.ts";
import { type Closure, type Frame, isHandWritten } from "./frame.ts";
import type { Cell } from "./heap.ts";
import { loopClock } from "./loop_clock.ts";
import type { Machine } from "./machine.ts";
import { sizeOf } from "./shape.ts";
import { isSecret, type Taint } from "./taint.ts";
import { isKnown } from "./text.ts";
import { carriedBy, join, noteLoss, type Value } from "./value.ts";

/** Further rounds for one loop or call. A value may need one for each variable that it passes. */
const MOST_ROUNDS = 3;
/** Nodes that one plugin may spend on further rounds. */
const FUEL = 300_000;
const SEARCHED_OBJECTS = 8;
const ADDRESS = /^(?:https?|wss?):\/\/[\w.-]+(?=[:/?]|$)/;

/** A loop that is running. */
interface Loop {
  readonly begunAt: number;
  readonly frame: Frame;
  /** What runs now is followed by a `break` or a `return`, so no round comes after it. */
  isEnding: boolean;
  /** What was put in a variable or field that the loop had read, and where. */
  readonly signs: Set<string>;
  /** What it sets before it reads it, with the value from before the loop. */
  readonly fresh: Map<Cell, Value>;
  /** What it reads before it sets it. */
  readonly carried: Set<Cell>;
}

/** A variable or a field. Without a cell, the items or unknown keys of an object. */
interface Place {
  cell: Cell | undefined;
  madeAt: number;
  readAt: number;
}

export class Repeats {
  /** Nothing inside a further round gets one of its own, or nested loops would multiply. */
  isRepeating = false;
  readonly #machine: Machine;
  readonly #open: Loop[] = [];
  #fuel = FUEL;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  get isInLoop(): boolean {
    return this.#open.length > 0;
  }

  runLoop(node: Block, round: () => void): void {
    if (this.isRepeating || !isHandWritten(this.#machine.frame.unit)) return round();
    const begunAt = ++loopClock.now;
    const loop: Loop = {
      begunAt,
      frame: this.#machine.frame,
      isEnding: false,
      signs: new Set(),
      fresh: new Map(),
      carried: new Set(),
    };
    const start = this.#machine.log.length;
    this.#open.push(loop);
    round();
    for (let [rounds, known] = [0, 0]; loop.signs.size > known; rounds++) {
      known = loop.signs.size;
      if (!this.#repeat(start, rounds, sizeOf(node), () => afresh(loop.fresh, round))) break;
    }
    this.#open.pop();
  }

  /** Runs a block that ends by leaving the innermost loop of its function, if there is one. */
  runEnding(block: () => void): void {
    const loop = this.#open.at(-1);
    if (loop?.frame !== this.#machine.frame || loop.isEnding) return block();
    loop.isEnding = true;
    block();
    loop.isEnding = false;
  }

  /** Hears of a value that is used whole, which reads whatever is added to it later. */
  noteUse({ objects }: Value): void {
    if (this.isInLoop) { for (const object of objects) object.usedAt = loopClock.now; }
  }

  /** Hears of a write. It matters to the loops that have read the place, and did not make it. */
  noteWrite({ cell, madeAt, readAt }: Place, before: Value, value: Value, at: Range): void {
    if (!isHandWritten(this.#machine.frame.unit)) return;
    let news: string[] | undefined;
    for (let depth = this.#open.length - 1; depth >= 0; depth--) {
      const { begunAt, fresh, carried, signs, isEnding } = this.#open[depth];
      if (begunAt <= madeAt) break;
      if (cell && !carried.has(cell)) {
        if (fresh.has(cell)) continue;
        if (readAt < begunAt) fresh.set(cell, before);
        else carried.add(cell);
      }
      if (readAt < begunAt || isEnding) continue;
      news ??= this.#newsIn([value], () => this.#signsOf([before]));
      for (const sign of news) signs.add(`${at.start} ${sign}`);
    }
  }

  /**
   * Makes those of a function's calls of itself that bring more than its `first` call did, which
   * was logged from `start` on.
   */
  recurse(closure: Closure, start: number, first: Arguments, run: (call: Arguments) => void): void {
    if (this.isRepeating) return;
    const known = this.#signsOf(inputsOf(first));
    for (let rounds = 0; closure.recursions!.length > 0; rounds++) {
      for (const call of closure.recursions!.splice(0)) {
        const news = this.#newsIn(inputsOf(call), () => known);
        if (news.length === 0) continue;
        known.push(...news);
        if (!this.#repeat(start, rounds, closure.usage.size, () => run(call))) return;
      }
    }
  }

  /** Runs a further round, if there is room for it. */
  #repeat(start: number, rounds: number, size: number, round: () => void): boolean {
    const { log } = this.#machine;
    const end = log.length;
    if (rounds === MOST_ROUNDS || (this.#fuel -= size + end - start) < 0) {
      noteLoss("a value goes round a loop, or through a recursion, too often to follow");
      return false;
    }
    this.isRepeating = true;
    round();
    this.isRepeating = false;
    log.dropRepeats(start, end, pointsOf);
    return true;
  }

  #newsIn(values: readonly Value[], earlier: () => readonly string[]): string[] {
    const signs = this.#signsOf(values);
    const known = signs.length === 0 ? signs : earlier();
    return signs.filter((sign) => !known.some((other) => isAlike(sign, other)));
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

/**
 * Runs a round without what the last one left in `cells`. Every branch seems optional, so that would
 * outlive an `if` and an `else` that both replace it.
 */
function afresh(cells: ReadonlyMap<Cell, Value>, round: () => void): void {
  const left = [...cells.keys()].map((cell): [Cell, Value] => [cell, cell.value]);
  for (const [cell, value] of cells) cell.value = value;
  round();
  for (const [cell, value] of left) cell.value = join(value, cell.value);
}

/** An address that a loop trims or builds up is no new host. */
function isAlike(left: string, right: string): boolean {
  return left === right ||
    (left.includes("://") && right.includes("://") &&
      (left.startsWith(right) || right.startsWith(left)));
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
  if (fact.kind === "launch" && isKnown(fact.program)) points.push(`${place} ${fact.program}`);
  if (fact.kind === "file-access" && isSensitivePath(fact.path)) {
    points.push(`${place} ${fact.path}`);
  }
  for (const taint of "taints" in fact ? fact.taints : []) {
    const isRun = fact.kind === "evaluation" && mayBeCode(taint);
    if (isRun || isSecret(taint)) points.push(`${place} ${sortOf(taint)}`);
  }
  return points;
}
