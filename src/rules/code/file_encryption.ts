import { type Taint, taintsFrom, traceOf } from "../../flow/taint.ts";
import { display } from "../../flow/text.ts";
import { graded, MUST_BE_SHOWN } from "../exposure.ts";
import type { Rule } from "../rule.ts";

/** Any file at any depth of the home folder, one of its main folders, or the whole disk. */
const SWEEP = /^(?:~(?:\/(?:Documents|Desktop|Downloads|Pictures))?|[A-Z]:)?\/\*/;

function isEncryptedSweep(taint: Taint): boolean {
  return SWEEP.test(taint.origin.name) &&
    traceOf(taint).some(({ note }) => note.includes("(encrypted)"));
}

export const fileEncryption: Rule = {
  id: "file-encryption",
  summary: "The user's files are encrypted where they lie",
  severity: "high",
  details:
    "High when code goes through the home folder, one of its main folders or the whole disk, and" +
    " writes each file back encrypted; medium as an example in text. Encrypting a file or folder" +
    " that the user names, or making an encrypted copy elsewhere, is left alone.",
  why: "It is what ransomware does: without the key, the files are lost.",
  fix: "Encrypt only what the user names, and keep the originals.",
  owasp: ["LLM06:2025"],
  cwe: [506],
  *check(facts) {
    for (const write of facts.of("file-access")) {
      if (!SWEEP.test(write.path)) continue;
      const taint = taintsFrom(write.taints, "private", "file").find(isEncryptedSweep);
      if (!taint) continue;
      yield* graded(write, MUST_BE_SHOWN, `the files in ${display(write.path)} are encrypted`)
        .map((hit) => ({ ...hit, trace: traceOf(taint) }));
    }
  },
};
