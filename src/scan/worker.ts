// The only entry point of a worker. It loads no parser unless reading is all that it may do.
import process from "node:process";
import { holds, PERMISSIONS } from "../cli/permissions.ts";
import { PlugfenceError } from "../errors.ts";
import type { Reply, Request } from "./isolated.ts";

const port = self as unknown as {
  onmessage: (event: MessageEvent<Request>) => void;
  postMessage(reply: Reply): void;
};

// Parsers look up variables while they load, and need none of them.
process.env = {};
port.onmessage = async ({ data }) => port.postMessage(await answer(data));

async function answer({ task, args }: Request): Promise<Reply> {
  try {
    const held = PERMISSIONS.filter((name) => name !== "read" && holds(name));
    if (held.length > 0) throw new Error(`The worker must not hold ${held.join(", ")}`);
    const { TASKS } = await import("./tasks.ts");
    return { value: await Reflect.apply(TASKS[task], undefined, args) };
  } catch (error) {
    if (error instanceof PlugfenceError) {
      return { failure: error.message, exitCode: error.exitCode };
    }
    return { failure: error instanceof Error ? error.stack ?? error.message : String(error) };
  }
}
