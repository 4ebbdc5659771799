import { attempt } from "../attempt.ts";
import { describeCause, ExitCode, PlugfenceError, UsageError } from "../errors.ts";
import { lookAt, readStart } from "../file_system.ts";
import { decodeText } from "../text/decode.ts";
import { auditMemory, type Memory } from "./audit.ts";
import { isSealKeyFile, LEDGER_MARK, ledgerFileOf, stagedKeyFileOf } from "./key.ts";
import type { Ledger } from "./ledger.ts";
import { createSessionLike, openSession } from "./session.ts";

// A rotation in place stages its session beside the old one, then renames the ledger and the key.
// It may die at any step. Earlier builds staged at KEY.next, a name that users choose too, so a
// file there counts only on proof.

/** Joins the session that an unfinished rotation staged, or starts one. Hold the old ledger. */
export function openStagedSession(keyFile: string): Ledger {
  const staged = stagedKeyFileOf(keyFile);
  const ledgerFile = ledgerFileOf(staged);
  // Nothing can have been sealed under a key whose ledger was never written.
  if (isBlank(ledgerFile) && (isBlank(staged) || isSealKeyFile(staged))) {
    // What cannot be removed is reported by the next step.
    for (const path of [staged, ledgerFile]) attempt(() => Deno.removeSync(path));
  }
  return lookAt(staged) ? openSession(staged) : createSessionLike(staged, keyFile);
}

/** Puts the staged session in the place of the old one. */
export function promoteStagedSession(keyFile: string): void {
  const staged = stagedKeyFileOf(keyFile);
  rename(ledgerFileOf(staged), ledgerFileOf(keyFile));
  rename(staged, keyFile);
}

/** Puts a staged key in place if a rotation died between its two renames. */
export function finishPromotion(keyFile: string): void {
  const ledgerFile = ledgerFileOf(keyFile);
  if (!isSealKeyFile(ledgerFile) || isKeyOf(ledgerFile, keyFile)) return;
  const staged = [stagedKeyFileOf(keyFile), formerStagedKeyFileOf(keyFile)]
    .find((file) => isKeyOf(ledgerFile, file));
  if (staged !== undefined) rename(staged, keyFile);
}

/** @throws {UsageError} if entries were carried over to KEY.next: another key would lose them. */
export async function refuseFormerStaging(
  keyFile: string,
  old: Ledger,
  memory: Memory,
): Promise<void> {
  const former = formerStagedKeyFileOf(keyFile);
  if (!isKeyOf(ledgerFileOf(former), former) || isKeyOf(ledgerFileOf(keyFile), former)) return;
  let holdsOldEntry = false;
  await openSession(former).hold((ledger) =>
    auditMemory(ledger, memory, (sealed) => holdsOldEntry ||= old.has(sealed))
  );
  if (!holdsOldEntry) return;
  throw new UsageError(
    `Cannot rotate: some entries were carried over to the key "${former}" already, and would be ` +
      `lost. Finish that rotation with --new-key-file "${former}", or move that key away.`,
  );
}

function formerStagedKeyFileOf(keyFile: string): string {
  return `${keyFile}.next`;
}

function isKeyOf(ledgerFile: string, keyFile: string): boolean {
  const keyId = attempt(() => openSession(keyFile).key.id);
  if (keyId === undefined || !isSealKeyFile(ledgerFile)) return false;
  const start = `${LEDGER_MARK} 1 ${keyId} `;
  return decodeText(readStart(ledgerFile, start.length)) === start;
}

function isBlank(path: string): boolean {
  const info = lookAt(path);
  return !info || (info.isFile && info.size === 0);
}

function rename(from: string, to: string): void {
  try {
    Deno.renameSync(from, to);
  } catch (cause) {
    const message = `Cannot move "${from}" to "${to}": ${describeCause(cause)}. Mend that.`;
    throw new PlugfenceError(message, ExitCode.noAnswer, { cause });
  }
}
