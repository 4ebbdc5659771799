import type { Source, Span } from "../facts/source.ts";
import { pushTo } from "../lists.ts";
import { Budget } from "./budget.ts";
import { FactLog } from "./fact_log.ts";
import type { Range } from "./form.ts";
import { type Closure, type Frame, isHandWritten, type Task, type Unit } from "./frame.ts";
import { HandedApis } from "./handed_apis.ts";
import { type Cell, record } from "./heap.ts";
import type { Host } from "./host.ts";
import { loopClock } from "./loop_clock.ts";
import type { PackageWalk } from "./packages.ts";
import { Repeats } from "./repeats.ts";
import { Requests } from "./requests.ts";
import { isSecret } from "./taint.ts";
import { Tracker } from "./tracker.ts";
import { carriedBy, NOTHING, type Value } from "./value.ts";
import { WholeUses } from "./whole_uses.ts";
import { WorkingFolder } from "./working_folder.ts";
import { WrittenFiles } from "./written_files.ts";

/** Calls and imports nested deeper than this wait their turn, so that our own stack holds. */
const MAX_NESTING = 100;
const MAX_READERS = 16;
const MAX_TASK_RUNS = 3;

/** The state of the engine while it runs one plugin. */
export class Machine {
  readonly host: Host;
  readonly packages: PackageWalk;
  readonly tracker = new Tracker();
  readonly log = new FactLog();
  readonly budget = new Budget();
  readonly globals: Value = record({});
  readonly files = new WrittenFiles();
  readonly requests = new Requests();
  readonly repeats: Repeats = new Repeats(this);
  readonly handedApis: HandedApis = new HandedApis(this);
  readonly folder = new WorkingFolder();
  /** The exports of each module that has started, as they stand. */
  readonly modules = new Map<Source, () => Value>();
  /** Every function made so far that has not been swept. */
  readonly unswept: Closure[] = [];
  /** Work that was too deeply nested to do at once. */
  readonly deferred: (() => void)[] = [];
  readonly #staleTasks: Task[] = [];
  readonly #wholeUses = new WholeUses();
  /** False while running a dependency's functions that nothing leads to. */
  called = true;
  /** How many `try` blocks are open. */
  attempts = 0;
  frame!: Frame;
  #task: Task | undefined;
  #nesting = 0;

  constructor(host: Host) {
    this.host = host;
    this.packages = host.packages;
  }

  get isTooDeep(): boolean {
    return this.#nesting >= MAX_NESTING;
  }

  /** Whether a condition, here or in a caller, decides if the running code runs. */
  get isInBranch(): boolean {
    let frame: Frame | undefined = this.frame;
    while (frame && !frame.inBranch) frame = frame.caller;
    return frame !== undefined;
  }

  spanOf({ start, end }: Range): Span {
    const { source, dependency } = this.frame.unit;
    const mayWait = this.called || dependency !== undefined;
    return { source: mayWait ? this.requests.mark(source) : source, start, end };
  }

  /** Runs `body` in a new frame, and gives what that frame returned. */
  enter(unit: Unit, call: Frame["call"], body: (frame: Frame) => void): Value {
    const caller = this.frame;
    const time = this.tracker.tick();
    const frame: Frame = {
      unit,
      caller,
      call,
      time,
      code: undefined,
      scope: undefined,
      isReused: false,
      result: NOTHING,
      inBranch: false,
      journal: undefined,
    };
    this.frame = frame;
    this.#nesting++;
    body(frame);
    this.#nesting--;
    this.frame = caller;
    if (!caller) this.folder.reset();
    return frame.result;
  }

  /** Runs code whose time is unknown. It runs again if something that it read is set later. */
  runAsTask(run: () => Value): Value {
    return this.#runTask({ run, logged: [0, 0], runs: 0, isWaiting: false });
  }

  /** Runs one task whose inputs changed. False if there is none. */
  rerunStaleTask(): boolean {
    if (this.#staleTasks.length === 0) this.#wake(this.#wholeUses.takeOutdated());
    const task = this.#staleTasks.pop();
    if (!task) return false;
    const earlier = task.logged;
    task.isWaiting = false;
    this.#runTask(task);
    this.log.supersede(earlier, task.logged);
    return true;
  }

  noteRead(cell: Cell): void {
    cell.readAt = loopClock.now;
    const task = this.#task;
    if (!task || cell.value.names.length > 0 || cell.value.objects[0]?.callable) return;
    const { readers } = cell;
    if (readers && (readers.length >= MAX_READERS || readers.includes(task))) return;
    cell.readers = pushTo(readers, task);
  }

  /** Wakes the readers of a cell if `value` tells them something new. */
  noteWrite(cell: Cell | undefined, before: Value, value: Value): void {
    if (!cell?.readers || before === value) return;
    const isFirstValue = before.objects.length + before.texts.length === 0;
    const taints = carriedBy(value, MAX_READERS);
    const isNews = isHandWritten(this.frame.unit)
      ? isFirstValue || taints.length > 0
      : taints.some(isSecret) || (isFirstValue && !this.frame.unit.dependency);
    if (isNews) this.#wake(cell.readers);
  }

  /** Hears of values that are handed on with all that they hold. */
  noteUses(values: Iterable<Value>): void {
    if (!isHandWritten(this.frame.unit)) return;
    for (const value of values) {
      this.repeats.noteUse(value);
      if (this.#task) this.#wholeUses.add(this.#task, value);
    }
  }

  #wake(tasks: readonly Task[]): void {
    for (const task of tasks) {
      if (task === this.#task || task.isWaiting || task.runs >= MAX_TASK_RUNS) continue;
      task.isWaiting = true;
      this.#staleTasks.push(task);
    }
  }

  #runTask(task: Task): Value {
    const outer = this.#task;
    const start = this.log.length;
    this.#task = task;
    task.runs++;
    const { current } = this.folder;
    const result = task.run();
    this.folder.forgetIfMoved(current);
    this.#wholeUses.close(task);
    this.#task = outer;
    task.logged = [start, this.log.length];
    return result;
  }
}
