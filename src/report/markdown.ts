import { PERMISSION_KINDS } from "../manifest/permissions.ts";
import { findRule } from "../rules/registry.ts";
import type { Finding, ScanReport, ScanResult, TraceStep } from "../scan/result.ts";
import { VERSION } from "../version.ts";
import type { ReportContext } from "./context.ts";
import { escapeMarkdown, markdownCode, markdownTable } from "./markdown_text.ts";
import {
  counted,
  describeSkipped,
  gapsOf,
  pluginPath,
  stepsOf,
  summarizeFindings,
  Tally,
  verdictOf,
  worstFirst,
} from "./summary.ts";

// A comment or a job summary has a size limit.
const MOST_PLUGINS = 40;
const MOST_ITEMS = 20;

/** Markdown for a pull request or a job summary: a table of all, then each one with findings. */
export function renderMarkdown(report: ScanReport, { verbose = false }: ReportContext): string {
  const tally = Tally.of(report);
  const results = worstFirst(report.results);
  const notable = results.filter((result) =>
    results.length === 1 || result.grade !== "A" || result.findings.length > 0
  );
  const sections = notable.map((result) => renderPlugin(result, verbose ? Infinity : MOST_ITEMS));
  const blocks = [
    `# plugfence: ${tally.outcome}`,
    tally.describe(),
    markdownTable(["Grade", "Plugin", "Path", "Findings"], results.map(toRow)),
    ...shorten(sections, verbose ? Infinity : MOST_PLUGINS, "plugin"),
    `Scanned by plugfence ${VERSION}.`,
  ];
  return `${blocks.join("\n\n")}\n`;
}

function toRow(result: ScanResult): string[] {
  const grade = result.passed ? verdictOf(result) : `**${verdictOf(result)}**`;
  return [
    grade,
    markdownCode(result.id),
    markdownCode(pluginPath(result)),
    summarizeFindings(result),
  ];
}

function renderPlugin(result: ScanResult, most: number): string {
  const reach = PERMISSION_KINDS.filter((kind) => result.capabilities[kind].length > 0).map((
    kind,
  ) =>
    `- ${kind}: ${shorten(result.capabilities[kind].map(markdownCode), most, "value").join(", ")}`
  );
  const automatic = result.entryPoints.filter((entry) => entry.reach === "automatic")
    .map(({ label, file, line }) =>
      `- ${markdownCode(label)} at ${markdownCode(`${file}:${line}`)}`
    );
  const gaps = gapsOf(result).map((gap) =>
    `- ${gap.effect}: ${escapeMarkdown(describeSkipped(gap))}`
  );
  const { analyzed, skipped } = result.coverage;
  return [
    `## ${verdictOf(result)}: ${markdownCode(result.id)}`,
    `${counted(analyzed, "file")} analysed, ${skipped.length} skipped.`,
    ...section("Runs by itself", shorten(automatic, most, "entry point")),
    ...section("Can reach", reach),
    ...section("Findings", shorten(result.findings.map(renderFinding), most, "finding")),
    ...section("Not fully read", shorten(gaps, most, "file")),
  ].join("\n\n");
}

function renderFinding(finding: Finding, index: number, all: readonly Finding[]): string {
  const { severity, rule, message, file, line } = finding;
  const title = `- **${severity}** ${markdownCode(rule)} at ${markdownCode(`${file}:${line}`)}: ` +
    escapeMarkdown(message);
  if (severity === "low") return title;
  const code = finding.snippet?.text ? [`  - ${markdownCode(finding.snippet.text)}`] : [];
  const evidence = finding.trace.length > 0 ? stepsOf(finding).map(renderStep) : code;
  const fix = all[index - 1]?.rule === rule ? undefined : findRule(rule)?.fix;
  return [title, ...evidence, ...fix ? [`  - Fix: ${fix}`] : []].join("\n");
}

function renderStep({ file, line, note, snippet }: TraceStep, index: number): string {
  const parts = [
    markdownCode(`${file}:${line}`),
    escapeMarkdown(note),
    markdownCode(snippet?.text ?? ""),
  ];
  return `  ${index + 1}. ${parts.filter(Boolean).join(" — ")}`;
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`### ${title}`, lines.join("\n")] : [];
}

function shorten(items: string[], most: number, noun: string): string[] {
  if (items.length <= most) return items;
  const rest = counted(items.length - most, `more ${noun}`);
  return [...items.slice(0, most), `\n_${rest} (--verbose shows them)_`];
}
