import type { ScanOptions } from "./options.ts";
import {
  type Finding,
  type Grade,
  GRADES,
  type ScanResult,
  SEVERITIES,
  type Skipped,
} from "./result.ts";

type Verdict = Pick<ScanResult, "passed" | "grade" | "complete">;

/** The grade follows the worst finding, and what was not read can only make it worse. */
export function judge(
  findings: readonly Pick<Finding, "severity">[],
  skipped: readonly Skipped[],
  failOn: ScanOptions["failOn"] = "C",
): Verdict {
  const floor = skipped.some(({ effect }) => effect === "partial") ? GRADES.indexOf("B") : 0;
  const rank = findings.reduce(
    (worst, { severity }) => Math.max(worst, SEVERITIES.indexOf(severity)),
    floor,
  );
  const complete = !skipped.some(({ effect }) => effect === "incomplete");
  const grade: Grade | null = complete || rank >= GRADES.indexOf("C") ? GRADES[rank] : null;
  return { passed: complete && rank < GRADES.indexOf(failOn), grade, complete };
}

/** Whether everything was read. A run with no result has read nothing. */
export function areComplete(results: readonly Pick<ScanResult, "complete">[]): boolean {
  return results.length > 0 && results.every(({ complete }) => complete);
}
