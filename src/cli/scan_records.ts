import { UsageError } from "../errors.ts";
import { realPathOf } from "../file_system.ts";
import { counted } from "../report/summary.ts";
import type { ScanOptions } from "../scan/options.ts";
import type { ScanResult } from "../scan/result.ts";
import type { OptionSpec } from "./command.ts";
import { KeptFile } from "./kept_file.ts";
import { printNote } from "./output.ts";
import { type Output, outputAt } from "./output_checks.ts";
import { OutputFile } from "./output_file.ts";

/** The flags for what a scan reads and leaves behind besides reports: baselines and receipts. */
export const RECORD_OPTIONS: readonly OptionSpec[] = [
  { flags: "--baseline <file>", summary: "hide and count the findings that this file accepts" },
  {
    flags: "--write-baseline [file]",
    summary: "accept every finding, in this file or the one that --baseline names",
  },
  { flags: "--reason <text>", summary: "why --write-baseline accepts the new findings" },
  { flags: "--receipt <file>", summary: "record the files' hashes and the result" },
  { flags: "--key-file <file>", summary: "seal the receipt with this key" },
];

export interface RecordFlags {
  baseline?: string;
  writeBaseline?: string | true;
  reason?: string;
  receipt?: string;
  keyFile?: string;
}

/** Writes one record once every result is in. `outputs` are all the files that the scan writes. */
type RecordWriter = (results: ScanResult[], outputs: readonly string[]) => void;

/** The open files of the records that the flags ask for. */
export interface RecordFiles {
  baseline?: KeptFile;
  receipt?: OutputFile;
}

/** Checks that the flags go together, and gives the paths that they read and write. */
export function recordPaths(flags: RecordFlags): { read: string[]; written: Output[] } {
  if (flags.keyFile !== undefined && flags.receipt === undefined) {
    throw new UsageError("--key-file seals a receipt. Add --receipt FILE.");
  }
  if (flags.reason !== undefined && (!flags.writeBaseline || flags.reason.trim() === "")) {
    throw new UsageError("--reason needs some text, and goes with --write-baseline FILE.");
  }
  const baseline = newBaselinePath(flags);
  const isRewritten = baseline !== undefined && flags.baseline !== undefined &&
    realPathOf(baseline) === realPathOf(flags.baseline);
  return {
    read: [flags.keyFile, isRewritten ? undefined : flags.baseline].flatMap((path) => path ?? []),
    written: [...outputAt(baseline), ...outputAt(flags.receipt, "receipt")],
  };
}

/** Opens the files, and leaves what they hold alone. */
export function openRecords(flags: RecordFlags): RecordFiles {
  const baseline = newBaselinePath(flags);
  return {
    baseline: baseline === undefined ? undefined : new KeptFile(baseline),
    receipt: flags.receipt === undefined ? undefined : new OutputFile(flags.receipt),
  };
}

/** Adds to `options` what the records need, and gives their writers. */
export async function prepareRecords(
  flags: RecordFlags,
  files: RecordFiles,
  options: ScanOptions,
): Promise<RecordWriter[]> {
  const writers: RecordWriter[] = [];
  if (files.baseline) {
    writers.push(await prepareBaseline(files.baseline, flags));
  } else if (flags.baseline !== undefined) {
    const { readBaselineFile } = await import("../scan/baseline.ts");
    options.baseline = readBaselineFile(flags.baseline);
  }
  if (files.receipt) {
    options.hashFiles = true;
    writers.push(await prepareReceipt(files.receipt, flags, options));
  }
  return writers;
}

function newBaselinePath({ baseline, writeBaseline }: RecordFlags): string | undefined {
  if (writeBaseline !== true) return writeBaseline;
  if (baseline !== undefined) return baseline;
  throw new UsageError("--write-baseline needs a file: give one, or add --baseline FILE.");
}

async function prepareBaseline(file: KeptFile, flags: RecordFlags): Promise<RecordWriter> {
  const { formatBaseline, readBaselineFile } = await import("../scan/baseline.ts");
  const { readText } = await import("../manifest/document.ts");
  const { rewriteBaseline } = await import("./baseline_rewrite.ts");
  const { path, isFilled } = file;
  const named = flags.baseline !== undefined && realPathOf(flags.baseline) !== realPathOf(path)
    ? readBaselineFile(flags.baseline).accepted
    : [];
  const own = isFilled ? readBaselineFile(path).accepted : [];
  const earlier = { source: path, accepted: [...named, ...own] };
  const older = isFilled
    ? readText(path, "baseline")
    : JSON.stringify({ schemaVersion: 1, accepted: named });
  return (results) => {
    const newer = formatBaseline(results, { reason: flags.reason, earlier });
    const { text, kept, dropped, lostComments } = rewriteBaseline(older, newer, results);
    file.replace(text);
    const accepted = results.reduce((sum, { findings }) => sum + findings.length, 0);
    printNote(
      `Accepted ${counted(accepted, "finding")} in ${path}. ` +
        `Scans with --baseline ${path} will hide them.`,
    );
    if (kept.length > 0) {
      printNote(`Kept ${counted(kept.length, "finding")} of plugins that were not fully read.`);
    }
    for (const { rule, plugin, reason } of dropped) {
      printNote(`Dropped ${rule} of ${plugin}, which had the reason: ${reason}`);
    }
    for (const comment of lostComments) printNote(`Dropped with its entry: ${comment}`);
  };
}

async function prepareReceipt(
  file: OutputFile,
  { keyFile }: RecordFlags,
  options: ScanOptions,
): Promise<RecordWriter> {
  const { formatReceipt } = await import("../publish/receipt.ts");
  const { readSealKey } = await import("../seal/key.ts");
  const key = keyFile === undefined ? undefined : readSealKey(keyFile);
  return (results, outputs) => file.replace(formatReceipt(results, options, key, outputs));
}
