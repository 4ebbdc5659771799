import { dirname } from "node:path";
import { attempt } from "../attempt.ts";
import { describeCause, UsageError } from "../errors.ts";
import { writeNewFile } from "../new_file.ts";
import { checkSealable, openEnvelope, type SealedValue, sealEnvelope } from "./envelope.ts";
import type { EntryId } from "./errors.ts";
import { createSealKey, formatSealKey, ledgerFileOf, readSealKey } from "./key.ts";
import { Ledger } from "./ledger.ts";
import { formatLedger } from "./ledger_file.ts";

/** A value that has no sequence number yet. */
type Draft = Omit<SealedValue, "sequence">;

/** Puts an envelope where its readers will find it. */
export type Deliver = (envelope: string) => unknown;

export const DEFAULT_WRITER = "anonymous";

/**
 * Starts a session: a random key and an empty ledger, which only their owner can read.
 *
 * @throws {UsageError} if either file exists. Nothing is overwritten.
 */
export function createSession(keyFile: string): Ledger {
  return createSessionLike(keyFile);
}

/** Like {@link createSession}. The files get the owners of `oldKeyFile` and its ledger, if given. */
export function createSessionLike(keyFile: string, oldKeyFile?: string): Ledger {
  const key = createSealKey();
  const oldLedgerFile = oldKeyFile && ledgerFileOf(oldKeyFile);
  createPrivateFile(keyFile, new TextEncoder().encode(formatSealKey(key)), oldKeyFile);
  try {
    createPrivateFile(ledgerFileOf(keyFile), formatLedger(key, []), oldLedgerFile);
  } catch (error) {
    Deno.removeSync(keyFile);
    throw error;
  }
  return new Ledger(ledgerFileOf(keyFile), key);
}

/** Joins the session of a key file. */
export function openSession(keyFile: string): Ledger {
  // Opening a named pipe would wait for a writer, and a hook that times out lets the call through.
  if (attempt(() => Deno.statSync(keyFile))?.isFile === false) {
    throw new UsageError(
      `The key file "${keyFile}" is not a regular file. Name one that "plugfence seal keygen" made.`,
    );
  }
  return new Ledger(ledgerFileOf(keyFile), readSealKey(keyFile));
}

/** Seals a value under a held ledger: record pending, deliver, commit. */
export async function writeSealed(ledger: Ledger, draft: Draft, deliver: Deliver): Promise<void> {
  const { envelope, sequence } = sealPending(ledger, draft);
  await deliver(envelope);
  ledger.commit(draft, sequence);
}

/** Like {@link writeSealed}, but lets go of the ledger while a slow reader takes the envelope. */
export async function signValue(session: Ledger, draft: Draft, deliver: Deliver): Promise<void> {
  const { envelope, sequence } = await session.hold((ledger) => sealPending(ledger, draft));
  await deliver(envelope);
  await session.hold((ledger) => ledger.commit(draft, sequence));
}

/**
 * Gives the value of an envelope that is authentic, in its place, and current.
 *
 * @throws {SealError} if it is not.
 * @throws {LedgerError} if the ledger cannot say.
 */
export async function verifyValue(
  session: Ledger,
  entry: EntryId,
  envelope: string,
): Promise<SealedValue> {
  const sealed = openEnvelope(session.key, entry, envelope);
  await session.hold((ledger) => ledger.admit(sealed));
  return sealed;
}

function sealPending(ledger: Ledger, draft: Draft): { envelope: string; sequence: number } {
  checkSealable(draft);
  const sequence = ledger.reserve(draft);
  return { envelope: sealEnvelope(ledger.key, { ...draft, sequence }), sequence };
}

function createPrivateFile(path: string, bytes: Uint8Array, ownedLike?: string): void {
  try {
    Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const owner = ownedLike === undefined ? undefined : Deno.statSync(ownedLike);
    writeNewFile(path, bytes, { mode: 0o600, owner });
  } catch (cause) {
    const problem = cause instanceof Deno.errors.AlreadyExists
      ? "it already exists, and is never overwritten. Choose another path."
      : `${describeCause(cause)}. Mend that, or choose another path.`;
    throw new UsageError(`Cannot create "${path}": ${problem}`, { cause });
  }
}
