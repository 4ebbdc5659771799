import { areComplete } from "../scan/grade.ts";
import { type Grade, GRADES, type ScanResult } from "../scan/result.ts";

/** What is known about a whole target. */
export interface Verdict {
  status: "scanned" | "incomplete" | "unscanned";
  /** The worst grade. Null unless the scan was complete or found something that blocks. */
  grade: Grade | null;
}

/** A flag that opens the gate although the scan did not. */
export interface Override {
  flag: "force-publish" | "skip-scan";
  reason?: string;
}

export function verdictOf(results: readonly Pick<ScanResult, "grade" | "complete">[]): Verdict {
  const complete = areComplete(results);
  const worst = GRADES.findLast((grade) => results.some((result) => result.grade === grade));
  const stands = complete || worst === "C" || worst === "FAIL";
  return { status: complete ? "scanned" : "incomplete", grade: stands ? worst ?? null : null };
}
