import { ExitCode, PlugfenceError } from "../errors.ts";

/** Where a value lives. */
export interface EntryId {
  namespace: string;
  name: string;
}

/** Each way in which an entry can fail, in words. */
export const SEAL_FAILURES = {
  "edited": "it was edited after it was sealed",
  "wrong-name": "it was moved here from another name",
  "wrong-namespace": "it was moved here from another namespace",
  "wrong-key": "it was sealed with another key",
  "unsealed": "it has no seal: the seal was stripped, or it was never sealed",
  "replayed": "it is a replay of an older value",
  "unrecorded": "the ledger has no record of it, so an older ledger may have been put back",
  "deleted": "it is in the ledger, but has been deleted",
} as const;

export type SealFailure = keyof typeof SEAL_FAILURES;

/** An entry that must not be trusted. It never carries the value. */
export class SealError extends PlugfenceError {
  readonly reason: SealFailure;

  constructor(reason: SealFailure, { namespace, name }: EntryId) {
    super(
      `Cannot trust ${namespace}/${name} (${reason}): ${SEAL_FAILURES[reason]}. ` +
        "Do not use it; have its writer store it again.",
      ExitCode.failed,
    );
    this.reason = reason;
  }
}

/** A file of shared memory that could not be checked. That is no verdict on its entry. */
export class UnreadableError extends PlugfenceError {
  constructor(name: string, problem: string, options?: ErrorOptions) {
    super(
      `Cannot read "${name}" in shared memory: ${problem}. Check the path and its permissions.`,
      ExitCode.noAnswer,
      options,
    );
  }
}

/** The ledger is missing, corrupt or out of reach, so no entry can be vouched for. */
export class LedgerError extends PlugfenceError {
  constructor(file: string, problem: string, options?: ErrorOptions) {
    super(
      `Cannot use the ledger "${file}": ${problem}. Nothing can be sealed or verified without ` +
        `it. Mend that, or start a new session with "plugfence seal keygen".`,
      ExitCode.noAnswer,
      options,
    );
  }
}
