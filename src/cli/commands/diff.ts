import { ExitCode } from "../../errors.ts";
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

async function run({ args, options: flags }: Invocation<Flags>): Promise<number> {
  const options = { ...await toScanOptions(flags), hashFiles: true };
  const [older, newer] = args.map(readSavedResults);
  const diff = diffResults(
    older ? warnOfLimits(args[0], older) : await scan(args[0], options),
    newer ? warnOfLimits(args[1], newer) : await scan(args[1], options),
  );
  if (flags.format === "json") printJson(diff);
  else writeResult(renderDiff(diff));
  if (diff.mayDoMore) return ExitCode.failed;
  return diff.complete ? ExitCode.passed : ExitCode.noAnswer;
}

async function scan(target: string, options: ScanOptions): Promise<Snapshot[]> {
  const { TASKS } = await import("../../scan/tasks.ts");
  const { results, remoteSkipped } = await TASKS.scan(target, options);
  if (remoteSkipped > 0) {
    printNote(`note: ${counted(remoteSkipped, "remote plugin")} of ${target} not compared.`);
  }
  return results.map(toSnapshot);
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
