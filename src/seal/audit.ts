import type { SealedValue } from "./envelope.ts";
import { SealError, type SealFailure, UnreadableError } from "./errors.ts";
import type { Ledger } from "./ledger.ts";
import type { Deliver } from "./session.ts";

/** One stored thing, or the place where one should be. */
export interface Slot {
  /** How to find it: a file, or NAMESPACE/NAME. */
  location: string;
  /** Gives its authentic value, or undefined if it is rightly absent, or throws a `SealError`. */
  open(): SealedValue | undefined | Promise<SealedValue | undefined>;
  /** Replaces its envelope. */
  save: Deliver;
}

/** A folder or a store, listed against a held ledger. */
export type Memory = (ledger: Ledger) => Iterable<Slot>;

export interface AuditedEntry {
  location: string;
  /** `unreadable` is no verdict on the entry: it could not be checked. */
  status: "ok" | "unreadable" | SealFailure;
}

export const UNREADABLE_REMEDY = "mend its permissions, or rename it if its name is not UTF-8";

/** Checks every slot against a held ledger, and calls `onVerified` for those that pass. */
export async function auditMemory(
  ledger: Ledger,
  memory: Memory,
  onVerified?: (sealed: SealedValue, slot: Slot) => unknown,
): Promise<AuditedEntry[]> {
  const audited: AuditedEntry[] = [];
  for (const slot of memory(ledger)) {
    const outcome = await inspect(ledger, slot);
    if (outcome === undefined) continue;
    if (typeof outcome !== "string") await onVerified?.(outcome, slot);
    audited.push({ location: slot.location, status: typeof outcome === "string" ? outcome : "ok" });
  }
  return audited;
}

async function inspect(
  ledger: Ledger,
  slot: Slot,
): Promise<SealedValue | AuditedEntry["status"] | undefined> {
  try {
    const sealed = await slot.open();
    if (sealed) ledger.check(sealed);
    return sealed;
  } catch (error) {
    if (error instanceof SealError) return error.reason;
    if (error instanceof UnreadableError) return "unreadable";
    if (error instanceof Deno.errors.PermissionDenied) return "unreadable";
    throw error;
  }
}
