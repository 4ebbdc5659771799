import { ExitCode, UsageError } from "../../errors.ts";
import { diffResults, type Snapshot } from "../../manifest/diff.ts";
import { readSavedResults, toSnapshot } from "../../manifest/saved_report.ts";
import { renderDiff } from "../../report/diff.ts";
import { counted } from "../../report/summary.ts";
import type { ScanOptions } from "../../scan/options.ts";
import { type CommandSpec, type Invocation, TEXT_OR_JSON } from "../command.ts";
import { printJson, printNote, writeResult } from "../output.ts";
import { READING_OPTIONS, type ScanFlags, toScanOptions } from "../scan_options.ts";

interface Flags extends ScanFlags {
  format: "text" | "json";
}

/** One of the two versions. */
interface Side {
  path: string;
  results: Snapshot[];
  /** Absent for a saved report. */
  isDocument?: boolean;
}

async function run({ args, options: flags }: Invocation<Flags>): Promise<number> {
  const options = { ...await toScanOptions(flags), hashFiles: true };
  const sides: Side[] = [];
  for (const [index, saved] of args.map(readSavedResults).entries()) {
    const path = args[index];
    sides.push(saved ? { path, results: warnOfLimits(path, saved) } : await scan(path, options));
  }
  const [older, newer] = sides;
  checkAlike(older, newer);
  checkAlike(newer, older);
  const diff = diffResults(older.results, newer.results);
  if (flags.format === "json") printJson(diff);
  else writeResult(renderDiff(diff));
  if (diff.mayDoMore) return ExitCode.failed;
  return diff.complete ? ExitCode.passed : ExitCode.noAnswer;
}

async function scan(target: string, options: ScanOptions): Promise<Side> {
  const { TASKS } = await import("../../scan/tasks.ts");
  const { results, remoteSkipped } = await TASKS.scan(target, options);
  if (remoteSkipped > 0) {
    printNote(`note: ${counted(remoteSkipped, "remote plugin")} of ${target} not compared.`);
  }
  const { isLoneDocument } = await import("../../manifest/diff_side.ts");
  const isDocument = await isLoneDocument(results, options);
  return { path: target, results: results.map(toSnapshot), isDocument };
}

/** A log or a note can do nothing, so it would pass as the new version of any plugin. */
function checkAlike(side: Side, other: Side): void {
  if (!side.isDocument || other.isDocument) return;
  const [{ id }] = side.results;
  if (other.results.length === 1 && other.results[0].id === id) return;
  throw new UsageError(
    `Cannot compare ${side.path} with ${other.path}: it is one document, and no plugin or JSON ` +
      "report. Name the plugin's folder, its archive, or a report from `--format json`.",
  );
}

function warnOfLimits(path: string, results: Snapshot[]): Snapshot[] {
  const hidden = results.reduce((sum, result) => sum + result.hidden, 0);
  if (hidden > 0) {
    printNote(`note: a baseline hid ${counted(hidden, "finding")} from ${path}: not compared.`);
  }
  const unhashed = results.flatMap(({ coverage }) => coverage.skipped)
    .filter(({ cause, effect, sha256 }) => cause === "unparsed" && effect === "partial" && !sha256);
  if (unhashed.length > 0) {
    printNote(
      `note: ${path} has no hashes, so a change in code that was not parsed, such as ` +
        `${unhashed[0].file}, would go unseen. Compare with a receipt (scan --receipt).`,
    );
  }
  return results;
}

export default {
  name: "diff",
  summary: "Show what a new version may newly do",
  arguments: [
    { name: "<old>", summary: "a folder, an archive, or a saved JSON report or receipt" },
    { name: "<new>", summary: "the same, for the new version" },
  ],
  options: [TEXT_OR_JSON, ...READING_OPTIONS],
  examples: [
    "plugfence diff weather-1.0.0.tgz ./weather",
    "plugfence diff approved.json ./weather",
  ],
  run,
} satisfies CommandSpec<Flags>;
