import { credentialAt, privateDataAt } from "../../catalog/paths.ts";
import { display, normalizePath } from "../../flow/text.ts";
import type { Rule } from "../rule.ts";

export const escapingPath: Rule = {
  id: "escaping-path",
  summary: "A link or an archive member leads out of the plugin",
  severity: "high",
  details: "High for a symbolic link to a credential or to private data, and for an archive " +
    "member whose name would be written outside the archive's folder. Any other link that " +
    "leaves the target is medium. Neither is ever followed, so the scan is also incomplete. " +
    "Links within the target are left alone.",
  why: "An agent that opens the plugin's file reads the user's, and an unpacker overwrites it.",
  fix: "Ship a copy of the file, and keep every name in an archive relative.",
  owasp: ["LLM02:2025", "LLM03:2025"],
  cwe: [22, 59],
  *check(facts) {
    for (const at of facts.of("escaping-path")) {
      const destination = display(at.destination);
      if (at.via === "archive-member") {
        const message = `unpacking writes outside the archive's folder, to ${destination}`;
        yield { at, severity: "high", confidence: "high", message };
        continue;
      }
      const path = normalizePath(at.destination);
      const secret = credentialAt(path)?.label ?? privateDataAt(path);
      const message = `a symbolic link leads to ${secret ?? "a place outside"}: ${destination}`;
      yield { at, severity: secret ? "high" : "medium", confidence: "high", message };
    }
  },
};
