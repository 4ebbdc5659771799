import { UsageError } from "../errors.ts";
import { lookAt, realPathOf } from "../file_system.ts";
import { recogniseOwnFile } from "../manifest/own_files.ts";
import { readHead } from "../plugin/check_target.ts";
import { formatOfFile } from "../report/formats.ts";
import type { Shard } from "../scan/shard.ts";
import type { OptionSpec } from "./command.ts";
import { type PlannedReport, planReports, type ReportFlags } from "./report_plan.ts";
import type { RecordFlags } from "./scan_records.ts";

/** The flags for scanning many plugins. */
export const SWEEP_OPTIONS: readonly OptionSpec[] = [
  {
    flags: "--targets-from <file>",
    summary: "read targets from this file, one a line; - is standard input",
    repeatable: true,
  },
  {
    flags: "-j, --jobs <count>",
    summary: "scan this many plugins at once (default: one a core, at most 8)",
  },
  { flags: "--shard <i/n>", summary: "scan only part I of N, counted from 1" },
  {
    flags: "--resume [file]",
    summary: "keep the results in the JSONL output, and scan only what is missing",
  },
  {
    flags: "--exit-zero",
    summary: "exit 0 once every result is written, whatever the grades: for job runners",
  },
];

export interface SweepFlags {
  targetsFrom?: string[];
  jobs?: string;
  shard?: string;
  resume?: string | true;
  exitZero?: boolean;
}

/** The reports to write, and the targets on the command line. */
export interface Plan {
  reports: PlannedReport[];
  named: string[];
  /** The report that `--resume` adds to. */
  resumed?: string;
}

export function parseShard(text: string): Shard {
  const [index, count] = /^(\d{1,9})\/(\d{1,9})$/.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if (index >= 1 && index <= count) return { index, count };
  throw new UsageError(`--shard needs I/N with I from 1 to N, as in 2/8, got "${text}".`);
}

/** Works out what `--resume` refers to: the file after it, or else the JSONL output. */
export function planScan(flags: ReportFlags & RecordFlags & SweepFlags, args: string[]): Plan {
  const { resume } = flags;
  const reports = planReports(flags);
  if (resume === undefined) return { reports, named: args };
  if (flags.receipt !== undefined || flags.writeBaseline) {
    throw new UsageError("A receipt or a baseline needs one whole scan. Leave out --resume.");
  }
  const streams = reports.filter(({ format }) => format === "jsonl");
  const files = streams.flatMap(({ path }) => path ?? []);
  if (resume !== true) {
    const resumed = files.find((path) => realPathOf(path) === realPathOf(resume));
    if (resumed !== undefined) return { reports, named: args, resumed };
    if (formatOfFile(resume) === "jsonl") {
      // The file takes the place of the lines, or of the default report, on standard output.
      const others = reports.filter(({ format, path }) =>
        path !== undefined || (format !== "jsonl" && (flags.format ?? flags.output) !== undefined)
      );
      return {
        reports: [{ format: "jsonl", path: resume }, ...others],
        named: args,
        resumed: resume,
      };
    }
    if (holdsResults(resume)) {
      throw new UsageError(
        `${resume} holds results, and is no plugin. To go on from it, use --resume with ` +
          `--output jsonl=${resume}.`,
      );
    }
  }
  if (files.length === 0) {
    throw new UsageError("--resume goes on from a JSONL file. Add --output FILE.jsonl.");
  }
  // In `--resume DIR`, the word after the flag is a target.
  return { reports, named: resume === true ? args : [resume, ...args], resumed: files[0] };
}

function holdsResults(path: string): boolean {
  const head = lookAt(realPathOf(path))?.isFile && readHead(path);
  return !!head && recogniseOwnFile(head) === "report";
}
