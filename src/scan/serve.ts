import { joinCache } from "../cache/cache.ts";
import { assertConfined } from "../cli/permissions.ts";
import { DeadlineError, setInterrupter } from "../deadline.ts";
import { describeCause, PlugfenceError } from "../errors.ts";
import { interruptAfter, wasCutOff } from "./interrupter.ts";
import type { Message, Reply, Request } from "./messages.ts";

const WATCH_MILLISECONDS = 200;

type Tasks = Record<string, (...args: never[]) => unknown>;

/** Makes the function that answers a worker's requests, one after another. */
export function serve(
  tasks: Tasks | Promise<Tasks>,
  send: (message: Message) => void,
): (request: Request) => void {
  let isConfined = false;
  let isSpent = false;
  let watch: ReturnType<typeof setInterval> | undefined;
  let last = Promise.resolve();

  async function answer({ task, args, timeoutSeconds, isTrusted, cache }: Request): Promise<void> {
    // The pool is about to end this worker, and gives what waits here to another.
    if (isSpent) return;
    watch ??= setInterval(() => {
      if (wasCutOff()) send({ failure: "the heap is full", exceeded: "memory" });
    }, WATCH_MILLISECONDS);
    try {
      // A permission that is gone never comes back, so one look is enough.
      if (!isTrusted && !isConfined) assertConfined();
      isConfined ||= !isTrusted;
      if (cache) joinCache(cache);
      setInterrupter(timeoutSeconds === undefined ? undefined : interruptAfter(timeoutSeconds));
      send({ value: await Reflect.apply((await tasks)[task], undefined, args) });
    } catch (error) {
      isSpent = timeoutSeconds !== undefined && !(error instanceof PlugfenceError);
      send(describeFailure(error));
    }
  }

  return (request) => void (last = last.then(() => answer(request)));
}

function describeFailure(error: unknown): Reply {
  if (error instanceof DeadlineError) return { failure: "time is up", exceeded: "timeout" };
  if (error instanceof PlugfenceError) return { failure: error.message, exitCode: error.exitCode };
  return { failure: describeCause(error), stack: error instanceof Error ? error.stack : undefined };
}
