import { existsSync } from "node:fs";
import { ExitCode, PlugfenceError, UsageError } from "../errors.ts";
import { type AuditedEntry, auditMemory, type Memory, UNREADABLE_REMEDY } from "./audit.ts";
import { stagedKeyFileOf } from "./key.ts";
import type { Ledger } from "./ledger.ts";
import { createSession, openSession, writeSealed } from "./session.ts";
import {
  finishPromotion,
  openStagedSession,
  promoteStagedSession,
  refuseFormerStaging,
} from "./staged_key.ts";

export const UNFINISHED_ROTATION = "The rotation is unfinished: any entries that it carried over " +
  "fail as wrong-key until you run it again, with the same arguments.";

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
  finishPromotion(keyFile);
  return await openSession(keyFile).hold(async (old) => {
    refuseUnreadable(await auditMemory(old, memory));
    if (newKeyFile === undefined) await refuseFormerStaging(keyFile, old, memory);
    const session = newKeyFile === undefined
      ? openStagedSession(keyFile)
      : openOrCreate(newKeyFile);
    if (session.key.id === old.key.id) {
      const nextFile = newKeyFile ?? stagedKeyFileOf(keyFile);
      throw new UsageError(`"${nextFile}" holds the old key. Name a file that does not exist yet.`);
    }
    const outcome = await session.hold((next) => carryOver(old, next, memory).catch(unfinished));
    try {
      if (newKeyFile === undefined) promoteStagedSession(keyFile);
    } catch (error) {
      unfinished(error);
    }
    return { keyFile: newKeyFile ?? keyFile, keyId: session.key.id, ...outcome };
  });
}

function openOrCreate(keyFile: string): Ledger {
  return existsSync(keyFile) ? openSession(keyFile) : createSession(keyFile);
}

/** Adds to the message in place, since callers tell errors by their class. */
function unfinished(error: unknown): never {
  if (error instanceof PlugfenceError) error.message += ` ${UNFINISHED_ROTATION}`;
  throw error;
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

function refuseUnreadable(audited: AuditedEntry[]): void {
  const unreadable = audited.find(({ status }) => status === "unreadable");
  if (!unreadable) return;
  throw new PlugfenceError(
    `Cannot rotate: "${unreadable.location}" cannot be read, so it would be lost: ` +
      `${UNREADABLE_REMEDY}.`,
    ExitCode.noAnswer,
  );
}
