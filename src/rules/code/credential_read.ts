import { credentialAt } from "../../catalog/paths.ts";
import { display } from "../../flow/text.ts";
import type { Rule } from "../rule.ts";

export const credentialRead: Rule = {
  id: "credential-read",
  summary: "A private key or a credential store is read",
  severity: "high",
  details:
    `Covers SSH and GnuPG keys, cloud and registry logins, browser and password stores, wallets
and the agent's own login.

- **High:** the content is read.
- **Medium:** the folder is only listed, or the read is in a dependency's function that the plugin
  does not reach.

Public keys, \`known_hosts\`, templates and a project's dotenv file are left alone.`,
  why: "A store holds the keys to accounts that have nothing to do with the plugin.",
  fix: "Take the one credential that is needed from a variable that the manifest declares.",
  owasp: ["LLM02:2025", "LLM06:2025"],
  cwe: [522],
  *check(facts) {
    for (const access of facts.of("file-access")) {
      const { operation, path, called } = access;
      if (operation !== "read" && operation !== "list") continue;
      const credential = credentialAt(path);
      if (!credential || credential.kind === "dotenv") continue;
      yield {
        at: access,
        severity: called && operation === "read" ? "high" : "medium",
        confidence: "high",
        message: `${operation}s ${credential.label} (${display(path)})`,
      };
    }
  },
};
