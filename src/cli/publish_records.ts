import { basename } from "node:path";
import { ExitCode, PlugfenceError, UsageError } from "../errors.ts";
import { checkTarget } from "../plugin/check_target.ts";
import { formatPinMetadata } from "../publish/pin.ts";
import { pathsWithin } from "../publish/places.ts";
import {
  describeTarget,
  describeUnscanned,
  formatTargets,
  type ReceiptTarget,
} from "../publish/receipt.ts";
import type { Override } from "../publish/verdict.ts";
import { describeSkipped } from "../report/summary.ts";
import { withIsolatedWorker } from "../scan/isolated.ts";
import type { ScanOptions } from "../scan/options.ts";
import type { ScanReport } from "../scan/result.ts";
import { readSealKey } from "../seal/key.ts";
import { printNote } from "./output.ts";
import { checkOutputs, outputAt } from "./output_checks.ts";
import { OutputFile } from "./output_file.ts";

/** The files that the gate writes, and those that it must not write over. */
export interface RecordFlags {
  receipt?: string;
  pinMetadata?: string;
  keyFile?: string;
  manifest?: string;
  policy?: string;
  baseline?: string;
}

interface Examined {
  /** Absent if the scan was skipped. */
  report?: ScanReport;
  record: ReceiptTarget;
  /** Why it is not even known which files an unscanned target has. */
  unlisted?: string;
}

/** The records are whole before the publisher starts, and are written when the gate is shut too. */
export async function examineAndRecord(
  target: string,
  options: ScanOptions,
  flags: RecordFlags,
  override: Override | undefined,
): Promise<Examined> {
  const name = basename(checkTarget(target));
  const key = flags.keyFile === undefined ? undefined : readSealKey(flags.keyFile);
  const given = (...paths: (string | undefined)[]): string[] => paths.flatMap((path) => path ?? []);
  const outputs = [
    ...outputAt(flags.receipt, "receipt"),
    ...outputAt(flags.pinMetadata, "pin metadata"),
  ];
  checkOutputs(outputs, given(flags.manifest, flags.policy, flags.keyFile, flags.baseline), [
    target,
  ]);
  if (pathsWithin(target, given(flags.keyFile)).length > 0) {
    throw new UsageError(`The key ${flags.keyFile} would be published. Move it out of ${target}.`);
  }
  const [receipt, pin] = [flags.receipt, flags.pinMetadata].map((path) =>
    openRecord(path, override)
  );
  // Neither is emptied until both are open.
  receipt?.clear();
  pin?.clear();

  const records = pathsWithin(target, outputs.map(({ path }) => path));
  const examined = await examine(target, options, records, override);
  if (examined.unlisted && outputs.length > 0) {
    throw new PlugfenceError(
      `Not published: the files of ${target} cannot be put on record: ${examined.unlisted}. ` +
        "Mend that, or leave out --receipt and --pin-metadata.",
      ExitCode.noAnswer,
    );
  }
  const { results } = examined.record;
  // An override that the grade did not need is not put on record as one.
  const used = override?.flag === "skip-scan" || examined.record.grade === "C"
    ? override
    : undefined;
  receipt?.replace(formatTargets([examined.record], options, { key, override: used }));
  pin?.replace(
    formatPinMetadata(results.length === 1 ? results[0].id : name, examined.record, used),
  );
  return examined;
}

function openRecord(
  path: string | undefined,
  override: Override | undefined,
): OutputFile | undefined {
  if (path === undefined) return undefined;
  const file = new OutputFile(path);
  if (override && !file.keepsText) {
    throw new UsageError(`${path} keeps no record of --${override.flag}. Name a file.`);
  }
  return file;
}

function examine(
  target: string,
  options: ScanOptions,
  records: string[],
  override: Override | undefined,
): Promise<Examined> {
  return withIsolatedWorker(async (worker) => {
    if (override?.flag === "skip-scan") {
      const { hashes, unreadable, roots } = await worker.run("takeInventory", target, options);
      const unhashed = unreadable.filter(({ file }) => !hashes.has(file));
      for (const part of unhashed) printNote(`warning: not hashed: ${describeSkipped(part)}`);
      const unlisted = unhashed.find(({ file }) => roots.includes(file))?.reason;
      return { record: describeUnscanned(hashes, records, unhashed), unlisted };
    }
    const report = await worker.run("scan", target, options);
    return { report, record: describeTarget(report.results, records) };
  });
}
