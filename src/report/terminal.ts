import type { ScanReport } from "../scan/result.ts";
import type { ReportContext } from "./context.ts";
import { defuseWorkflowCommands } from "./safe_text.ts";
import { isBlocked, Tally, VERDICTS, worstFirst } from "./summary.ts";
import { joinBlocks, Layout } from "./terminal/layout.ts";
import { renderOverview } from "./terminal/overview.ts";
import { renderPlugin } from "./terminal/plugin.ts";

/** Up to this many plugins are all shown in full. */
const FEW_PLUGINS = 3;
/** Of more, this many blocked ones are. */
const BLOCKED_IN_FULL = 10;

/** The report for a terminal or a log: one plugin in full, or a table of many, worst first. */
export function renderTerminal(report: ScanReport, context: ReportContext): string {
  const layout = new Layout(context);
  const lines = report.results.length === 1 && !context.installations
    ? renderOne(report, layout)
    : renderMany(report, layout, context);
  return defuseWorkflowCommands(`${lines.join("\n")}\n`);
}

function renderOne(report: ScanReport, layout: Layout): string[] {
  const tally = new Tally();
  tally.remoteSkipped = report.remoteSkipped;
  return [
    ...renderPlugin(report.results[0], layout),
    ...tally.describeOmissions().flatMap((sentence) => layout.hang("", sentence)),
  ];
}

function renderMany(report: ScanReport, layout: Layout, context: ReportContext): string[] {
  const tally = Tally.of(report);
  const worst = VERDICTS.find((verdict) => tally.verdicts.get(verdict)! > 0) ?? "incomplete";
  const headline = layout.hang([worst, `${tally.outcome}. `], tally.describe());
  if (report.results.length === 0) return headline;

  const results = worstFirst(report.results);
  const showsAll = layout.verbose || (results.length <= FEW_PLUGINS && !context.installations);
  const blocked = context.installations ? [] : results.filter(isBlocked).slice(0, BLOCKED_IN_FULL);
  const detailed = showsAll ? results : blocked;
  const rule = [layout.paint("dim", "-".repeat(Math.min(layout.width, 72)))];
  const hint = "To see a plugin in full, scan it alone, or add --verbose to see them all.";
  return joinBlocks([
    headline,
    renderOverview(results, layout, context.installations),
    ...detailed.flatMap((result) => [rule, renderPlugin(result, layout)]),
    detailed.length > 0 ? rule : [],
    [...detailed.length < results.length ? layout.hang("", ["dim", hint]) : [], ...headline],
  ]);
}
