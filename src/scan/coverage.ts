import { placeOf } from "../facts/source.ts";
import { escapeControls } from "../text/escape.ts";
import { maskSecrets } from "../text/mask.ts";
import { compareText } from "../text/order.ts";
import type { Analysis, Gap } from "./analysis.ts";
import type { ScanOptions } from "./options.ts";
import { findPackedPlugins } from "./packed_plugins.ts";
import type { ScanResult, Skipped } from "./result.ts";

const EFFECTS: readonly Skipped["effect"][] = ["incomplete", "partial", "note"];

/** What was analysed, and all that was not, worst first. */
export function measureCoverage(analysis: Analysis, options: ScanOptions): ScanResult["coverage"] {
  const { plugin, reader, analyzed } = analysis;
  const all = [
    ...plugin.skipped,
    ...findPackedPlugins(plugin, options),
    ...reader.unreadable,
    ...[...analysis.media].filter(([file]) => !analyzed.has(file))
      .map(([file, reason]): Skipped => ({ file, reason, effect: "note" })),
    ...analysis.gaps.map((gap) => describeGap(gap, analysis, options)),
  ];
  const isExplained = all.some(({ effect }) => effect === "incomplete");
  if (analyzed.size === 0 && !plugin.ref.between && !isExplained) {
    const reason = "there is nothing to scan: no code, text or configuration was found";
    all.push({ file: ".", reason, effect: "incomplete", cause: "empty" });
  }
  all.sort((left, right) =>
    EFFECTS.indexOf(left.effect) - EFFECTS.indexOf(right.effect) ||
    compareText(left.file, right.file) || compareText(left.reason, right.reason)
  );
  const distinct = new Map<string, Skipped>();
  for (const entry of all) {
    const reason = escapeControls(maskSecrets(entry.reason));
    const key = `${entry.file}\n${reason}`;
    if (!distinct.has(key)) distinct.set(key, { ...entry, reason });
  }
  return { analyzed: analyzed.size, skipped: [...distinct.values()] };
}

function describeGap(
  { span, reason, effect, cause }: Gap,
  analysis: Analysis,
  options: ScanOptions,
): Skipped {
  const { file, line } = placeOf(span);
  const isIdle = analysis.reach.of(span) === "dormant";
  const isRequired = cause === "not-installed" && options.requireDependencies;
  return {
    file,
    reason: reason.startsWith("syntax error")
      ? reason.replace("error", `error on line ${line}`)
      : reason,
    effect: effect !== "partial" ? effect : isIdle ? "note" : isRequired ? "incomplete" : effect,
    ...cause && { cause },
  };
}
