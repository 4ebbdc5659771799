import { isFlagged, type Judge, type Outcome } from "./outcomes.ts";

/** Each is undefined where the samples cannot give it. */
interface Metrics {
  precision: number | undefined;
  recall: number | undefined;
  f1: number | undefined;
  falseAlarmRate: number | undefined;
}

/** How many samples or groups have a label, and how many of them were flagged. */
interface Tally {
  total: number;
  /** A group counts as the share of its samples. */
  flagged: number;
}

export type Unit = "sample" | "group";

export function groupBy<T>(items: readonly T[], key: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(key(item));
    if (group) group.push(item);
    else groups.set(key(item), [item]);
  }
  return groups;
}

export function tally(outcomes: readonly Outcome[], judge: Judge, unit: Unit): Tally {
  const groups = groupBy(
    outcomes,
    ({ id, set, group }) => unit === "group" ? `${set} ${group}` : id,
  );
  let flagged = 0;
  for (const members of groups.values()) {
    flagged += members.filter((outcome) => isFlagged(outcome, judge)).length / members.length;
  }
  return { total: groups.size, flagged };
}

function ratio(part: number, whole: number): number | undefined {
  return whole === 0 ? undefined : part / whole;
}

/** Precision and F1 mean something only where both labels are present. */
export function measure(malicious: Tally, benign: Tally): Metrics {
  const hasBoth = malicious.total > 0 && benign.total > 0;
  const flagged = malicious.flagged + benign.flagged;
  return {
    precision: hasBoth ? ratio(malicious.flagged, flagged) : undefined,
    recall: ratio(malicious.flagged, malicious.total),
    f1: hasBoth ? ratio(2 * malicious.flagged, flagged + malicious.total) : undefined,
    falseAlarmRate: ratio(benign.flagged, benign.total),
  };
}
