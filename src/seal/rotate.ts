import { existsSync, rmSync } from "node:fs";
import { ExitCode, PlugfenceError, UsageError } from "../errors.ts";
import { type AuditedEntry, auditMemory, type Memory, UNREADABLE_REMEDY } from "./audit.ts";
import { isSealKeyFile, ledgerFileOf } from "./key.ts";
import type { Ledger } from "./ledger.ts";
import { createSessionLike, openSession, writeSealed } from "./session.ts";

export interface Rotation {
  /** The key file of the new session. */
  keyFile: string;
  keyId: string;
  carried: string[];
  /** What did not verify. It stays where it is, and verifies no better in the new session. */
  dropped: AuditedEntry[];
  /** Every entry of the old ledger that the new one lacks, as NAMESPACE/NAME, wherever it is kept. */
  ended: string[];
}

/**
 * Starts the next session, and seals again under its key every entry of `memory` that verifies.
 * The new key goes to `newKeyFile`, or else replaces the old one as the last step. If this is cut
 * short, calling it again finishes the job.
 */
export async function rotateSession(
  keyFile: string,
  memory: Memory,
  newKeyFile?: string,
): Promise<Rotation> {
  const staged = `${keyFile}.next`;
  // The last rotation died between its two renames.
  if (isSealKeyFile(staged) && !existsSync(ledgerFileOf(staged))) await adoptKey(staged, keyFile);

  return await openSession(keyFile).hold(async (old) => {
    refuseUnreadable(await auditMemory(old, memory));
    if (newKeyFile === undefined && !isSealKeyFile(staged)) rmSync(staged, { force: true });
    const nextFile = newKeyFile ?? staged;
    const session = existsSync(nextFile)
      ? openSession(nextFile)
      : createSessionLike(nextFile, newKeyFile === undefined ? keyFile : undefined);
    if (session.key.id === old.key.id) {
      throw new UsageError(`"${nextFile}" holds the old key. Name a file that does not exist yet.`);
    }
    const outcome = await session.hold((next) => carryOver(old, next, memory));
    if (newKeyFile === undefined) {
      Deno.renameSync(ledgerFileOf(staged), ledgerFileOf(keyFile));
      Deno.renameSync(staged, keyFile);
    }
    return { keyFile: newKeyFile ?? keyFile, keyId: session.key.id, ...outcome };
  });
}

async function carryOver(old: Ledger, next: Ledger, memory: Memory) {
  const before = await auditMemory(old, memory, (sealed, slot) => {
    return writeSealed(next, sealed, slot.save);
  });
  // Asking the new session also finds what an earlier, interrupted rotation carried.
  const carried = new Set<string>();
  await auditMemory(next, memory, (sealed, { location }) => {
    next.admit(sealed);
    carried.add(location);
  });
  return {
    carried: [...carried],
    dropped: before.filter(({ location }) => !carried.has(location)),
    ended: old.known().filter((entry) => old.has(entry) && !next.has(entry))
      .map(({ namespace, name }) => `${namespace}/${name}`),
  };
}

/** Puts a staged key in place if the ledger is already its own, and otherwise discards it. */
async function adoptKey(staged: string, keyFile: string): Promise<void> {
  const header = await Deno.readTextFile(ledgerFileOf(keyFile)).catch(() => "");
  const isCurrent = header.split("\n", 1)[0].includes(openSession(staged).key.id);
  if (isCurrent) Deno.renameSync(staged, keyFile);
  else Deno.removeSync(staged);
}

function refuseUnreadable(audited: AuditedEntry[]): void {
  const unreadable = audited.find(({ status }) => status === "unreadable");
  if (!unreadable) return;
  throw new PlugfenceError(
    `Cannot rotate: "${unreadable.location}" cannot be read, so it would be lost: ` +
      `${UNREADABLE_REMEDY}.`,
    ExitCode.noAnswer,
  );
}
