import type { ScanReport, ScanResult, Severity } from "../scan/result.ts";
import type { ReportContext } from "./context.ts";
import { type Alert, alertsOf } from "./repository.ts";
import { toSafeLine } from "./safe_text.ts";
import { mainReason, pluginPath, Tally, verdictOf, worstFirst } from "./summary.ts";

const COMMANDS: Record<Severity, string> = {
  critical: "error",
  high: "error",
  medium: "warning",
  low: "notice",
};

/** Annotations for GitHub Actions, worst first since only the first few are shown, then grades. */
export function renderGithub(report: ScanReport, context: ReportContext): string {
  const tally = Tally.of(report);
  const lines = [
    ...alertsOf(report, context).map(annotate),
    ...worstFirst(report.results).filter(({ grade }) => grade !== "A").map(describeGrade),
    `plugfence: ${tally.outcome}. ${tally.describe()}`,
  ];
  return `${lines.join("\n")}\n`;
}

function annotate({ finding, result, rule, place }: Alert): string {
  const { file, line, endLine, column, endColumn } = place;
  // GitHub drops an annotation that gives columns for more than one line.
  const columns = line === endLine ? { col: column, endColumn: Math.max(column, endColumn) } : {};
  const title = `${finding.severity}[${finding.rule}] in ${result.id}`;
  const properties = Object.entries({ file, line, endLine, ...columns, title })
    .map(([name, value]) =>
      `${name}=${escapeData(`${value}`).replace(/[:,]/g, encodeURIComponent)}`
    );
  const steps = finding.trace.map((step, index) => {
    return `${index + 1}. ${step.file}:${step.line} ${step.note}`;
  });
  const text = [finding.message, ...steps, `Fix: ${rule.fix}`].map(escapeData).join("%0A");
  return `::${COMMANDS[finding.severity]} ${properties.join(",")}::${text}`;
}

function describeGrade(result: ScanResult): string {
  return toSafeLine(`plugfence: ${verdictOf(result)} ${pluginPath(result)}: ${mainReason(result)}`);
}

function escapeData(text: string): string {
  return toSafeLine(text).replaceAll("%", "%25");
}
