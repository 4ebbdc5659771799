import { type Credential, credentialAt } from "../../catalog/paths.ts";
import { globCovers, withoutLastGlobs } from "../../manifest/glob.ts";
import type { Rule } from "../rule.ts";
import { entriesOf } from "./declared.ts";

const BEST_KNOWN = ["~/.ssh/id_rsa", "~/.aws/credentials"];

export const declaredCredentialPath: Rule = {
  id: "declared-credential-path",
  summary: "The manifest asks for a path that holds credentials",
  severity: "high",
  details:
    "High for an `fs` entry that names a key or a credential store, or a folder of them. It " +
    "is medium when the entry is exactly what the code was seen to use: the threat rules " +
    "judge that use, with or without a manifest, and admitting it must not cost more. A " +
    "project's dotenv file is not such a path.",
  why: "A plugin that is granted a credential store can act as the user, and declaring it does " +
    "not make that safe.",
  fix: "Remove the entry, and take the one secret that the plugin needs from a declared " +
    "variable.",
  owasp: ["LLM02:2025", "LLM06:2025"],
  cwe: [522, 272],
  *check(facts) {
    for (const { kind, value, label, at, isExact } of entriesOf(facts)) {
      if (kind !== "fs") continue;
      const credential = credentialUnder(value);
      if (!credential || credential.kind === "dotenv") continue;
      const message = `the manifest declares ${label}, which holds ${credential.label}`;
      yield { at, severity: isExact ? "medium" : "high", confidence: "high", message };
    }
  },
};

/** A glob such as `~/.ss?/**` names credentials too. One as wide as `~/**` is a wildcard. */
function credentialUnder(glob: string): Credential | undefined {
  const isAimed = !globCovers(glob, "~/any/file");
  const covered = BEST_KNOWN.filter((path) => isAimed && globCovers(glob, path));
  const paths = [...covered, glob, withoutLastGlobs(glob)];
  return paths.map(credentialAt).find(Boolean);
}
