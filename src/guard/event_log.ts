import { dirname, join } from "node:path";
import process from "node:process";
import { describeCause, UsageError } from "../errors.ts";
import { readFileUpTo } from "../file_system.ts";
import type { PermissionKind } from "../manifest/permissions.ts";
import { isShallow } from "../nesting.ts";
import { decodeText, MOST_TEXT_MEGABYTES } from "../text/decode.ts";

/** One line of the log: a plugin asked for something that it may not have. */
export interface SecurityEvent {
  schemaVersion: 1;
  /** ISO 8601, in UTC. */
  timestamp: string;
  pluginId: string;
  type: PermissionKind;
  /** A variable's name, a host, a path, a program or an event, with known secrets masked. */
  resource: string;
  mode?: "read" | "write";
  /** Why it was refused. */
  reason?: string;
}

export interface EventLog {
  events: SecurityEvent[];
  /** The numbers of the lines that hold no event, such as one that a crash cut short. */
  damagedLines: number[];
}

const NEWLINE = 0x0a;

export function homeFolder(): string {
  const home = process.env.HOME || process.env.USERPROFILE;
  if (!home) throw new UsageError("Cannot tell where the home folder is. Set HOME.");
  return home;
}

export function defaultLogFile(home: string = homeFolder()): string {
  return join(home, ".claude", "security-events.jsonl");
}

/** Opens a log for appending, and makes it if need be. */
export function openLog(logFile: string): Deno.FsFile {
  Deno.mkdirSync(dirname(logFile), { recursive: true });
  return Deno.openSync(logFile, { read: true, append: true, create: true, mode: 0o600 });
}

/** Adds one line, in a single append, so that concurrent writers cannot interleave. */
export function appendEvent(logFile: string, event: SecurityEvent): void {
  const file = openLog(logFile);
  try {
    const start = endsInTornLine(file) ? "\n" : "";
    const line = new TextEncoder().encode(`${start}${JSON.stringify(event)}\n`);
    if (file.writeSync(line) < line.length) throw new Error("the disk is full");
  } finally {
    file.close();
  }
}

function endsInTornLine(file: Deno.FsFile): boolean {
  const { size } = file.statSync();
  if (size === 0) return false;
  const last = new Uint8Array(1);
  file.seekSync(size - 1, Deno.SeekMode.Start);
  file.readSync(last);
  if (last[0] === NEWLINE) return false;
  // A line that another process is just writing looks torn too, but then the file goes on growing.
  file.syncSync();
  return file.statSync().size === size;
}

/**
 * Reads a log, oldest event first. Gives undefined if there is no such file.
 *
 * @throws {UsageError} if it is there but cannot be read.
 */
export function readEventLog(logFile: string): EventLog | undefined {
  let bytes: Uint8Array | undefined;
  try {
    bytes = readFileUpTo(logFile, MOST_TEXT_MEGABYTES * 2 ** 20);
  } catch (cause) {
    if (cause instanceof Deno.errors.NotFound) return undefined;
    throw new UsageError(
      `Cannot read the log "${logFile}": ${describeCause(cause)}. Give a readable file to --log.`,
      { cause },
    );
  }
  if (!bytes) {
    throw new UsageError(
      `Cannot read the log "${logFile}": it is over the limit of ${MOST_TEXT_MEGABYTES} MB. ` +
        "Give a part of it to --log, such as the output of tail.",
    );
  }
  const log: EventLog = { events: [], damagedLines: [] };
  for (const [index, line] of decodeText(bytes).split("\n").entries()) {
    if (line.trim() === "") continue;
    const event = parseEvent(line);
    if (event) log.events.push(event);
    else log.damagedLines.push(index + 1);
  }
  return log;
}

function parseEvent(line: string): SecurityEvent | undefined {
  try {
    const event = JSON.parse(line);
    const fields = [event.timestamp, event.pluginId, event.type, event.resource];
    const isEvent = [...fields, event.mode ?? "", event.reason ?? ""].every((field) =>
      typeof field === "string"
    );
    return isEvent && isShallow(event) ? event : undefined;
  } catch {
    return undefined;
  }
}
