import type { Step } from "../facts/fact.ts";
import { pushToCopy } from "../lists.ts";

/** Where a followed value comes from, most telling first. */
const ORIGIN_KINDS = [
  /** A credential store, or the output of a program that prints one. `name` says which. */
  "credential",
  /** The whole environment. */
  "environment",
  /** One variable that looks like a secret. */
  "variable",
  /** The user's own data: a history, the clipboard, the screen, keystrokes, mail. */
  "private",
  /** What a server answered. `name` is its address. */
  "response",
  /** A blob in the source, decoded. `name` is the encoding. */
  "decoded",
  /** An argument that the agent gave to a tool. `name` is the tool. */
  "tool-input",
  /** Any other file's content. `name` is its path. */
  "file",
  /** Facts about the machine: its name, its user, its processes. */
  "host-info",
] as const;
export type OriginKind = typeof ORIGIN_KINDS[number];

/** The name of the origin that `process.argv[1]` has. */
export const STARTED_AS = "the path that the script was started by";

export interface Origin {
  readonly id: number;
  readonly kind: OriginKind;
  /** The place of `kind` among the kinds. Merges ask for it too often to look it up. */
  readonly rank: number;
  readonly name: string;
  /** The name of the package whose code gives it, if not the plugin's own. */
  readonly library: string | undefined;
  /** The call that gives it is a statement by itself, so nothing looks at the value. */
  isDropped: boolean;
}

/** A followed value, with the way that it came. */
export interface Taint {
  readonly origin: Origin;
  readonly step: Step;
  readonly previous: Taint | undefined;
  /** When `step` was taken, to tell which calls were entered since. */
  readonly time: number;
  readonly length: number;
  /** It was encoded or decoded on the way. */
  readonly encoded: boolean;
  /** Only a piece was picked out of it. */
  readonly partial: boolean;
  /** It is a file's text that went through a filter, and so is no longer what the file holds. */
  readonly rewritten: boolean;
}

export function originOf(id: number, kind: OriginKind, name: string, library?: string): Origin {
  return { id, kind, rank: ORIGIN_KINDS.indexOf(kind), name, library, isDropped: false };
}

/** A value as it leaves its origin. */
export function firstTaint(origin: Origin, step: Taint["step"], time: number): Taint {
  return {
    origin,
    step,
    previous: undefined,
    time,
    length: 1,
    encoded: false,
    partial: false,
    rewritten: false,
  };
}

const MAX_TAINTS = 12;

/** Keeps one taint for each origin, and the most telling ones if there are too many. */
export function mergeTaints(left: readonly Taint[], right: readonly Taint[]): readonly Taint[] {
  if (right.length === 0 || left === right) return left;
  if (left.length === 0) return right;
  // In a large library most values are full, and nearly all that they are offered finds no room.
  const bar = left.length === MAX_TAINTS ? leastTelling(left) : Infinity;
  let merged: Taint[] | undefined;
  for (const taint of right) {
    if (bar !== Infinity && rank(taint) >= bar) continue;
    if (!isCovered(taint, left)) merged = pushToCopy(merged, left, taint);
  }
  if (!merged) return left;
  if (merged.length <= MAX_TAINTS) return merged;
  const kept = merged.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_TAINTS);
  return kept.every((taint) => left.includes(taint)) ? left : kept;
}

function isCovered({ origin, partial, rewritten }: Taint, by: readonly Taint[]): boolean {
  for (const held of by) {
    if (held.origin === origin && (partial || !held.partial) && (held.rewritten || !rewritten)) {
      return true;
    }
  }
  return false;
}

function rank(taint: Taint): number {
  return taint.origin.rank;
}

function leastTelling(taints: readonly Taint[]): number {
  let last = 0;
  for (const taint of taints) last = Math.max(last, rank(taint));
  return last;
}

/** The steps from the source to here. */
export function traceOf(taint: Taint): Step[] {
  const steps: Step[] = [];
  for (let at: Taint | undefined = taint; at; at = at.previous) steps.push(at.step);
  return steps.reverse();
}

export function taintsFrom(taints: readonly Taint[], ...kinds: OriginKind[]): Taint[] {
  return taints.filter((taint) => kinds.includes(taint.origin.kind));
}

export function isSecret({ origin: { kind } }: Taint): boolean {
  return kind === "credential" || kind === "environment" || kind === "variable" ||
    kind === "private";
}
