import { IS_COMPAT } from "../version.ts";
import {
  type Ending,
  type Job,
  PoolWorker,
  type WorkerEvents,
  type WorkerSettings,
} from "./pool_worker.ts";

/** Gives the pool its jobs, one whenever a worker has room. */
interface JobSource {
  nextJob(): Job | undefined;
  /** No worker can be started. */
  onBroken(error: Error): void;
}

interface PoolSettings extends Omit<WorkerSettings, "youngBytes"> {
  /** The most workers. */
  size: number;
}

/** What V8 would take. Several workers get half each, which costs a sweep no measurable time. */
const YOUNG_BYTES = 96 * 2 ** 20;
/** A worker with no job in hand sleeps after each one, and waking it costs as much as a small scan. */
const MOST_LOAD = 4;
const SLOW_SECONDS = 0.1;
const TICK_MILLISECONDS = 50;
/** Deno 1.41 ignores a worker's limit on heap, so there the pool watches the whole process. */
const WATCHES_MEMORY = IS_COMPAT;
/** That runtime kills a terminated worker after two seconds, and only then frees its memory. */
const RELEASE_SECONDS = 2.5;
/** What each worker beyond the first may hold before a job is suspected. */
const BYTES_A_WORKER = 256 * 2 ** 20;

/** Runs jobs on workers that start as they are needed, and replaces those that it has to stop. */
export class WorkerPool {
  readonly #settings: PoolSettings;
  readonly #source: JobSource;
  /** The one that was busy last comes last, and is used first: it may still hold an archive. */
  #workers: PoolWorker[] = [];
  /** Jobs that ran together when memory ran out. Each runs again alone, to find the cause. */
  readonly #suspects: Job[] = [];
  /** Jobs that waited on a worker which had to be stopped. */
  readonly #unstarted: Job[] = [];
  #isProbing = false;
  #pauseSeconds = 0;
  #restingBytes = 0;
  #lastTick = performance.now();
  #isClosed = false;
  readonly #timer = setInterval(() => this.#tick(), TICK_MILLISECONDS);

  constructor(settings: PoolSettings, source: JobSource) {
    this.#settings = settings;
    this.#source = source;
  }

  /** Hands out jobs until the room or the jobs run out. */
  fill(): void {
    if (this.#isClosed || this.#pauseSeconds > 0) return;
    this.#workers = this.#workers.filter(({ isAlive }) => isAlive);
    while (!this.#isProbing) {
      const least = Math.min(...this.#workers.map(({ load }) => load));
      const mayGrow = least > 0 && this.#workers.length < this.#settings.size;
      if (!mayGrow && least >= MOST_LOAD) return;
      this.#isProbing = this.#suspects.length > 0;
      const job = this.#suspects.shift() ?? this.#unstarted.shift() ?? this.#source.nextJob() ??
        (mayGrow || least === 0 ? this.#recall() : undefined);
      if (!job) return;
      (mayGrow ? this.#addWorker() : this.#workers.findLast(({ load }) => load === least)!).add(
        job,
      );
    }
  }

  /** A job that waits behind a slow one, for a worker that has nothing to do. */
  #recall(): Job | undefined {
    for (const worker of this.#workers) {
      const job = worker.seconds >= SLOW_SECONDS ? worker.recall() : undefined;
      if (job) return job;
    }
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#timer);
    for (const worker of this.#workers) worker.close();
  }

  #addWorker(): PoolWorker {
    const youngBytes = this.#settings.size === 1 ? YOUNG_BYTES : YOUNG_BYTES / 2;
    const events: WorkerEvents = {
      onEnd: (job, ending, unstarted) => this.#onEnd(worker, job, ending, unstarted),
      onBroken: (error) => this.#source.onBroken(error),
    };
    const worker: PoolWorker = new PoolWorker(events, { ...this.#settings, youngBytes });
    this.#workers.push(worker);
    return worker;
  }

  #onEnd(worker: PoolWorker, job: Job | undefined, ending: Ending, unstarted: Job[]): void {
    this.#workers = [...this.#workers.filter((other) => other !== worker), worker];
    this.#isProbing = false;
    this.#unstarted.push(...unstarted);
    job?.onEnd(ending);
    this.fill();
  }

  #tick(): void {
    const now = performance.now();
    // While this thread waited for a slow reader, a worker's answer may have waited for it.
    const seconds = Math.min(now - this.#lastTick, 5 * TICK_MILLISECONDS) / 1000;
    this.#lastTick = now;
    if (this.#pauseSeconds > 0) return this.#rest(seconds);
    for (const worker of [...this.#workers]) worker.tick(seconds);
    if (WATCHES_MEMORY) this.#watchMemory();
    if (this.#workers.some(({ seconds }) => seconds >= SLOW_SECONDS)) this.fill();
  }

  #rest(seconds: number): void {
    this.#pauseSeconds -= seconds;
    if (this.#pauseSeconds > 0) return;
    // The allocator may keep what was freed, and that is not the next job's doing.
    this.#restingBytes = Deno.memoryUsage().rss;
    this.fill();
  }

  #watchMemory(): void {
    const workers = this.#workers;
    const allowed = this.#settings.memoryBytes + BYTES_A_WORKER * (workers.length - 1);
    const isIdle = workers.every(({ load }) => load === 0);
    if (isIdle || Deno.memoryUsage().rss - this.#restingBytes <= allowed) return;
    this.#pauseSeconds = RELEASE_SECONDS;
    this.#workers = [];
    if (workers.length === 1) return workers[0].abort({ stopped: "memory" });
    for (const undone of workers.map((worker) => worker.close())) {
      this.#suspects.push(...undone.slice(0, 1));
      this.#unstarted.push(...undone.slice(1));
    }
  }
}
