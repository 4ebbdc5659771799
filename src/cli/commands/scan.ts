import { ExitCode } from "../../errors.ts";
import type { ScanOptions } from "../../scan/options.ts";
import type { ScanResult } from "../../scan/result.ts";
import type { CommandSpec, Invocation } from "../command.ts";
import { checkOutputs } from "../output_file.ts";
import { confine } from "../permissions.ts";
import { planReports, REPORT_OPTIONS, type ReportFlags } from "../report_plan.ts";
import { ReportSet } from "../report_set.ts";
import {
  GRADING_OPTIONS,
  READING_OPTIONS,
  type ScanFlags,
  toScanOptions,
} from "../scan_options.ts";
import {
  openRecords,
  prepareRecords,
  RECORD_OPTIONS,
  type RecordFiles,
  type RecordFlags,
  recordPaths,
} from "../scan_records.ts";
import { listTargets, placeTargets } from "../scan_targets.ts";

interface Flags extends ScanFlags, ReportFlags, RecordFlags {
  failOn?: ScanOptions["failOn"];
  installed?: boolean;
}

const EXIT_CODES = {
  Passed: ExitCode.passed,
  Blocked: ExitCode.failed,
  Incomplete: ExitCode.noAnswer,
};

async function run({ args, options: flags }: Invocation<Flags>): Promise<number> {
  const { reports, recordFiles, outputs } = await openOutputs(flags, args);
  confine("scan");

  const options = await toScanOptions(flags);
  if (flags.failOn) options.failOn = flags.failOn;
  const recordWriters = await prepareRecords(flags, recordFiles, options);
  const { targets, installations } = await listTargets(args, flags.installed ?? false);

  const recorded: ScanResult[] = [];
  const { scanTargets } = await import("../../scan/scan.ts");
  for await (const result of scanTargets(targets, options, () => reports.tally.remoteSkipped++)) {
    if (recordWriters.length > 0) recorded.push(result);
    // The hashes are for the receipt: asking for one does not change the reports.
    reports.add({ ...result, files: undefined });
  }
  for (const write of recordWriters) write(recorded, outputs);
  reports.finish({ verbose: flags.verbose, installations, placeOfTarget: placeTargets(targets) });
  return EXIT_CODES[reports.tally.outcome];
}

/** All that needs the right to write. No byte of a plugin has been read yet. */
async function openOutputs(
  flags: Flags,
  targets: string[],
): Promise<{ reports: ReportSet; recordFiles: RecordFiles; outputs: string[] }> {
  const plan = planReports(flags);
  const { read, written } = recordPaths(flags);
  const inputs = [flags.manifest, flags.policy, ...read].flatMap((path) => path ?? []);
  const outputs = [...plan.flatMap(({ path }) => path ?? []), ...written];
  checkOutputs(outputs, inputs, targets);
  return { reports: await ReportSet.open(plan), recordFiles: openRecords(flags), outputs };
}

export default {
  name: "scan",
  summary: "Grade plugins, skills and MCP servers without running them",
  arguments: [{ name: "[target...]", summary: "a folder, file or archive" }],
  options: [
    ...REPORT_OPTIONS,
    {
      flags: "--fail-on <grade>",
      summary: "the best grade that blocks; C unless given",
      choices: ["B", "C", "FAIL"],
    },
    { flags: "--installed", summary: "scan what agents have installed for you and this project" },
    ...GRADING_OPTIONS,
    ...RECORD_OPTIONS,
    ...READING_OPTIONS,
  ],
  examples: [
    "plugfence scan ./my-plugin",
    "plugfence scan --installed",
    "plugfence scan . --local-only --format github --output sarif=out/plugfence.sarif",
  ],
  run,
} satisfies CommandSpec<Flags>;
