import { ExitCode } from "../../errors.ts";
import type { ScanOptions } from "../../scan/options.ts";
import type { ScanResult } from "../../scan/result.ts";
import type { Shard } from "../../scan/shard.ts";
import { Sweep } from "../../scan/sweep.ts";
import type { CommandSpec, Invocation } from "../command.ts";
import { checkOutputs, outputAt } from "../output_checks.ts";
import { confine } from "../permissions.ts";
import { REPORT_OPTIONS, type ReportFlags } from "../report_plan.ts";
import { ReportSet } from "../report_set.ts";
import {
  GRADING_OPTIONS,
  parseCount,
  READING_OPTIONS,
  type ScanFlags,
  toAllowance,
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
import {
  attend,
  describeBadLine,
  readLists,
  resumeFrom,
  type TargetList,
  warnOfStaleLines,
} from "../scan_run.ts";
import { Share } from "../scan_share.ts";
import { parseShard, type Plan, planScan, SWEEP_OPTIONS, type SweepFlags } from "../scan_sweep.ts";
import { listTargets, placeTargets } from "../scan_targets.ts";

interface Flags extends ScanFlags, ReportFlags, RecordFlags, SweepFlags {
  failOn?: ScanOptions["failOn"];
  installed?: boolean;
}

const EXIT_CODES = {
  Passed: ExitCode.passed,
  Blocked: ExitCode.failed,
  Incomplete: ExitCode.noAnswer,
};

/** What the user asked for, checked. */
interface Order {
  flags: Flags;
  plan: Plan;
  shard?: Shard;
  lists: TargetList[];
  /** The targets of all lists, each once. */
  listed: string[];
}

/** The files of a scan, open for writing. */
interface Outputs {
  reports: ReportSet;
  recordFiles: RecordFiles;
  paths: string[];
}

async function run({ args, options: flags }: Invocation<Flags>): Promise<number> {
  const plan = planScan(flags, args);
  const shard = flags.shard === undefined ? undefined : parseShard(flags.shard);
  const jobs = flags.jobs === undefined ? undefined : parseCount("--jobs", flags.jobs, 1);
  const sweep = new Sweep({ jobs, ...toAllowance(flags) });
  try {
    const lists = await readLists(flags.targetsFrom);
    const listed = [...new Set(lists.flatMap(({ lines }) => [...lines.keys()]))];
    const outputs = await openOutputs(flags, plan, [...plan.named, ...listed]);
    confine("scan");
    return await scan({ flags, plan, shard, lists, listed }, outputs, sweep);
  } finally {
    sweep.close();
  }
}

async function scan(order: Order, outputs: Outputs, sweep: Sweep): Promise<number> {
  const { flags, plan, shard, lists, listed } = order;
  const { reports } = outputs;
  const options = await toScanOptions(flags);
  if (flags.failOn) options.failOn = flags.failOn;
  const recordWriters = await prepareRecords(flags, outputs.recordFiles, options);
  const { named, installations } = await listTargets(plan.named, flags);
  const share = await Share.of(named, listed, shard);
  if (plan.resumed !== undefined) await resumeFrom(plan.resumed, share, reports);

  const recorded: ScanResult[] = [];
  await attend(sweep.progress, plan, reports, async (line) => {
    for await (const result of sweep.scan(share.targets, options, share)) {
      if (recordWriters.length > 0) recorded.push(result);
      const warning = describeBadLine(result, lists);
      if (warning) line.printNote(warning);
      // The hashes are for the receipt: asking for one does not change the reports.
      reports.add({ ...result, files: undefined });
    }
  });
  if (plan.resumed !== undefined) warnOfStaleLines(plan.resumed, share);
  reports.tally.remoteSkipped = sweep.remoteSkipped;
  for (const write of recordWriters) write(recorded, outputs.paths);
  const placeOfTarget = placeTargets(named.length + listed.length === 1);
  reports.finish({ verbose: flags.verbose, installations, placeOfTarget });
  // An empty shard is no fault of its own, but an empty list is.
  const isExcused = flags.exitZero && named.length + listed.length > 0;
  return isExcused ? ExitCode.passed : EXIT_CODES[reports.tally.outcome];
}

/** All that needs the right to write. No byte of a plugin has been read yet. */
async function openOutputs(flags: Flags, plan: Plan, targets: string[]): Promise<Outputs> {
  const { read, written } = recordPaths(flags);
  const inputs = [flags.manifest, flags.policy, ...flags.targetsFrom ?? [], ...read];
  const outputs = [
    ...plan.reports.flatMap(({ path }) =>
      outputAt(path, path === plan.resumed ? undefined : "report")
    ),
    ...written,
  ];
  checkOutputs(outputs, inputs.flatMap((path) => path ?? []), targets);
  const reports = await ReportSet.open(plan.reports);
  const recordFiles = openRecords(flags);
  // Nothing is emptied until all are open. A baseline never is: it holds people's reasons.
  reports.clear(plan.resumed);
  recordFiles.receipt?.clear();
  return { reports, recordFiles, paths: outputs.map(({ path }) => path) };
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
    ...SWEEP_OPTIONS,
    ...GRADING_OPTIONS,
    ...RECORD_OPTIONS,
    ...READING_OPTIONS,
  ],
  examples: [
    "plugfence scan ./my-plugin",
    "plugfence scan --installed",
    "plugfence scan --targets-from list.txt --output results.jsonl --resume",
    "plugfence scan . --local-only --format github --output sarif=out/plugfence.sarif",
  ],
  run,
} satisfies CommandSpec<Flags>;
