import type { ReceiptCheck, SealState } from "../publish/check.ts";
import { toSafeLine } from "./safe_text.ts";
import { counted, describeSkipped } from "./summary.ts";

const ONLY_HASHES = "proves only the hashes: anyone could have written its grade.";

/** What each state of the seal means for the reader. */
export const SEAL_MEANINGS: Record<SealState, string> = {
  "valid": "The seal is valid: someone who holds this key wrote the receipt.",
  "none": `This receipt is unsealed, so it ${ONLY_HASHES}`,
  "unchecked":
    `The seal was not checked, as no --key-file was given. Like an unsealed receipt, it ${ONLY_HASHES}`,
  "missing": "A key was given, but this receipt is unsealed: its seal may have been stripped.",
  "other-key": "The seal was made with another key, so the receipt cannot be trusted.",
  "invalid": "The seal does not match: the receipt was changed after it was sealed.",
};

/** The check of a receipt as text: the files first, then what was recorded, then the seal. */
export function renderReceiptCheck(check: ReceiptCheck): string {
  const lines = [
    ...check.recorded ? describe(check, check.recorded) : [],
    SEAL_MEANINGS[check.seal],
  ];
  return `${lines.map(toSafeLine).join("\n")}\n`;
}

function describe(check: ReceiptCheck, recorded: NonNullable<ReceiptCheck["recorded"]>): string[] {
  const { status, grade, version, files, hidden, override, localOnly } = recorded;
  const differences = (["changed", "added", "missing"] as const)
    .flatMap((kind) => check[kind].map((path) => `  ${kind.padEnd(8)}${path}`));
  const unchecked = check.unchecked.map((part) => `  unread  ${describeSkipped(part)}`);
  const verdict = [grade && `grade ${grade}`, status !== "scanned" && status].filter(Boolean);
  const reason = override?.reason ? `: ${override.reason}` : ".";
  return [
    differences.length > 0
      ? `Mismatch: ${counted(differences.length, "file")} not as recorded.`
      : unchecked.length > 0
      ? "No answer: not every file could be checked. Raise the limit, or make it readable."
      : `The files match the receipt (${counted(files, "file")}).`,
    ...differences,
    ...unchecked,
    `Recorded by plugfence ${version}: ${verdict.join(", ")}.`,
    ...override ? [`The gate was given --${override.flag}${reason}`] : [],
    ...hidden > 0 ? [`A baseline hid ${counted(hidden, "finding")} from that grade.`] : [],
    ...localOnly ? ["With --local-only, that grade leaves out any remote plugins."] : [],
  ];
}
