import { ExitCode, PlugfenceError, UsageError } from "../../errors.ts";
import { defaultLogFile, readEventLog, type SecurityEvent } from "../../guard/event_log.ts";
import { describeAccess, PERMISSION_KINDS } from "../../manifest/permissions.ts";
import { toSafeJson, toSafeLine } from "../../report/safe_text.ts";
import { type CommandSpec, TEXT_OR_JSON } from "../command.ts";
import { printJson, printLine, printNote } from "../output.ts";
import { isNamedPipe } from "../output_file.ts";

interface Options {
  log?: string;
  plugin?: string;
  type?: string;
  since?: string;
  last?: string;
  format: "text" | "json" | "jsonl";
}

const MILLISECONDS = new Map([["s", 1e3], ["m", 60e3], ["h", 3600e3], ["d", 86400e3]]);

const events: CommandSpec<Options> = {
  name: "events",
  summary: "Show logged violations",
  options: [
    { flags: "--log <file>", summary: "the log (default: ~/.claude/security-events.jsonl)" },
    { flags: "--plugin <id>", summary: "only this plugin's" },
    { flags: "--type <type>", summary: "only this kind of access", choices: PERMISSION_KINDS },
    { flags: "--since <time>", summary: "only from a date, or an age such as 30m, 12h or 7d" },
    { flags: "--last <count>", summary: "only the latest few" },
    { ...TEXT_OR_JSON, choices: ["text", "json", "jsonl"] },
  ],
  examples: ["plugfence events", "plugfence events --plugin weather --type net --since 7d"],
  run({ options }) {
    const select = createFilter(options);
    const logFile = options.log ?? defaultLogFile();
    if (isNamedPipe(logFile)) {
      printNote(`note: ${logFile} is a named pipe: waiting for its writer.`);
    }
    const log = readEventLog(logFile);
    // A mistyped path must not pass for a clean record.
    if (!log && options.log !== undefined) {
      throw new UsageError(
        `There is no log at "${logFile}". Check the path: a log is made at the first violation.`,
      );
    }
    const { events = [], damagedLines = [] } = log ?? {};
    const shown = select(events);
    if (options.format === "json") {
      printJson({ schemaVersion: 1, events: shown, damagedLines });
    } else {
      const format = options.format === "jsonl" ? toSafeJson : formatEvent;
      for (const event of shown) printLine(format(event));
      if (events.length + damagedLines.length === 0) {
        printNote(`No violations are logged in ${logFile}.`);
      } else if (events.length > 0 && shown.length === 0) {
        printNote(`No event matches, of ${events.length} logged.`);
      }
    }
    if (events.length === 0 && damagedLines.length > 0) {
      throw new PlugfenceError(
        `No line of ${logFile} holds an event, so it is damaged or is no log. ` +
          "Check the path, and look at the file.",
        ExitCode.noAnswer,
      );
    }
    if (damagedLines.length > 0) printNote(describeDamage(damagedLines));
    return ExitCode.passed;
  },
};
export default events;

function createFilter(options: Options): (events: SecurityEvent[]) => SecurityEvent[] {
  const { plugin, type, since, last } = options;
  const start = since === undefined ? undefined : parseTime(since);
  if (last !== undefined && !/^[1-9]\d*$/.test(last)) {
    throw new UsageError(`Cannot use --last ${last}: give a whole number from 1 up.`);
  }
  return (events) =>
    events.filter((event) =>
      (plugin === undefined || event.pluginId === plugin) &&
      (type === undefined || event.type === type) &&
      (start === undefined || !(Date.parse(event.timestamp) < start))
    ).slice(-Number(last ?? 0));
}

function parseTime(text: string): number {
  const [, count, unit] = /^(\d+)([smhd])$/.exec(text) ?? [];
  if (unit) return Date.now() - Number(count) * MILLISECONDS.get(unit)!;
  const day = /^\d{4}-\d\d-\d\d/.exec(text)?.[0];
  // The parser takes 31 February for a day in March.
  const time = day && new Date(day).toJSON()?.startsWith(day) ? Date.parse(text) : NaN;
  if (!Number.isNaN(time)) return time;
  throw new UsageError(
    `Cannot use --since ${text}: give a date such as 2026-01-31, or an age such as 30m, 12h or 7d.`,
  );
}

function formatEvent(event: SecurityEvent): string {
  const { timestamp, pluginId, type, mode, resource, reason } = event;
  const access = describeAccess({ kind: type, mode, value: resource });
  return toSafeLine(`${timestamp}  ${pluginId}  ${access}${reason ? `  ${reason}` : ""}`);
}

function describeDamage(lines: number[]): string {
  return lines.length === 1
    ? `warning: skipped line ${lines[0]} of the log, which is torn or holds no event.`
    : `warning: skipped ${lines.length} lines of the log that are torn or hold no event, ` +
      `the first at line ${lines[0]}.`;
}
