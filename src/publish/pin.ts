import { toSafeJson } from "../report/safe_text.ts";
import { countSeverities } from "../report/summary.ts";
import { type Finding, SEVERITIES } from "../scan/result.ts";
import { VERSION } from "../version.ts";
import type { ReceiptTarget } from "./receipt.ts";
import type { Override } from "./verdict.ts";

/** Pinning services keep short values only. */
const LONGEST_VALUE = 250;

/** The gate's outcome as Pinata pin metadata: at most ten keys, each a string or a number. */
export function formatPinMetadata(
  name: string,
  target: ReceiptTarget,
  override?: Override,
): string {
  const findings = target.results.flatMap((result) => result.findings);
  const keyvalues = {
    schemaVersion: 1,
    scanner: `plugfence ${VERSION}`,
    status: target.status,
    grade: target.grade ?? target.status,
    digest: target.digest,
    override: override?.flag ?? "none",
    reason: override?.reason && shorten(override.reason),
    unhashedCount: target.unhashed?.length,
    ...target.status !== "unscanned" && {
      findingCount: findings.length,
      severities: countSeverities(findings),
      findings: listFindings(findings),
    },
  };
  return `${toSafeJson({ name: shorten(name), keyvalues }, 2)}\n`;
}

/** Each rule once, worst first, with its first place. What does not fit is counted. */
function listFindings(findings: readonly Finding[]): string {
  const rank = (finding: Finding): number => SEVERITIES.indexOf(finding.severity);
  const rules = new Map<string, string>();
  for (const { rule, file, line } of findings.toSorted((left, right) => rank(right) - rank(left))) {
    if (!rules.has(rule)) rules.set(rule, `${rule} ${file.slice(-60)}:${line}`);
  }
  const shown = [...rules.values()];
  const join = (): string =>
    [...shown, ...shown.length < findings.length ? [`${findings.length - shown.length} more`] : []]
      .join("; ");
  while (join().length > LONGEST_VALUE) shown.pop();
  return join() || "none";
}

function shorten(text: string): string {
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 1)}…` : text;
}
