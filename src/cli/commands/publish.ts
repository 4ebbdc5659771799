import { UsageError } from "../../errors.ts";
import { decide, gateOptions } from "../../publish/gate.ts";
import { runPublisher } from "../../publish/publisher.ts";
import type { Override } from "../../publish/verdict.ts";
import { renderTerminal } from "../../report/terminal.ts";
import type { ScanOptions } from "../../scan/options.ts";
import { type CommandSpec, type Invocation, TEXT_OR_JSON } from "../command.ts";
import { printJson, printNote, writeAside, writeResult } from "../output.ts";
import { examineAndRecord, type RecordFlags } from "../publish_records.ts";
import {
  GRADING_OPTIONS,
  READING_OPTIONS,
  type ScanFlags,
  toScanOptions,
} from "../scan_options.ts";
import { terminalStyle } from "../terminal_style.ts";

interface Flags extends ScanFlags, RecordFlags {
  format: "text" | "json";
  forcePublish?: boolean;
  skipScan?: boolean;
  reason?: string;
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
  await runPublisher(command, cwd, format === "json" ? writeAside : undefined);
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
