import type { Span } from "../facts/source.ts";
import type { Frame } from "./frame.ts";
import { firstTaint, type Origin, type OriginKind, originOf, type Taint } from "./taint.ts";
import { type Value, withTaints } from "./value.ts";

/** Past this many steps a trace keeps only its sink. */
const MAX_STEPS = 48;

/** Starts taints and writes down the way that they take. */
export class Tracker {
  #clock = 0;
  readonly #origins = new Map<string, Origin>();

  tick(): number {
    return ++this.#clock;
  }

  start(
    kind: OriginKind,
    name: string,
    span: Span,
    note: string,
    library: string | undefined,
  ): Taint {
    const key = `${kind}:${span.source.file}:${span.start}:${name}`;
    let origin = this.#origins.get(key);
    if (!origin) {
      this.#origins.set(key, origin = originOf(this.#origins.size, kind, name, library));
    }
    return firstTaint(origin, { span, note }, this.tick());
  }

  /** Adds a step to each taint of a value. */
  pass(value: Value, frame: Frame, span: Span, note: string, encodes = false): Value {
    if (value.taints.length === 0) return value;
    const taints = value.taints.map((taint) => {
      const isRepeat = taint.step.span.source === span.source &&
        span.start <= taint.step.span.start && taint.step.span.end <= span.end;
      const isWorthAStep = taint.length < MAX_STEPS && (encodes || !isRepeat);
      const last = isWorthAStep ? this.arrive(taint, frame, span, note) : taint;
      return encodes ? { ...last, encoded: true } : last;
    });
    return withTaints(value, taints);
  }

  /** Adds a step, after one for each call that was entered since the last. */
  arrive(taint: Taint, frame: Frame, span: Span, note: string): Taint {
    if (frame.time <= taint.time) return this.#append(taint, span, note);
    const entered: Frame[] = [];
    for (let at: Frame | undefined = frame; at && at.time > taint.time; at = at.caller) {
      entered.push(at);
    }
    let last = taint;
    for (const { call } of entered.reverse()) {
      if (call) last = this.#append(last, call.span, `passed into ${call.name || "a function"}`);
    }
    return this.#append(last, span, note);
  }

  #append(previous: Taint, span: Span, note: string): Taint {
    const { origin, length, encoded, partial, rewritten } = previous;
    const [step, time] = [{ span, note }, this.tick()];
    return { origin, step, previous, time, length: length + 1, encoded, partial, rewritten };
  }
}
