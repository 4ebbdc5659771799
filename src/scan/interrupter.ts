import { Script } from "node:vm";
import { DeadlineError, type Interrupter } from "../deadline.ts";

const SLOT = "plugfenceWork";
const CALL = new Script(`${SLOT}()`);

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
