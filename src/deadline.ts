// Deno 2.9 lets a terminated worker run on until its code returns, which an endless loop never
// does. Only `node:vm` can break into running code, so a scan's long stretches go through it.
import { IS_COMPAT } from "./version.ts";

/** Deno 1.41 ignores the timeout of `node:vm`. There, only ending its worker stops a scan. */
export const CAN_INTERRUPT: boolean = !IS_COMPAT;

/** Runs `work`, and throws a `DeadlineError` out of it once time is up. */
export type Interrupter = <Result>(work: () => Result) => Result;

/** Work was cut off, and skipped its `finally` blocks. Nothing that it touched can be trusted. */
export class DeadlineError extends Error {
  override name = "DeadlineError";
}

let interrupter: Interrupter | undefined;

/** Sets the deadline of this thread's work. */
export function setInterrupter(next: Interrupter | undefined): void {
  interrupter = next;
}

/** Runs a stretch of work on scanned text. It is covered up to its first `await`. */
export function interruptible<Result>(work: () => Result): Result {
  const outer = interrupter;
  if (!outer) return work();
  interrupter = undefined;
  try {
    return outer(work);
  } finally {
    interrupter = outer;
  }
}
