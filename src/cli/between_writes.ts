import { setImmediate } from "node:timers";
import { printNote } from "./output.ts";

/** The codes are those that a shell gives for a process that the signal ended. */
const EXIT_CODES = new Map<Deno.Signal, number>([["SIGINT", 130]]);
if (Deno.build.os !== "windows") EXIT_CODES.set("SIGTERM", 143);

/**
 * Runs `work` so that Ctrl-C never cuts a write in two. A write is synchronous, and a listener
 * runs only while the program waits: for a lock, or in {@link heedSignals}.
 */
export async function stoppingBetweenWrites<Result>(
  { advice, exitCode }: { advice: string; exitCode?: number },
  work: () => Promise<Result>,
): Promise<Result> {
  const listeners = [...EXIT_CODES].map(([signal, usualCode]) => {
    const stop = (): void => {
      printNote(`Interrupted. ${advice}`);
      Deno.exit(exitCode ?? usualCode);
    };
    Deno.addSignalListener(signal, stop);
    return { signal, stop };
  });
  try {
    return await work();
  } finally {
    for (const { signal, stop } of listeners) Deno.removeSignalListener(signal, stop);
  }
}

/** Lets a signal that has arrived take effect. */
export function heedSignals(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
