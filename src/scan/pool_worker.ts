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
  /** `job` is absent if it was recalled. `unstarted` waited on a worker that had to be stopped. */
  onEnd(job: Job | undefined, ending: Ending, unstarted: Job[]): void;
  /** The worker never got ready, which says nothing about any plugin. */
  onBroken(error: Error): void;
}

/** How a worker starts. */
export interface WorkerSettings {
  /** The most memory for one job. */
  memoryBytes: number;
  /** The memory for new objects. With more, fewer of them are copied before they die. */
  youngBytes: number;
  /** Its module, if not the usual one. */
  entry?: URL;
}

/**
 * One thread of the pool. It is Node's kind of worker, because only that kind can run out of heap
 * without ending the process. It shares the permissions of its parent.
 */
export class PoolWorker {
  /** The job that runs, and those that wait behind it. */
  readonly #jobs: Job[] = [];
  /** Jobs that were handed to another worker. This one runs them too, but to no effect. */
  readonly #recalled = new Set<Job>();
  /** How long the job has run since it last found plugins, in seconds. */
  seconds = 0;
  /** False once it is of no further use. */
  isAlive = true;
  #isReady = false;
  #hasCache = false;
  readonly #worker: Worker;
  readonly #events: WorkerEvents;

  constructor(events: WorkerEvents, { memoryBytes, youngBytes, entry }: WorkerSettings) {
    this.#events = events;
    const resourceLimits = {
      maxOldGenerationSizeMb: Math.ceil(memoryBytes / 2 ** 20),
      maxYoungGenerationSizeMb: youngBytes / 2 ** 20,
    };
    this.#worker = new Worker(entry ?? WORKER_ENTRY, { env: {}, resourceLimits })
      .on("message", (message: Message) => this.#hear(message))
      .on("error", (error: Error) => this.#onDeath(error))
      .on("exit", () => this.#onDeath(new Error("the worker ended by itself")));
  }

  get load(): number {
    return this.#jobs.length;
  }

  /** Adds a job behind those that it has. */
  add(job: Job): void {
    this.#jobs.push(job);
    if (this.#isReady) this.#send(job);
  }

  /** Gives up the first job that waits, if any does. It is copied, since it may come back here. */
  recall(): Job | undefined {
    const job = this.#jobs.slice(1).find((waiting) => !this.#recalled.has(waiting));
    if (job) this.#recalled.add(job);
    return job && { ...job };
  }

  /** Counts time against the job. The time that the worker takes to start is not the job's. */
  tick(seconds: number): void {
    const [job] = this.#jobs;
    if (!job || !this.#isReady) return;
    this.seconds += seconds;
    if (this.seconds >= (job.timeoutSeconds ?? Infinity)) this.abort({ stopped: "timeout" });
  }

  /** Ends the thread, and its job with `ending`. */
  abort(ending: Ending): void {
    const [job] = this.#jobs;
    const wanted = this.close();
    if (job) this.#end(job, ending, wanted.filter((other) => other !== job));
  }

  /** Ends the thread, and gives the jobs that are left undone. */
  close(): Job[] {
    const wasAlive = this.isAlive;
    // Deno 1.41 reports the exit from inside `terminate`.
    this.isAlive = false;
    if (wasAlive) this.#worker.terminate();
    return this.#jobs.splice(0).filter((job) => !this.#recalled.has(job));
  }

  #end(job: Job, ending: Ending, unstarted: Job[]): void {
    this.seconds = 0;
    this.#events.onEnd(this.#recalled.delete(job) ? undefined : job, ending, unstarted);
  }

  #send(job: Job): void {
    const { task, args, timeoutSeconds, isTrusted } = job;
    const cache = this.#hasCache ? undefined : job.cache;
    this.#hasCache ||= cache !== undefined;
    this.#worker.postMessage({ task, args, timeoutSeconds, isTrusted, cache } satisfies Request);
  }

  #hear(message: Message): void {
    const [job] = this.#jobs;
    if ("ready" in message) {
      this.#isReady = true;
      for (const waiting of this.#jobs) this.#send(waiting);
    } else if (!job) {
      return;
    } else if ("news" in message) {
      if ("found" in message.news) this.seconds = 0;
      if (!this.#recalled.has(job)) job.onNews(message.news);
    } else if ("value" in message || message.exitCode !== undefined) {
      this.#jobs.shift();
      const ending = "value" in message
        ? message
        : { stopped: "refused" as const, message: message.failure };
      this.#end(job, ending, []);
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
