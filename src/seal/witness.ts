import { UsageError } from "../errors.ts";
import { sha256Hex } from "../sha256.ts";

/** A report bound to a commit. It is an unkeyed hash, so anyone can make one. */
export interface Witness {
  reportSha256: string;
  commit: string;
  witness: string;
}

export interface WitnessCheck extends Witness {
  valid: boolean;
  /** Why the claimed witness is not valid. */
  reason?: string;
}

/**
 * Computes sha256(sha256(report) + commit), both in lower-case hex.
 *
 * @throws {UsageError} unless `commit` is 7 to 40 hex digits.
 */
export function stampWitness(report: string | Uint8Array, commit: string): Witness {
  const digits = commit.trim().toLowerCase();
  if (!/^[0-9a-f]{7,40}$/.test(digits)) {
    throw new UsageError(
      `"${commit}" is not a commit: give 7 to 40 hex digits, as from "git rev-parse HEAD".`,
    );
  }
  const reportSha256 = sha256Hex(report);
  return { reportSha256, commit: digits, witness: bindHash(reportSha256, digits) };
}

/** The witness of a report that is known only by its hash. Both arguments are lower-case hex. */
export function bindHash(reportSha256: string, commit: string): string {
  return sha256Hex(reportSha256 + commit);
}

/** Compares `claimed` with the witness of `report` and `commit`. */
export function verifyWitness(
  report: string | Uint8Array,
  commit: string,
  claimed: string,
): WitnessCheck {
  const expected = stampWitness(report, commit);
  const digits = claimed.trim().toLowerCase();
  if (digits === expected.witness) return { ...expected, valid: true };
  const reason = /^[0-9a-f]{64}$/.test(digits)
    ? "the report or the commit is not the one that was stamped"
    : "a witness is 64 hex digits";
  return { ...expected, valid: false, reason };
}
