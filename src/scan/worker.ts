// The only entry point of a worker: an isolated one, or one of the pool.
import process from "node:process";
import { parentPort } from "node:worker_threads";
import type { Message, Request } from "./messages.ts";
import { serve } from "./serve.ts";

const scope = globalThis as unknown as {
  name?: string;
  onmessage: (event: MessageEvent<Request>) => void;
  postMessage(message: Message): void;
};

// Parsers look up variables while they load, and need none of them.
process.env = {};

if (scope.name === "isolated") {
  const tasks = import("./tasks.ts").then(({ TASKS }) => TASKS);
  const answer = serve(tasks, (message) => scope.postMessage(message));
  scope.onmessage = ({ data }) => answer(data);
} else {
  import("./pool_tasks.ts").then(({ POOL_TASKS }) => {
    const send = (message: Message): void => parentPort!.postMessage(message);
    const answer = serve(POOL_TASKS, send);
    // Deno 1.41 sets a worker up with a message of its own, which may come as late as this.
    parentPort!.on("message", (request: Request) => request.task && answer(request));
    send({ ready: true });
  });
}
