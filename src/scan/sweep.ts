import { allocateCache } from "../cache/cache.ts";
import { assertConfined } from "../cli/permissions.ts";
import { CAN_INTERRUPT } from "../deadline.ts";
import type { Identity } from "../plugin/identity.ts";
import type { PluginRef } from "../plugin/plugin.ts";
import { isSmallTarget } from "../plugin/small_target.ts";
import type { Batch } from "./messages.ts";
import { DEFAULT_MEMORY_BYTES, DEFAULT_TIMEOUT_SECONDS, type ScanOptions } from "./options.ts";
import type { WorkerPool } from "./pool.ts";
import type { Job } from "./pool_worker.ts";
import type { scanQuickly } from "./quick_scan.ts";
import type { ScanResult } from "./result.ts";
import { unfinishedResult } from "./unfinished.ts";

interface SweepSettings extends Pick<ScanOptions, "memoryBytes"> {
  /** How many plugins are scanned at once. The default is one a core, and at most 8. */
  jobs?: number;
  /** Workers share this thread's permissions. Without this, they scan only if those are `read`. */
  keepsPermissions?: boolean;
  /** The workers' module, if not the usual one. */
  entry?: URL;
}

/** Says which plugins are this sweep's. */
interface PluginFilter {
  owns(ref: PluginRef): boolean;
  /** Asked once for each result to be, in order. `isUnlisted` marks a target that failed whole. */
  claim(ref: PluginRef, isUnlisted: boolean): boolean;
}

/** How far a sweep has come. A target that is not yet listed is expected to hold one plugin. */
export interface Progress {
  finished: number;
  expected: number;
}

const MOST_DEFAULT_JOBS = 8;
/** How many results may wait behind a slow one. It is what bounds the memory of a sweep. */
const LOOK_AHEAD = 1024;

/** A target between its first job and its last result. */
interface OpenTarget {
  /** Its plugins, each dropped as it is started. */
  refs: (PluginRef | undefined)[];
  started: number;
  given: number;
  /** By position in `refs`. */
  results: Map<number, ScanResult>;
  isListed: boolean;
  /** Stands for the plugins that were not found, if the listing did not finish. */
  failure?: ScanResult;
}

/**
 * Scans many plugins on a pool of workers, and gives the results in the order of a scan on one.
 * A plugin that crashes or exceeds its time or memory gets an incomplete result, and so does a
 * missing target.
 */
export class Sweep {
  readonly progress: Progress = { finished: 0, expected: 0 };
  /** Remote entries that `localOnly` left out. */
  remoteSkipped = 0;
  readonly #settings: SweepSettings;
  #pool: WorkerPool | undefined;
  readonly #open: OpenTarget[] = [];
  #targets: readonly string[] = [];
  #opened = 0;
  #waiting = 0;
  #options: ScanOptions = {};
  #filter: PluginFilter = { owns: () => true, claim: () => true };
  #cache: SharedArrayBuffer | undefined;
  #breakdown: Error | undefined;
  #wake = (): void => {};

  /** Call `close` in the end. */
  constructor(settings: SweepSettings = {}) {
    this.#settings = settings;
  }

