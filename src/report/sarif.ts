import type * as Sarif from "sarif";
import { RULES } from "../rules/registry.ts";
import { areComplete } from "../scan/grade.ts";
import { type Place, type ScanReport, SEVERITIES, type Severity } from "../scan/result.ts";
import { escapeControls } from "../text/escape.ts";
import { VERSION } from "../version.ts";
import type { ReportContext } from "./context.ts";
import { type Alert, alertsOf, placeInRepository } from "./repository.ts";
import type { RuleText } from "./rule_text.ts";
import { toSafeJson } from "./safe_text.ts";
import { describeRemote, describeSkipped, gapsOf, stepsOf, Tally } from "./summary.ts";

// GitHub rejects a log that goes past these.
const MOST_RESULTS = 25_000;
const MOST_STEPS = 1000;
const LONGEST_DESCRIPTION = 1024;

const RATINGS: Record<Severity, { level: Sarif.Result.level; score: string }> = {
  critical: { level: "error", score: "9.5" },
  high: { level: "error", score: "8.0" },
  medium: { level: "warning", score: "5.5" },
  low: { level: "note", score: "2.0" },
};

/** SARIF 2.1.0, within the rules of GitHub code scanning. */
export function renderSarif(report: ScanReport, context: ReportContext): string {
  const every = alertsOf(report, context);
  const alerts = every.slice(0, MOST_RESULTS);
  const rules = describeRules(alerts);
  const ruleIndex = new Map(rules.map(({ id }, index) => [id, index]));
  const log: Sarif.Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{
      tool: { driver: { name: "plugfence", version: VERSION, semanticVersion: VERSION, rules } },
      invocations: [describeInvocation(report, every.length - alerts.length)],
      columnKind: "utf16CodeUnits",
      results: alerts.map((alert) => toResult(alert, ruleIndex.get(alert.rule.id)!, context)),
      properties: {
        passed: report.passed,
        hidden: Tally.of(report).hidden,
        remoteSkipped: report.remoteSkipped,
        plugins: report.results.map(({ id, root, grade, complete }) => ({
          id,
          root,
          grade,
          complete,
        })),
      },
    }],
  };
  return `${toSafeJson(log, 2)}\n`;
}

/** GitHub rates an alert by its rule alone, so a rule gets the worst rating that it gave here. */
function describeRules(alerts: readonly Alert[]): Sarif.ReportingDescriptor[] {
  const byRule = Map.groupBy(alerts, ({ rule }) => rule.id);
  const rules = new Map(
    [...RULES, ...alerts.map(({ rule }) => rule)].map((rule) => [rule.id, rule]),
  );
  return [...rules.values()].map((rule) => {
    const given = new Set(byRule.get(rule.id)?.map(({ finding }) => finding.severity));
    return describeRule(rule, SEVERITIES.findLast((one) => given.has(one)) ?? rule.severity);
  });
}

function describeRule(rule: RuleText, severity: Severity): Sarif.ReportingDescriptor {
  const cwe = rule.cwe.map((id) => `external/cwe/cwe-${id}`);
  const owasp = rule.owasp.map((id) => `external/owasp/${id}`);
  return {
    id: rule.id,
    name: rule.id.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase()),
    shortDescription: { text: rule.summary },
    fullDescription: { text: rule.why.slice(0, LONGEST_DESCRIPTION) },
    help: {
      text: `${rule.why}\n\nFix: ${rule.fix}`,
      markdown: `${rule.details}\n\n**Why it matters.** ${rule.why}\n\n**Fix.** ${rule.fix}`,
    },
    defaultConfiguration: { level: RATINGS[severity].level },
    properties: {
      tags: ["security", ...cwe, ...owasp].slice(0, 10),
      "security-severity": RATINGS[severity].score,
    },
  };
}

function describeInvocation(report: ScanReport, dropped: number): Sarif.Invocation {
  const notifications = report.results.flatMap((result) =>
    gapsOf(result).map((gap): Sarif.Notification => ({
      level: gap.effect === "incomplete" ? "error" : "warning",
      message: toMessage(`${result.id}: ${describeSkipped(gap)}`),
    }))
  );
  if (dropped > 0) {
    const text = `${dropped} of the least severe results are left out: GitHub takes no more.`;
    notifications.push({ level: "warning", message: { text } });
  }
  for (const text of describeRemote(report.remoteSkipped)) {
    notifications.push({ level: "warning", message: { text } });
  }
  return {
    executionSuccessful: areComplete(report.results),
    toolExecutionNotifications: notifications,
  };
}

function toResult(alert: Alert, ruleIndex: number, context: ReportContext): Sarif.Result {
  const { finding, result, place, id } = alert;
  const steps = stepsOf(finding);
  const locations = steps.slice(-MOST_STEPS).map((step) => ({
    location: {
      ...toLocation(placeInRepository(step, result, context)),
      message: toMessage(step.note || finding.message),
    },
  }));
  return {
    ruleId: finding.rule,
    ruleIndex,
    level: RATINGS[finding.severity].level,
    message: toMessage(finding.message),
    locations: [toLocation(place)],
    partialFingerprints: { primaryLocationLineHash: id },
    ...finding.trace.length > 0 && { codeFlows: [{ threadFlows: [{ locations }] }] },
    properties: {
      plugin: result.id,
      severity: finding.severity,
      confidence: finding.confidence,
      reach: finding.reach,
      "security-severity": RATINGS[finding.severity].score,
    },
  };
}

function toLocation({ file, line, column, endLine, endColumn }: Place): Sarif.Location {
  const uri = file.toWellFormed().split("/").map(encodeURIComponent).join("/");
  const end = endLine === line ? Math.max(endColumn, column + 1) : endColumn;
  return {
    physicalLocation: {
      artifactLocation: { uri },
      region: { startLine: line, startColumn: column, endLine, endColumn: end },
    },
  };
}

/** In SARIF's plain text, brackets make links and braces make placeholders. */
function toMessage(text: string): Sarif.Message {
  return { text: escapeControls(text).replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}
