import { PERMISSION_KINDS } from "../../manifest/permissions.ts";
import type { ScanResult, Skipped } from "../../scan/result.ts";
import {
  counted,
  countSeverities,
  describeSkipped,
  describeValue,
  gapsOf,
  isBlocked,
  pluginPath,
  verdictOf,
} from "../summary.ts";
import { renderFindings } from "./findings.ts";
import { type Cell, joinBlocks, type Layout } from "./layout.ts";

const LIST_LENGTH = 8;
const VALUES_A_KIND = 16;

/** One plugin in full: its grade, what runs, what it can reach, its findings and the gaps. */
export function renderPlugin(result: ScanResult, layout: Layout): string[] {
  if (isUnread(result)) {
    const reason = describeSkipped(gapsOf(result)[0]);
    return layout.hang(["incomplete", "Incomplete  "], `${pluginPath(result)}: ${reason}`);
  }
  return joinBlocks([
    renderGrade(result, layout),
    renderEntryPoints(result, layout),
    renderCapabilities(result, layout),
    renderFindings(result.findings, layout),
    renderSkipped("Could not be read", skippedWith(result, "incomplete"), layout),
    renderSkipped("Not fully read, so B at best", skippedWith(result, "partial"), layout),
    layout.verbose ? renderSkipped("Not analysed", skippedWith(result, "note"), layout) : [],
    renderTotals(result, layout),
  ]);
}

/** There is one reason why nothing was read, and nothing else to tell. */
function isUnread(result: ScanResult): boolean {
  return result.coverage.analyzed === 0 && result.findings.length === 0 && !result.complete &&
    gapsOf(result).length === 1;
}

function skippedWith(result: ScanResult, effect: Skipped["effect"]): Skipped[] {
  return result.coverage.skipped.filter((skipped) => skipped.effect === effect);
}

function renderGrade(result: ScanResult, layout: Layout): string[] {
  const label = result.grade === null ? "Incomplete  " : `Grade ${result.grade}  `;
  const indent = " ".repeat(label.length);
  const [gap, ...others] = gapsOf(result);
  const more = others.length > 0 ? ` (+${others.length})` : "";
  return [
    ...layout.hang([verdictOf(result), label], ["bold", `${result.id} (${result.kind})`]),
    ...layout.hang(indent, ["dim", pluginPath(result)]),
    ...gap ? layout.hang(indent, describeSkipped(gap) + more) : [],
  ];
}

function renderEntryPoints(result: ScanResult, layout: Layout): string[] {
  const automatic = result.entryPoints.filter(({ reach }) => reach === "automatic");
  if (automatic.length === 0) return layout.hang(["bold", "Runs by itself: "], "nothing found");
  const { shown, rest } = layout.shorten(automatic, LIST_LENGTH);
  const rows = shown.map(({ label, file, line }): Cell[] => [label, ["dim", `${file}:${line}`]]);
  return [layout.paint("bold", "Runs by itself"), ...layout.table(rows, "  ", "wrap"), ...rest];
}

function renderCapabilities(result: ScanResult, layout: Layout): string[] {
  const kinds = PERMISSION_KINDS.filter((kind) => result.capabilities[kind].length > 0);
  if (kinds.length === 0) return layout.hang(["bold", "Can reach: "], "nothing found in its code");
  const manifest = result.manifest ? `(manifest: ${result.manifest.source})` : "(no manifest)";
  const lines = kinds.flatMap((kind) => {
    const values = result.capabilities[kind].map(describeValue);
    const { shown } = layout.shorten(values, VALUES_A_KIND);
    const more = shown.length < values.length ? `, and ${values.length - shown.length} more` : "";
    return layout.prose(["gutter", `  ${kind.padEnd(7)}`], shown.join(", ") + more);
  });
  return [
    ...layout.hang(["bold", "Can reach "], ["dim", manifest]),
    ...layout.verbose ? renderUses(result, layout) : lines,
  ];
}

function renderUses(result: ScanResult, layout: Layout): string[] {
  return PERMISSION_KINDS.flatMap((kind) =>
    result.capabilityUses.filter((use) => use.kind === kind).flatMap((use) => {
      const what = describeValue(use.value) + (use.mode ? `, ${use.mode}` : "");
      const where = `${use.file}:${use.line}${use.reach === "dormant" ? ", dormant" : ""}`;
      return layout.hang(["gutter", `  ${kind.padEnd(7)}`], `${what}  at ${where}`);
    })
  );
}

function renderSkipped(title: string, skipped: Skipped[], layout: Layout): string[] {
  if (skipped.length === 0) return [];
  const { shown, rest } = layout.shorten(skipped, LIST_LENGTH);
  return [
    ...layout.hang("", ["bold", title]),
    ...shown.flatMap((entry) => layout.hang("  - ", describeSkipped(entry))),
    ...rest,
  ];
}

function renderTotals(result: ScanResult, layout: Layout): string[] {
  const { analyzed, skipped } = result.coverage;
  const outcome = result.passed ? "Passed" : isBlocked(result) ? "Blocked" : "Incomplete";
  const hidden = result.hidden > 0 ? `, ${result.hidden} hidden by the baseline` : "";
  const gaps = gapsOf(result).length;
  const notes = skipped.length - gaps;
  const coverage = [
    `${counted(analyzed, "file")} analysed`,
    ...gaps > 0 ? [`${counted(gaps, "part")} not fully read`] : [],
    ...notes > 0 ? [`${notes} skipped${layout.verbose ? "" : " (--verbose lists them)"}`] : [],
  ];
  return layout.hang(
    [verdictOf(result), `${outcome}: `],
    `${countSeverities(result.findings)}${hidden}. ${coverage.join(", ")}.`,
  );
}
