import { PlugfenceError } from "../errors.ts";
import type { TASKS } from "./tasks.ts";

type Tasks = typeof TASKS;
export type TaskName = keyof Tasks;
export type Outcome<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

export interface Request {
  task: TaskName;
  args: unknown[];
}

/** A failure with an exit code is one that we foresaw. */
export type Reply = { value: unknown } | { failure: string; exitCode?: number };

/** A bundle keeps the worker's entry beside this module's chunk. */
const ENTRY = import.meta.url.endsWith(".ts") ? "./worker.ts" : "./worker.js";

/**
 * Every build needs `--unstable-worker-options` for this. A worker cannot just revoke the rest:
 * on Deno 1.41 and 2.9 alike it would share its parent's permissions, and revoke those too.
 */
const OPTIONS: WorkerOptions = { type: "module", deno: { permissions: { read: "inherit" } } };

/** A worker that can only read, for parsing on behalf of a command that may write or launch. */
export class IsolatedWorker {
  readonly #worker = new Worker(new URL(ENTRY, import.meta.url), OPTIONS);

  /** Runs one task. Wait for it before you start the next. */
  run<Name extends TaskName>(task: Name, ...args: Parameters<Tasks[Name]>): Promise<Outcome<Name>> {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
        if ("value" in reply) resolve(reply.value as Outcome<Name>);
        else if (reply.exitCode === undefined) reject(new Error(reply.failure));
        else reject(new PlugfenceError(reply.failure, reply.exitCode));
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
