import { UsageError } from "../errors.ts";
import { counted } from "../report/summary.ts";
import type { ScanResult } from "../scan/result.ts";
import type { Progress } from "../scan/sweep.ts";
import { printNote } from "./output.ts";
import { ProgressLine } from "./progress.ts";
import type { ReportSet } from "./report_set.ts";
import type { Share } from "./scan_share.ts";
import type { Plan } from "./scan_sweep.ts";

/** What shells report for a program that Ctrl-C ended. */
const INTERRUPTED = 130;
const MOST_SHOWN = 20;

/** One list of `--targets-from`: what messages call it, and its targets with their line numbers. */
export interface TargetList {
  name: string;
  lines: ReadonlyMap<string, number>;
}

export async function readLists(sources: readonly string[] = []): Promise<TargetList[]> {
  const lists: TargetList[] = [];
  for (const source of new Set(sources)) {
    const name = source === "-" ? "standard input" : source;
    const { lines, repeats } = (await import("./target_list.ts")).readTargetList(source);
    if (lines.size === 0) printNote(`warning: ${name} names no target.`);
    if (repeats > 0) {
      printNote(`note: ${name} has ${counted(repeats, "repeat")}; a target is scanned once.`);
    }
    lists.push({ name, lines });
  }
  return lists;
}

/** Counts the results that the resumed file holds as done, and drops a line that was cut short. */
export async function resumeFrom(path: string, share: Share, reports: ReportSet): Promise<void> {
  const { readEarlierResults } = await import("./scan_resume.ts");
  const length = readEarlierResults(path, (result, line) => {
    if (share.markDone(result, line)) return reports.add(result, path);
    throw new UsageError(
      `Cannot resume from ${path}: it has a result for "${result.target}", which this scan would ` +
        "not give. Use the same targets and --shard as before, or name another file.",
    );
  });
  reports.cut(path, length);
  const { plugins } = reports.tally;
  if (plugins > 0) printNote(`Resuming after ${counted(plugins, "plugin")} in ${path}.`);
}

/** Only listing the targets shows which lines are out of date, and by then it is too late to refuse. */
export function warnOfStaleLines(path: string, { unclaimedLines: lines }: Share): void {
  if (lines.length === 0) return;
  const shown = lines.slice(0, MOST_SHOWN).join(", ") + (lines.length > MOST_SHOWN ? ", …" : "");
  printNote(
    `warning: ${path} has ${counted(lines.length, "result")} that this scan would not give, ` +
      `on line ${shown}. Such a line is doubled or out of date, and counts until you delete it.`,
  );
}

/** Shows progress while `work` runs, and on Ctrl-C says how to go on. */
export async function attend(
  progress: Progress,
  plan: Plan,
  reports: ReportSet,
  work: (line: ProgressLine) => Promise<void>,
): Promise<void> {
  const streams = plan.reports.filter(({ format }) => format === "jsonl");
  const printsLines = streams.some(({ path }) => path === undefined);
  // Results that stream to the screen would be mixed up with it.
  const line = new ProgressLine(progress, !(printsLines && Deno.stdout.isTerminal()));
  const interrupt = (): void => {
    line.close();
    const advice = streams.length > 0
      ? `They are in ${streams[0].path}: add --resume to go on.`
      : "No report was written.";
    printNote(`Interrupted after ${counted(reports.tally.plugins, "plugin")}. ${advice}`);
    Deno.exit(INTERRUPTED);
  };
  // A listener cannot run while a full pipe holds up a write, but the signal by itself still kills.
  if (!printsLines) Deno.addSignalListener("SIGINT", interrupt);
  try {
    await work(line);
  } finally {
    line.close();
    if (!printsLines) Deno.removeSignalListener("SIGINT", interrupt);
  }
}

/** The warning for a line of a target list that names nothing, if `result` is for one. */
export function describeBadLine(
  { target, root, kind, coverage }: ScanResult,
  lists: readonly TargetList[],
): string | undefined {
  const list = lists.find(({ lines }) => lines.has(target));
  if (kind !== "missing" || root !== "." || !list) return undefined;
  return `warning: ${list.name}, line ${list.lines.get(target)}: ${coverage.skipped[0].reason}`;
}
