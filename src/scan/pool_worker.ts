import { Worker } from "node:worker_threads";
import { type Message, type News, type Request, WORKER_ENTRY } from "./messages.ts";

/** How a job ended: with a value, refused for a reason that we foresaw, or cut short. */
export type Ending =
  | { value: unknown }
  | { stopped: "refused" | "crash"; message: string }
  | { stopped: "timeout" | "memory" };

/** One task for the pool. It may be started afresh, so it must be ready to hear its news twice. */
export interface Job extends Request {
  onNews(news: News): void;
  onEnd(ending: Ending): void;
}

export interface WorkerEvents {
  onEnd(job: Job, ending: Ending): void;
  /** The worker never got ready, which says nothing about any plugin. */
  onBroken(error: Error): void;
}

/** Half of what V8 would take for new objects, in each worker. */
const YOUNG_MEGABYTES = 48;

/**
 * One thread of the pool. It is Node's kind of worker, because only that kind can run out of heap
 * without ending the process. It shares the permissions of its parent.
 */
export class PoolWorker {
  job: Job | undefined;
  /** How long the job has run since it last found plugins, in seconds. */
  seconds = 0;
  /** False once it is of no further use. */
  isAlive = true;
  #isReady = false;
  #hasCache = false;
  readonly #worker: Worker;
  readonly #events: WorkerEvents;

  constructor(events: WorkerEvents, memoryBytes: number, entry: URL = WORKER_ENTRY) {
    this.#events = events;
    const resourceLimits = {
      maxOldGenerationSizeMb: Math.ceil(memoryBytes / 2 ** 20),
      maxYoungGenerationSizeMb: YOUNG_MEGABYTES,
    };
    this.#worker = new Worker(entry, { env: {}, resourceLimits })
      .on("message", (message: Message) => this.#hear(message))
      .on("error", (error: Error) => this.#onDeath(error))
      .on("exit", () => this.#onDeath(new Error("the worker ended by itself")));
  }

  start(job: Job): void {
    this.job = job;
    this.seconds = 0;
    if (this.#isReady) this.#send(job);
  }

  /** Counts time against the job. The time that the worker takes to start is not the job's. */
  tick(seconds: number): void {
    if (!this.job || !this.#isReady) return;
    this.seconds += seconds;
    if (this.seconds >= (this.job.timeoutSeconds ?? Infinity)) this.abort({ stopped: "timeout" });
  }

  /** Ends the thread, and its job with `ending`. */
  abort(ending: Ending): void {
    const { job } = this;
    this.close();
    if (job) this.#events.onEnd(job, ending);
  }

  /** Ends the thread, and drops its job. */
  close(): void {
    this.job = undefined;
    if (!this.isAlive) return;
    this.isAlive = false;
    this.#worker.terminate();
  }

  #send(job: Job): void {
    const { task, args, timeoutSeconds, isTrusted } = job;
    const cache = this.#hasCache ? undefined : job.cache;
    this.#hasCache ||= cache !== undefined;
    this.#worker.postMessage({ task, args, timeoutSeconds, isTrusted, cache } satisfies Request);
  }

  #hear(message: Message): void {
    const { job } = this;
    if ("ready" in message) {
      this.#isReady = true;
      if (job) this.#send(job);
    } else if (!job) {
      return;
    } else if ("news" in message) {
      if ("found" in message.news) this.seconds = 0;
      job.onNews(message.news);
    } else if ("value" in message || message.exitCode !== undefined) {
      this.job = undefined;
      const ending = "value" in message
        ? message
        : { stopped: "refused" as const, message: message.failure };
      this.#events.onEnd(job, ending);
    } else if (message.exceeded) {
      this.abort({ stopped: message.exceeded });
    } else {
      // What a crash left behind in a parser must not touch the next plugin.
      this.abort({ stopped: "crash", message: message.failure });
    }
  }

  #onDeath(error: Error & { code?: string }): void {
    if (!this.isAlive) return;
    if (error.code === "ERR_WORKER_OUT_OF_MEMORY") return this.abort({ stopped: "memory" });
    if (this.#isReady) return this.abort({ stopped: "crash", message: error.message });
    this.close();
    this.#events.onBroken(error);
  }
}
