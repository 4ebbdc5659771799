import { allocateCache, joinCache } from "../cache/cache.ts";
import { UsageError } from "../errors.ts";
import { placeOf } from "../facts/source.ts";
import { checkTarget } from "../plugin/check_target.ts";
import { discoverPlugins } from "../plugin/discover.ts";
import { loadPlugin } from "../plugin/load.ts";
import type { Plugin, PluginRef } from "../plugin/plugin.ts";
import { runSteps, type Steps } from "../steps.ts";
import { escapeControls } from "../text/escape.ts";
import { compareText } from "../text/order.ts";
import { analyse, type Analysis } from "./analysis.ts";
import { applyBaseline } from "./baseline.ts";
import { collectCapabilities } from "./capabilities.ts";
import { measureCoverage } from "./coverage.ts";
import { placeFacts } from "./facts.ts";
import { findAll } from "./findings.ts";
import { judge } from "./grade.ts";
import type { ScanOptions } from "./options.ts";
import type { EntryPoint, ScanResult } from "./result.ts";

/**
 * Scans one plugin: a folder, an archive or a single file. Throws `UsageError` if the target is
 * missing or holds several plugins, for which there is `scanTargets`.
 */
export async function scanPlugin(target: string, options: ScanOptions = {}): Promise<ScanResult> {
  const refs: PluginRef[] = [];
  for await (const ref of discoverPlugins(target, options)) {
    if (refs.push(ref) > 1) {
      throw new UsageError(`${target} holds several plugins. Name one, or use scanTargets().`);
    }
  }
  return scanRef(refs[0], options);
}

/** Scans every plugin in some targets, and gives each result as soon as it is known. */
export async function* scanTargets(
  targets: readonly string[],
  options: ScanOptions = {},
  onRemoteSkipped?: () => void,
): AsyncIterable<ScanResult> {
  for (const target of targets) checkTarget(target);
  let count = 0;
  try {
    for (const target of targets) {
      for await (const ref of discoverPlugins(target, options)) {
        // Filling a cache pays only where there are several plugins.
        if (++count === 2) joinCache(allocateCache());
        if (ref.remote && options.localOnly) onRemoteSkipped?.();
        else yield await scanRef(ref, options);
      }
    }
  } finally {
    joinCache(undefined);
  }
}

/** Scans one of the plugins that `discoverPlugins` found. */
async function scanRef(ref: PluginRef, options: ScanOptions): Promise<ScanResult> {
  return scanLoaded(await loadPlugin(ref, options), options);
}

/** Scans a plugin whose files are listed, wherever they lie. */
export function scanLoaded(plugin: Plugin, options: ScanOptions): Promise<ScanResult> {
  return runSteps(scanSteps(plugin, options));
}

function* scanSteps(plugin: Plugin, options: ScanOptions): Steps<ScanResult> {
  return conclude(yield* analyse(plugin, options), options);
}

function conclude(analysis: Analysis, options: ScanOptions): ScanResult {
  const { plugin } = analysis;
  const { ref } = plugin;
  const facts = placeFacts(analysis, options);
  const { hashes } = analysis.reader;
  const name = { target: ref.target, root: ref.root, id: plugin.id, kind: plugin.kind };
  const { findings, hidden } = applyBaseline(findAll(facts, hashes), options.baseline, name);
  const coverage = measureCoverage(analysis, options);
  return {
    ...name,
    ...judge(findings, coverage.skipped, options.failOn),
    findings,
    ...collectCapabilities(facts),
    entryPoints: listEntryPoints(analysis),
    manifest: facts.manifest.status === "found" ? facts.manifest.manifest : null,
    coverage,
    hidden,
    ...options.hashFiles &&
      {
        files: Object.fromEntries([...hashes].sort(([left], [right]) => compareText(left, right))),
      },
  };
}

function listEntryPoints({ entries }: Analysis): EntryPoint[] {
  const distinct = new Map<string, EntryPoint>();
  for (const { label, span, reach } of entries) {
    const { file, line } = placeOf(span);
    distinct.set(`${label}\n${file}\n${line}`, { label: escapeControls(label), file, line, reach });
  }
  return [...distinct.values()].sort((left, right) =>
    compareText(left.reach, right.reach) || compareText(left.file, right.file) ||
    left.line - right.line
  );
}
