import { holds, PERMISSIONS } from "../cli/permissions.ts";
import { DeadlineError, setInterrupter } from "../deadline.ts";
import { describeCause, PlugfenceError } from "../errors.ts";
import { interruptAfter } from "./interrupter.ts";
import type { Message, Reply, Request } from "./messages.ts";

type Tasks = Record<string, (...args: never[]) => unknown>;

/** Makes the function that answers a worker's requests. It runs none unless it can only read. */
export function serve(
  tasks: Tasks | Promise<Tasks>,
  send: (message: Message) => void,
): (request: Request) => Promise<void> {
  let isConfined = false;
  const answer = async ({ task, args, timeoutSeconds }: Request): Promise<Reply> => {
    setInterrupter(timeoutSeconds === undefined ? undefined : interruptAfter(timeoutSeconds));
    try {
      return { value: await Reflect.apply((await tasks)[task], undefined, args) };
    } catch (error) {
      return describeFailure(error);
    }
  };
  return async (request) => {
    // A permission that is gone never comes back, so one look is enough.
    const held = isConfined ? [] : PERMISSIONS.filter((name) => name !== "read" && holds(name));
    isConfined = held.length === 0;
    if (isConfined) send(await answer(request));
    else send({ failure: `the worker must not hold ${held.join(", ")}` });
  };
}

function describeFailure(error: unknown): Reply {
  if (error instanceof DeadlineError) return { failure: "time is up", isLate: true };
  if (error instanceof PlugfenceError) return { failure: error.message, exitCode: error.exitCode };
  return { failure: describeCause(error), stack: error instanceof Error ? error.stack : undefined };
}
