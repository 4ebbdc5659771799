import { PlugfenceError } from "../errors.ts";
import {
  type Arguments,
  type Message,
  type Outcome,
  type Request,
  type TaskName,
  WORKER_ENTRY,
} from "./messages.ts";

/**
 * Every build needs `--unstable-worker-options` for this. A worker cannot just revoke the rest:
 * on Deno 1.41 and 2.9 alike it would share its parent's permissions, and revoke those too.
 */
const OPTIONS: WorkerOptions = {
  type: "module",
  name: "isolated",
  deno: { permissions: { read: "inherit" } },
};

/** A worker that can only read, for parsing on behalf of a command that may write or launch. */
export class IsolatedWorker {
  readonly #worker = new Worker(WORKER_ENTRY, OPTIONS);

  /** Runs one task. Wait for it before you start the next. */
  run<Name extends TaskName>(task: Name, ...args: Arguments<Name>): Promise<Outcome<Name>> {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }: MessageEvent<Message>) => {
        if ("value" in data) resolve(data.value as Outcome<Name>);
        if (!("failure" in data)) return;
        const { failure, exitCode, stack = failure } = data;
        reject(exitCode === undefined ? new Error(stack) : new PlugfenceError(failure, exitCode));
      };
      this.#worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(`The worker stopped: ${event.message}`));
      };
      this.#worker.postMessage({ task, args } satisfies Request);
    });
  }

  close(): void {
    this.#worker.terminate();
  }
}

/** Lends a worker to `work`, and ends it afterwards. */
export async function withIsolatedWorker<Result>(
  work: (worker: IsolatedWorker) => Promise<Result>,
): Promise<Result> {
  const worker = new IsolatedWorker();
  try {
    return await work(worker);
  } finally {
    worker.close();
  }
}
