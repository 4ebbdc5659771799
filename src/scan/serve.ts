import { joinCache } from "../cache/cache.ts";
import { assertConfined } from "../cli/permissions.ts";
import { DeadlineError, setInterrupter } from "../deadline.ts";
import { describeCause, PlugfenceError } from "../errors.ts";
import { interruptAfter, wasCutOff } from "./interrupter.ts";
import type { Message, Reply, Request } from "./messages.ts";

const WATCH_MILLISECONDS = 200;

type Tasks = Record<string, (...args: never[]) => unknown>;

/** Makes the function that answers a worker's requests. */
export function serve(
  tasks: Tasks | Promise<Tasks>,
  send: (message: Message) => void,
): (request: Request) => Promise<void> {
  let isConfined = false;
  return async ({ task, args, timeoutSeconds, isTrusted, cache }) => {
    const watch = setInterval(() => {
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
      send(describeFailure(error));
    } finally {
      clearInterval(watch);
    }
  };
}

function describeFailure(error: unknown): Reply {
  if (error instanceof DeadlineError) return { failure: "time is up", exceeded: "timeout" };
  if (error instanceof PlugfenceError) return { failure: error.message, exitCode: error.exitCode };
  return { failure: describeCause(error), stack: error instanceof Error ? error.stack : undefined };
}
