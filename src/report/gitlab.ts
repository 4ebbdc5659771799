import { areComplete } from "../scan/grade.ts";
import type { ScanReport } from "../scan/result.ts";
import { escapeControls } from "../text/escape.ts";
import { VERSION } from "../version.ts";
import type { ReportContext } from "./context.ts";
import { escapeMarkdown } from "./markdown_text.ts";
import { type Alert, alertsOf } from "./repository.ts";
import { toSafeJson } from "./safe_text.ts";
import { describeRemote } from "./summary.ts";

const TOOL = {
  id: "plugfence",
  name: "plugfence",
  version: VERSION,
  vendor: { name: "plugfence" },
};

/** The schema demands times, but the same input must give the same bytes. */
const NO_TIME = "1970-01-01T00:00:00";

const SEVERITY_NAMES = { critical: "Critical", high: "High", medium: "Medium", low: "Low" };

/** GitLab's SAST report, schema 15.0.4. */
export function renderGitlab(report: ScanReport, context: ReportContext): string {
  const messages = describeRemote(report.remoteSkipped).map((value) => ({ level: "warn", value }));
  const scan = {
    analyzer: TOOL,
    scanner: TOOL,
    type: "sast",
    status: areComplete(report.results) ? "success" : "failure",
    start_time: NO_TIME,
    end_time: NO_TIME,
    ...messages.length > 0 && { messages },
  };
  const vulnerabilities = alertsOf(report, context).map(toVulnerability);
  return `${toSafeJson({ version: "15.0.4", scan, vulnerabilities }, 2)}\n`;
}

function toVulnerability({ id, finding, rule, place }: Alert): object {
  return {
    id,
    name: rule.summary.slice(0, 255),
    // GitLab renders these two as Markdown.
    description: `${escapeMarkdown(finding.message)}\n\n${rule.why}`,
    solution: rule.fix,
    severity: SEVERITY_NAMES[finding.severity],
    identifiers: [
      { type: "plugfence_rule", name: rule.id, value: rule.id },
      ...rule.cwe.map((cwe) => ({ type: "cwe", name: `CWE-${cwe}`, value: `${cwe}` })),
      ...rule.owasp.map((entry) => ({ type: "owasp", name: entry, value: entry })),
    ],
    location: { file: escapeControls(place.file), start_line: place.line, end_line: place.endLine },
  };
}
