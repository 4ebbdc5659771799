import { basename } from "node:path";
import { UsageError } from "../../errors.ts";
import { checkTarget } from "../../plugin/check_target.ts";
import { decide, gateOptions } from "../../publish/gate.ts";
import { formatPinMetadata } from "../../publish/pin.ts";
import { pathsWithin } from "../../publish/places.ts";
import { runPublisher } from "../../publish/publisher.ts";
import {
  describeTarget,
  describeUnscanned,
  formatTargets,
  type ReceiptTarget,
} from "../../publish/receipt.ts";
import type { Override } from "../../publish/verdict.ts";
import { renderTerminal } from "../../report/terminal.ts";
import { withIsolatedWorker } from "../../scan/isolated.ts";
import type { ScanOptions } from "../../scan/options.ts";
import type { ScanReport } from "../../scan/result.ts";
import { readSealKey } from "../../seal/key.ts";
import { type CommandSpec, type Invocation, TEXT_OR_JSON } from "../command.ts";
import { printJson, printNote, writeResult } from "../output.ts";
import { checkOutputs, OutputFile } from "../output_file.ts";
import {
  GRADING_OPTIONS,
  READING_OPTIONS,
  type ScanFlags,
  toScanOptions,
} from "../scan_options.ts";
import { terminalStyle } from "../terminal_style.ts";

interface Flags extends ScanFlags {
  format: "text" | "json";
  forcePublish?: boolean;
  skipScan?: boolean;
  reason?: string;
  receipt?: string;
  pinMetadata?: string;
  keyFile?: string;
  baseline?: string;
}

interface Examined {
  /** Absent if the scan was skipped. */
  report?: ScanReport;
  record: ReceiptTarget;
}

async function run(
  { args: [target], options: flags, trailing }: Invocation<Flags>,
): Promise<number> {
  const override = checkFlags(flags, trailing);
  const options = await readOptions(flags);
  const { report, record } = await examineAndRecord(target, options, flags, override);
  const decision = decide(record, override);

  if (report && flags.format === "text") writeResult(renderTerminal(report, terminalStyle()));
  printNote(decision.message);
  let published = false;
  try {
    if (decision.open && trailing) {
      await publish(target, trailing, flags);
      published = true;
    }
  } finally {
    if (flags.format === "json") {
      const { status, grade, digest } = record;
      const outcome = { passed: decision.open, published, status, grade, digest };
      const details = { override: override ?? null, results: report?.results ?? [] };
      printJson({ schemaVersion: 1, ...outcome, ...details });
    }
  }
  return decision.exitCode;
}

function checkFlags(flags: Flags, command: string[] | undefined): Override | undefined {
  const { forcePublish, skipScan, receipt, pinMetadata, keyFile } = flags;
  const reason = flags.reason?.trim() || undefined;
  const mistakes: [boolean | undefined, string][] = [
    [command?.length === 0, "Name the publisher after --, or leave -- out to only check the gate."],
    [forcePublish && skipScan, "Choose one of --force-publish and --skip-scan."],
    [
      forcePublish && receipt === undefined && pinMetadata === undefined,
      "--force-publish needs --receipt FILE or --pin-metadata FILE, so that the findings stay on record.",
    ],
    [skipScan && !reason, "--skip-scan needs --reason TEXT, which goes on record."],
    [
      reason !== undefined && !skipScan && !forcePublish,
      "--reason goes with --skip-scan or --force-publish.",
    ],
    [
      keyFile !== undefined && receipt === undefined,
      "--key-file seals a receipt: add --receipt FILE.",
    ],
  ];
  for (const [made, message] of mistakes) if (made) throw new UsageError(message);
  if (skipScan) return { flag: "skip-scan", reason };
  return forcePublish ? { flag: "force-publish", reason } : undefined;
}

async function readOptions(flags: Flags): Promise<ScanOptions> {
  const options = await toScanOptions({ ...flags, baseline: undefined } as Flags);
  if (flags.baseline !== undefined || Object.keys(options.policy?.severities ?? {}).length > 0) {
    printNote("note: baselines and severity overrides do not apply to publish.");
  }
  return gateOptions(options);
}

/** The records are whole before the publisher starts, and are written when the gate is shut too. */
async function examineAndRecord(
  target: string,
  options: ScanOptions,
  flags: Flags,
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

/** In a folder, `.` and a bare `npm publish` mean the files that were scanned. */
async function publish(target: string, command: string[], { format }: Flags): Promise<void> {
  const cwd = Deno.statSync(target).isDirectory ? target : ".";
  // Its arguments may hold a token, so only its name is shown.
  printNote(`Running ${command[0]}${cwd === "." ? "" : ` in ${cwd}`}.`);
  if (/^(?:p?npm|yarn)$/.test(command[0]) && Deno.statSync(target).isDirectory) {
    printNote(
      "note: packing scripts run after the scan. To be sure, gate the tarball of `npm pack`.",
    );
  }
  await runPublisher(command, cwd, format === "json" ? Deno.stderr.writable : undefined);
}

export default {
  name: "publish",
  summary: "Scan a plugin, and run its publisher only if the gate opens",
  arguments: [{
    name: "<dir>",
    summary: "the plugin's folder, where the publisher runs, or archive",
  }],
  trailing: "[-- command...]",
  options: [
    { flags: "--force-publish", summary: "let grade C through; needs --receipt or --pin-metadata" },
    { flags: "--skip-scan", summary: "publish unscanned, and record that; needs --reason" },
    { flags: "--reason <text>", summary: "why the scan is skipped or the gate is forced" },
    { flags: "--receipt <file>", summary: "record the hashes, options, coverage and findings" },
    { flags: "--key-file <file>", summary: "seal the receipt with this key" },
    { flags: "--pin-metadata <file>", summary: "record the outcome as Pinata pin metadata" },
    { flags: "--baseline <file>", summary: "has no effect here: no baseline changes this grade" },
    TEXT_OR_JSON,
    ...[...GRADING_OPTIONS, ...READING_OPTIONS]
      .filter(({ flags }) => !/^--(?:no-scorer|baseline)\b/.test(flags)),
  ],
  examples: [
    "plugfence publish weather-1.0.0.tgz --receipt receipt.json -- npm publish weather-1.0.0.tgz",
    "plugfence publish ./weather --pin-metadata pin.json -- ipfs add -r .",
  ],
  run,
} satisfies CommandSpec<Flags>;
