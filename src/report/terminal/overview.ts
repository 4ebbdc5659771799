import { PERMISSION_KINDS } from "../../manifest/permissions.ts";
import type { ScanResult } from "../../scan/result.ts";
import type { ReportContext } from "../context.ts";
import { mainReason, pluginPath, verdictOf } from "../summary.ts";
import { type Cell, cutEnd, cutStart, type Layout } from "./layout.ts";

/** The widths that leave room for one further column, and for two. */
const WIDE = 110;
const VERY_WIDE = 160;
const WIDEST_NAME = 44;
const ENTRIES_A_PLUGIN = 20;

/** One row a plugin, in the order given. */
export function renderOverview(
  results: readonly ScanResult[],
  layout: Layout,
  installations: ReportContext["installations"],
): string[] {
  const nameOf = installations ? ({ id }: ScanResult) => id : chooseNames(results);
  const nameWidth = layout.width === Infinity
    ? Infinity
    : Math.min(Math.floor(layout.width * 0.3), WIDEST_NAME);
  const columns: [string, (result: ScanResult) => Cell][] = [
    ["Grade", (result) => [verdictOf(result), verdictOf(result)]],
    ["Plugin", (result) => cutStart(nameOf(result), nameWidth)],
  ];
  if (installations) {
    columns.push(["Agent", ({ target }) => installations.get(target)?.agent ?? ""]);
    columns.push(["Scope", ({ target }) => installations.get(target)?.scope ?? ""]);
  }
  if (installations && layout.width >= WIDE) {
    columns.push(["Path", (result) => ["dim", cutStart(pluginPath(result), nameWidth)]]);
  }
  if (layout.width >= (installations ? VERY_WIDE : WIDE)) {
    columns.push(["Can reach", describeKinds]);
  }
  columns.push(["Why", describeReason]);
  const header = columns.map(([title]): Cell => ["bold", title]);
  const rows = results.flatMap((result) => [
    columns.map(([, cellOf]) => cellOf(result)),
    // One settings file holds many hooks and servers, which an auditor wants by name.
    ...(installations ? listAutomatic(result, layout) : []).map((label) =>
      columns.map((_, column): Cell => column === 1 ? ["dim", cutEnd(`  ${label}`, nameWidth)] : "")
    ),
  ]);
  return layout.table([header, ...rows], "", layout.verbose ? "wrap" : "cut");
}

function listAutomatic({ entryPoints }: ScanResult, layout: Layout): string[] {
  const automatic = entryPoints.filter(({ reach }) => reach === "automatic");
  const labels = [...new Set(automatic.map(({ label }) => label))];
  const { shown } = layout.shorten(labels, ENTRIES_A_PLUGIN);
  return shown.length < labels.length
    ? [...shown, `and ${labels.length - shown.length} more`]
    : shown;
}

/** A plugin goes by its name, or by its path where several share a name. */
function chooseNames(results: readonly ScanResult[]): (result: ScanResult) => string {
  const namesakes = Map.groupBy(results, ({ id }) => id);
  return (result) => namesakes.get(result.id)!.length > 1 ? pluginPath(result) : result.id;
}

function describeKinds(result: ScanResult): Cell {
  const kinds = PERMISSION_KINDS.filter((kind) => result.capabilities[kind].length > 0);
  return ["dim", kinds.join(" ") || "-"];
}

function describeReason(result: ScanResult): Cell {
  const more = result.findings.length > 1 ? ` (+${result.findings.length - 1})` : "";
  const unread = !result.complete && result.grade !== null ? "(incomplete) " : "";
  return [result.passed ? "dim" : undefined, unread + mainReason(result) + more];
}
