import { posix } from "node:path";
import type { Finding, Place, ScanReport, ScanResult, Skipped } from "../scan/result.ts";
import { sha256Hex } from "../sha256.ts";
import type { ReportContext } from "./context.ts";
import { findRuleText, INCOMPLETE_SCAN, PARTIAL_SCAN, type RuleText } from "./rule_text.ts";
import { allFindings, describeSkipped, gapsOf } from "./summary.ts";

/** Something for a code host to show: a finding, or a part that was not read. */
export interface Alert {
  result: ScanResult;
  rule: RuleText;
  finding: Finding;
  /** In the repository. */
  place: Place;
  /** Survives moved lines, as the fingerprint does, but differs between copies of the code. */
  id: string;
}

/** The gaps that keep a plugin from passing, then every finding, worst first. */
export function alertsOf(report: ScanReport, context: ReportContext): Alert[] {
  const gaps = report.results.flatMap((result) =>
    gapsOf(result)
      .filter(({ effect }) => effect === "incomplete" || (result.grade === "B" && !result.passed))
      .map((gap) => ({ result, finding: toFinding(result, gap) }))
  );
  const copies = new Map<string, number>();
  return [...gaps, ...allFindings(report)].map(({ result, finding }) => {
    const place = placeInRepository(finding, result, context);
    const name = [place.file, result.root, finding.rule, finding.fingerprint].join("\n");
    copies.set(name, (copies.get(name) ?? 0) + 1);
    const hash = sha256Hex(name).slice(0, 32);
    return { result, finding, rule: ruleOf(finding), place, id: `${hash}:${copies.get(name)}` };
  });
}

/** A place as a code host can link to it. A member of an archive is placed at the archive. */
export function placeInRepository(place: Place, result: ScanResult, context: ReportContext): Place {
  const target = context.placeOfTarget?.(result.target) ?? { path: ".", kind: "folder" };
  if (target.kind === "archive") return startOf(target.path);
  const base = target.kind === "file" ? posix.dirname(target.path) : target.path;
  const [file, member] = posix.join(base, result.root, place.file).split("!/");
  const { line, column, endLine, endColumn } = place;
  return member === undefined ? { file, line, column, endLine, endColumn } : startOf(file);
}

/** A report saved by another version may name a rule that this one lacks. */
function ruleOf({ rule: id, severity }: Finding): RuleText {
  return findRuleText(id) ??
    { id, severity, summary: id, details: id, why: id, fix: "Read the code.", owasp: [], cwe: [] };
}

function toFinding(result: ScanResult, gap: Skipped): Finding {
  const rule = gap.effect === "incomplete" ? INCOMPLETE_SCAN : PARTIAL_SCAN;
  return {
    ...startOf(gap.file),
    rule: rule.id,
    severity: rule.severity,
    confidence: "high",
    message: `${result.id}: ${describeSkipped(gap)}`,
    reach: "automatic",
    fingerprint: gap.reason,
    trace: [],
  };
}

function startOf(file: string): Place {
  return { file, line: 1, column: 1, endLine: 1, endColumn: 1 };
}
