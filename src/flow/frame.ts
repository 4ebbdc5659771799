import type { Dependency } from "../facts/fact.ts";
import type { Source, Span } from "../facts/source.ts";
import type { Arguments, Dialect } from "./dialect.ts";
import type { FunctionNode, Program } from "./form.ts";
import { Cell, type HeapObject } from "./heap.ts";
import { loopClock } from "./loop_clock.ts";
import type { Taint } from "./taint.ts";
import type { Value } from "./value.ts";

/** A file, or a piece of embedded code, that is being run. */
export interface Unit {
  readonly source: Source;
  readonly dialect: Dialect;
  readonly dependency: Dependency | undefined;
  /** What the holes in embedded code carry. */
  readonly holeTaints: readonly Taint[];
}

/** A larger file is a bundle, most of which is libraries. */
export const BUNDLE_LENGTH = 200_000;

/** Whether code is the plugin's own and of a size that a person wrote, and so worth more care. */
export function isHandWritten({ dependency, source }: Unit): boolean {
  return !dependency && source.text.length < BUNDLE_LENGTH;
}

export class Scope {
  readonly cells = new Map<string, Cell>();
  readonly parent: Scope | undefined;
  /** Only the frame that owns a variable may replace its value; others add to it. */
  readonly owner: Frame;
  readonly madeAt: number = loopClock.now;

  constructor(owner: Frame, parent: Scope | undefined, names: readonly string[]) {
    this.owner = owner;
    this.parent = parent;
    for (const name of names) this.cells.set(name, new Cell());
  }

  /** The scope that declares `name`, or else the module's. */
  holderOf(name: string): Scope {
    return !this.parent || this.cells.has(name) ? this : this.parent.holderOf(name);
  }
}

/** How large a function is, and how often it has been run. All its closures share this. */
export interface Usage {
  readonly size: number;
  runs: number;
  runsWithSecrets: number;
  /** It has run other than in a further round, which may keep none of its facts. */
  isCovered: boolean;
}

/** A function together with the variables that it sees. */
export interface Closure {
  readonly kind: "closure";
  readonly id: number;
  readonly node: FunctionNode;
  readonly usage: Usage;
  readonly scope: Scope;
  readonly unit: Unit;
  /** The class or record that it is a member of. */
  home: HeapObject | undefined;
  isRunning: boolean;
  /** The calls of itself that it has made in this run. */
  recursions: Arguments[] | undefined;
  /** What it gave before, by the signature of its arguments. */
  results: Map<string, Value> | undefined;
}

/** A callback, or a function that nothing calls: it could run at any time, so it may run twice. */
export interface Task {
  readonly run: () => Value;
  /** The part of the fact log that its last run wrote. */
  logged: [start: number, end: number];
  runs: number;
  isWaiting: boolean;
}

/** One running module or call. */
export interface Frame {
  readonly unit: Unit;
  readonly caller: Frame | undefined;
  /** The call that started it, and the name of what was called. */
  readonly call: { span: Span; name: string } | undefined;
  readonly time: number;
  /** What it runs, and the innermost scope that it has open. */
  code: FunctionNode | Program | undefined;
  scope: Scope | undefined;
  /** Its result will also answer later calls, which are then not run. */
  isReused: boolean;
  result: Value;
  inBranch: boolean;
  /** What variables held before the innermost conditional block changed them, if it did. */
  journal: Map<Cell, Value> | undefined;
}