  /** Runs once. */
  async *scan(
    targets: readonly string[],
    options: ScanOptions,
    filter: PluginFilter = this.#filter,
  ): AsyncGenerator<ScanResult, void> {
    [this.#targets, this.#options, this.#filter] = [targets, options, filter];
    this.progress.expected = targets.length;
    const quick = await this.#scanQuickly();
    if (!quick) yield* this.#scanOn(this.#pool = await this.#startPool());
    else if (filter.claim(quick.ref, false)) yield quick.result;
  }

  close(): void {
    this.#pool?.close();
  }

  async #scanQuickly(): ReturnType<typeof scanQuickly> {
    const { entry, memoryBytes, keepsPermissions } = this.#settings;
    const needsWorker = !CAN_INTERRUPT || entry !== undefined || memoryBytes !== undefined;
    if (needsWorker || this.#targets.length !== 1) return undefined;
    if (!keepsPermissions) assertConfined();
    const [target] = this.#targets;
    if (!isSmallTarget(target)) return undefined;
    return (await import("./quick_scan.ts")).scanQuickly(target, this.#options);
  }

  async #startPool(): Promise<WorkerPool> {
    const { jobs, memoryBytes = DEFAULT_MEMORY_BYTES, entry } = this.#settings;
    const size = jobs ?? Math.min(navigator.hardwareConcurrency, MOST_DEFAULT_JOBS);
    return new (await import("./pool.ts")).WorkerPool({ size, memoryBytes, entry }, {
      nextJob: () => this.#nextJob(),
      onBroken: (cause) => {
        this.#breakdown = new Error(`Cannot start a worker: ${cause.message}`, { cause });
        this.#wake();
      },
    });
  }

  async *#scanOn(pool: WorkerPool): AsyncGenerator<ScanResult, void> {
    while (this.#opened < this.#targets.length || this.#open.length > 0) {
      if (this.#breakdown) throw this.#breakdown;
      pool.fill();
      const first = this.#open.at(0);
      const result = first?.results.get(first.given);
      if (first && result) {
        first.results.delete(first.given++);
        this.#waiting--;
        yield result;
      } else if (first?.isListed && first.given === first.refs.length) {
        this.#open.shift();
        if (first.failure) yield first.failure;
      } else {
        await new Promise<void>((resolve) => this.#wake = resolve);
      }
    }
  }

  /** Filling a cache pays only if another plugin follows. */
  get #isLone(): boolean {
    return this.#targets.length === 1 && this.#open[0].refs.length === 1;
  }

  get #terms(): Pick<Job, "timeoutSeconds" | "isTrusted"> {
    const { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = this.#options;
    return { timeoutSeconds, isTrusted: this.#settings.keepsPermissions };
  }

  #nextJob(): Job | undefined {
    const target = this.#open.find(({ refs, started }) => started < refs.length);
    if (target) {
      // The first target has an allowance of its own, or those behind it could shut it out.
      const ahead = target === this.#open[0] ? target.started - target.given : this.#waiting;
      return ahead < LOOK_AHEAD ? this.#scanJob(target) : undefined;
    }
    const mayOpen = this.#opened < this.#targets.length && this.#open.length < LOOK_AHEAD;
    return mayOpen ? this.#listJob(this.#targets[this.#opened++]) : undefined;
  }

  #listJob(path: string): Job {
    const target: OpenTarget = {
      refs: [],
      started: 0,
      given: 0,
      results: new Map(),
      isListed: false,
    };
    this.#open.push(target);
    let seen = 0;
    const take = ({ from, found }: Batch): void => {
      for (const ref of found.slice(seen - from)) this.#admit(ref, target);
      seen = Math.max(seen, from + found.length);
    };
    return {
      task: "listPlugins",
      args: [path, { limits: this.#options.limits }],
      ...this.#terms,
      onNews: (news) => {
        if ("found" in news) take(news);
        this.#pool?.fill();
      },
      onEnd: (ending) => {
        const whole = { target: path, root: "." };
        if ("value" in ending) take(ending.value as Batch);
        else if (this.#filter.claim(whole, true)) {
          target.failure = unfinishedResult(whole, undefined, ending, this.#options);
        }
        target.isListed = true;
        this.progress.expected--;
        this.#wake();
      },
    };
  }

  #admit(ref: PluginRef, target: OpenTarget): void {
    if (ref.remote && this.#options.localOnly) this.remoteSkipped += Number(this.#filter.owns(ref));
    else if (this.#filter.claim(ref, false)) {
      target.refs.push(ref);
      this.progress.expected++;
    }
  }

  #scanJob(target: OpenTarget): Job {
    const position = target.started++;
    const ref = target.refs[position]!;
    target.refs[position] = undefined;
    this.#waiting++;
    let identity: Identity | undefined;
    return {
      task: "scanPlugin",
      args: [ref, this.#options],
      cache: this.#isLone ? undefined : this.#cache ??= allocateCache(),
      ...this.#terms,
      onNews: (news) => {
        if ("identity" in news) identity = news.identity;
      },
      onEnd: (ending) => {
        const result = "value" in ending
          ? JSON.parse(ending.value as string) as ScanResult
          : unfinishedResult(ref, identity, ending, this.#options);
        target.results.set(position, result);
        this.progress.finished++;
        this.#wake();
      },
    };
  }
}
