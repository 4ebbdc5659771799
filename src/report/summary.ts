import { ANY, INPUT } from "../manifest/permissions.ts";
import {
  type Finding,
  type Reach,
  type ScanReport,
  type ScanResult,
  SEVERITIES,
  type Skipped,
  type TraceStep,
} from "../scan/result.ts";

/** What a result comes to, worst first. An incomplete one has no grade unless it already fails. */
export const VERDICTS = ["FAIL", "C", "incomplete", "B", "A"] as const;
export type Verdict = typeof VERDICTS[number];

const REACH: Record<Reach, string> = {
  automatic: "runs by itself",
  instructed: "the agent is told to read or run it",
  dormant: "shipped, but nothing leads to it",
};

export function verdictOf(result: ScanResult): Verdict {
  return result.grade ?? "incomplete";
}

/** Whether the grade itself fails the gate, rather than a part that could not be read. */
export function isBlocked(result: ScanResult): boolean {
  return !result.passed && result.grade !== null;
}

/** `1 file`, `2 files`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A copy of the results, worst first. Equals keep their order. */
export function worstFirst(results: readonly ScanResult[]): ScanResult[] {
  const rank = (result: ScanResult): number => VERDICTS.indexOf(verdictOf(result));
  return results.toSorted((left, right) =>
    rank(left) - rank(right) || Number(left.complete) - Number(right.complete) ||
    right.findings.length - left.findings.length
  );
}

/** Every finding of a report with its result, worst first. */
export function allFindings(report: ScanReport): { result: ScanResult; finding: Finding }[] {
  const rank = (finding: Finding): number => SEVERITIES.indexOf(finding.severity);
  return report.results
    .flatMap((result) => result.findings.map((finding) => ({ result, finding })))
    .sort((left, right) => rank(right.finding) - rank(left.finding));
}

/** `1 critical, 2 low`, or `no findings`. */
export function countSeverities(findings: readonly Finding[]): string {
  const counts = SEVERITIES.toReversed().flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? [`${count} ${severity}`] : [];
  });
  return counts.join(", ") || "no findings";
}

/** As `countSeverities`, but never a bare `no findings` for a plugin that was not fully read. */
export function summarizeFindings(result: ScanResult): string {
  const counts = countSeverities(result.findings);
  if (gapsOf(result).length === 0) return counts;
  return result.findings.length > 0 ? `${counts}; not fully read` : "not fully read";
}

/** A capability's value, with the two that are symbols put into words. */
export function describeValue(value: string): string {
  return value === INPUT ? `${value} (not fixed)` : value === ANY ? `${value} (all)` : value;
}

/** What was left unread at a cost to the grade, the costliest first. */
export function gapsOf(result: ScanResult): Skipped[] {
  const { skipped } = result.coverage;
  return ["incomplete", "partial"].flatMap((effect) => skipped.filter((s) => s.effect === effect));
}

/** The one thing that best explains a result's grade. */
export function mainReason(result: ScanResult): string {
  const worst = result.findings.filter(({ severity }) => severity === result.findings[0].severity);
  // Almost no plugin has a manifest, so any other finding of its rank says more.
  const finding = worst.find(({ rule }) => rule !== "missing-manifest") ?? worst.at(0);
  const [gap] = gapsOf(result);
  const findingDecides = result.grade !== null && finding && finding.severity !== "low";
  if (gap && !findingDecides) return describeSkipped(gap);
  return finding ? `${finding.severity}: ${finding.message}` : "";
}

export function describeSkipped({ file, reason }: Pick<Skipped, "file" | "reason">): string {
  return file === "." || file === "" ? reason : `${file}: ${reason}`;
}

export function describeRemote(skipped: number): string[] {
  return skipped > 0 ? [`${counted(skipped, "remote plugin")} not scanned.`] : [];
}

/** How a finding's code comes to run, and whose it is. */
export function describeReach(finding: Finding): string {
  return REACH[finding.reach] + (finding.package ? `, in the dependency ${finding.package}` : "");
}

/** The plugin's place as the user would type it. */
export function pluginPath({ target, root }: ScanResult): string {
  return root === "." || root === "" ? target : `${target.replace(/\/$/, "")}/${root}`;
}

/** The steps of a finding's trace, with its own place last if the trace leaves that out. */
export function stepsOf(finding: Finding): TraceStep[] {
  const { file, line, column, endLine, endColumn, snippet, trace } = finding;
  const isTraced = trace.some((step) => step.file === file && step.line === line);
  return isTraced
    ? trace
    : [...trace, { file, line, column, endLine, endColumn, snippet, note: "" }];
}

/** Counts results as they arrive, so that a long scan need not keep them. */
export class Tally {
  readonly verdicts: Map<Verdict, number> = new Map(VERDICTS.map((verdict) => [verdict, 0]));
  plugins = 0;
  passed = 0;
  blocked = 0;
  hidden = 0;
  remoteSkipped = 0;

  static of(report: ScanReport): Tally {
    const tally = new Tally();
    for (const result of report.results) tally.add(result);
    tally.remoteSkipped = report.remoteSkipped;
    return tally;
  }

  add(result: ScanResult): void {
    const verdict = verdictOf(result);
    this.verdicts.set(verdict, this.verdicts.get(verdict)! + 1);
    this.plugins++;
    this.passed += Number(result.passed);
    this.blocked += Number(isBlocked(result));
    this.hidden += result.hidden;
  }

  get outcome(): "Blocked" | "Incomplete" | "Passed" {
    if (this.blocked > 0) return "Blocked";
    return this.plugins > 0 && this.passed === this.plugins ? "Passed" : "Incomplete";
  }

  /** `12 plugins: 1 FAIL, 3 B, 8 A.` and what was left out of those figures. */
  describe(): string {
    const grades = [...this.verdicts].filter(([, count]) => count > 0)
      .map(([verdict, count]) => `${count} ${verdict}`).join(", ");
    const scanned = grades ? `${counted(this.plugins, "plugin")}: ${grades}.` : "Nothing to scan.";
    return [scanned, ...this.describeOmissions()].join(" ");
  }

  describeOmissions(): string[] {
    const { hidden, remoteSkipped } = this;
    return [
      ...hidden > 0 ? [`${counted(hidden, "finding")} hidden by the baseline.`] : [],
      ...describeRemote(remoteSkipped),
    ];
  }
}
