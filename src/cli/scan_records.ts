import { UsageError } from "../errors.ts";
import { lookAt, realPathOf } from "../file_system.ts";
import { counted } from "../report/summary.ts";
import type { ScanOptions } from "../scan/options.ts";
import type { ScanResult } from "../scan/result.ts";
import type { OptionSpec } from "./command.ts";
import { printNote } from "./output.ts";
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
  baseline?: OutputFile;
  receipt?: OutputFile;
}

/** Checks that the flags go together, and gives the paths that they read and write. */
export function recordPaths(flags: RecordFlags): { read: string[]; written: string[] } {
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
    written: [baseline, flags.receipt].flatMap((path) => path ?? []),
  };
}

/** An old receipt is emptied at once. An old baseline holds people's reasons, so it stays for now. */
export function openRecords(flags: RecordFlags): RecordFiles {
  const [baseline, receipt] = [newBaselinePath(flags), flags.receipt]
    .map((path) => path === undefined ? undefined : new OutputFile(path));
  receipt?.clear();
  return { baseline, receipt };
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

async function prepareBaseline(file: OutputFile, flags: RecordFlags): Promise<RecordWriter> {
  const { formatBaseline, readBaselineFile } = await import("../scan/baseline.ts");
  const source = realPathOf(flags.baseline ?? file.path);
  const isNew = source === realPathOf(file.path) && lookAt(source)?.size === 0;
  const earlier = isNew ? undefined : readBaselineFile(flags.baseline ?? file.path);
  return (results) => {
    file.replace(formatBaseline(results, { reason: flags.reason, earlier }));
    const accepted = results.reduce((sum, { findings }) => sum + findings.length, 0);
    printNote(
      `Accepted ${counted(accepted, "finding")} in ${file.path}. ` +
        `Scans with --baseline ${file.path} will hide them.`,
    );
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
