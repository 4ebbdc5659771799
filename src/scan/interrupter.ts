import { Script } from "node:vm";
import { DeadlineError, type Interrupter } from "../deadline.ts";

const SLOT = "plugfenceWork";
const CALL = new Script(`${SLOT}()`);

/**
 * Whether work was ended without even an exception, as Deno 2.9 does to a worker whose heap is
 * full. It tells no one, and lets the worker idle on. Ask only from the event loop.
 */
export function wasCutOff(): boolean {
  return Reflect.get(globalThis, SLOT) !== undefined;
}

/** Breaks into work that goes on for more than `seconds` from now. */
export function interruptAfter(seconds: number): Interrupter {
  const deadline = performance.now() + seconds * 1000;
  return (work) => {
    const timeout = Math.ceil(deadline - performance.now());
    if (timeout <= 0) throw new DeadlineError();
    Reflect.set(globalThis, SLOT, work);
    try {
      return CALL.runInThisContext({ timeout, displayErrors: false });
    } catch (error) {
      const isLate = (error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
      throw isLate ? new DeadlineError() : error;
    } finally {
      Reflect.set(globalThis, SLOT, undefined);
    }
  };
}
