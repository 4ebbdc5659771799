import type { Identity } from "../plugin/identity.ts";
import type { PluginRef } from "../plugin/plugin.ts";
import type { POOL_TASKS } from "./pool_tasks.ts";
import type { TASKS } from "./tasks.ts";

type Tasks = typeof TASKS;
export type TaskName = keyof Tasks;
export type Arguments<Name extends TaskName> = Parameters<Tasks[Name]>;
export type Outcome<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

export interface Request {
  task: TaskName | keyof typeof POOL_TASKS;
  args: unknown[];
  /** Unless this is set, the worker refuses the task if it may do more than read. */
  isTrusted?: boolean;
  /** The worker stops the task by itself after this long. */
  timeoutSeconds?: number;
  /** The memory of the sweep's cache. The worker uses it from this task on. */
  cache?: SharedArrayBuffer;
}

/** The plugins of a target, from a position on. */
export interface Batch {
  from: number;
  found: PluginRef[];
}

/** What a task tells while it runs: more plugins, or which one it scans. */
export type News = Batch | { identity: Identity };

/** A failure with an exit code is one that we foresaw. */
interface Failure {
  failure: string;
  stack?: string;
  exitCode?: number;
  exceeded?: "timeout" | "memory";
}

export type Reply = { value: unknown } | Failure;

/** All that a worker sends. It is `ready` once, when its code is loaded. */
export type Message = Reply | { news: News } | { ready: true };

/** A bundle keeps the worker's entry beside this module's chunk. */
export const WORKER_ENTRY: URL = new URL(
  import.meta.url.endsWith(".ts") ? "./worker.ts" : "./worker.js",
  import.meta.url,
);
