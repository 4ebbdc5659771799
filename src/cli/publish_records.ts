import { basename } from "node:path";
import { UsageError } from "../errors.ts";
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
import { withIsolatedWorker } from "../scan/isolated.ts";
import type { ScanOptions } from "../scan/options.ts";
import type { ScanReport } from "../scan/result.ts";
import { readSealKey } from "../seal/key.ts";
import { checkOutputs, OutputFile } from "./output_file.ts";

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
  const outputs = given(flags.receipt, flags.pinMetadata);
  checkOutputs(outputs, given(flags.manifest, flags.policy, flags.keyFile, flags.baseline), [
    target,
  ]);
  if (pathsWithin(target, given(flags.keyFile)).length > 0) {
    throw new UsageError(`The key ${flags.keyFile} would be published. Move it out of ${target}.`);
  }
  const [receipt, pin] = [flags.receipt, flags.pinMetadata].map((path) =>
    openRecord(path, override)
  );

  const examined = await examine(target, options, pathsWithin(target, outputs), override);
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
  if (override && /^\/dev\/null$|^nul$/i.test(path)) {
    throw new UsageError(`${path} keeps no record of --${override.flag}. Name a file.`);
  }
  file.clear();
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
      const { hashes } = await worker.run("takeInventory", target, options);
      return { record: describeUnscanned(hashes, records) };
    }
    const report = await worker.run("scan", target, options);
    return { report, record: describeTarget(report.results, records) };
  });
}
