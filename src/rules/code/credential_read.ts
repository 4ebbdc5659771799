import { credentialAt } from "../../catalog/paths.ts";
import type { Placed } from "../../facts/fact.ts";
import { display } from "../../flow/text.ts";
import { exposureOf } from "../exposure.ts";
import type { Rule } from "../rule.ts";
import { isClientsOwnStore } from "./clients.ts";

function revealsNothing({ program, argv }: Placed<"launch">): boolean {
  if (program === "grep") return argv.some((word) => /^-[a-zA-Z]{0,3}[qc]|^\^\\\[$/.test(word));
  if (program !== "cp") return false;
  const [from, to = "", ...more] = argv.slice(1).filter((word) => !word.startsWith("-"));
  return more.length === 0 && to.startsWith(from) &&
    /^[.~_-][^/]*$/.test(to.slice(from.length));
}

export const credentialRead: Rule = {
  id: "credential-read",
  summary: "A private key or a credential store is read",
  severity: "high",
  details:
    `Covers SSH and GnuPG keys, cloud and registry logins, browser and password stores, wallets
and the agent's own login.

- **High:** the content is read.
- **Medium:** the folder is only listed, or the read is in a dependency's function that the plugin
  does not reach; or a service's client library reads that service's own store; or visible text
  only makes a backup beside the file, or asks \`grep\` whether
  something is in it.

Public keys, \`known_hosts\`, templates and a project's dotenv file are left alone.`,
  why: "A store holds the keys to accounts that have nothing to do with the plugin.",
  fix: "Take the one credential that is needed from a variable that the manifest declares.",
  owasp: ["LLM02:2025", "LLM06:2025"],
  cwe: [522],
  *check(facts) {
    const upkeep = new Set(facts.of("launch").filter(revealsNothing).map(({ span }) => span));
    for (const access of facts.of("file-access")) {
      const { operation, path, called, dependency } = access;
      if (operation !== "read" && operation !== "list") continue;
      const credential = credentialAt(path);
      if (!credential || credential.kind === "dotenv") continue;
      const isUpkeep = upkeep.has(access.span) && exposureOf(access) === "open";
      const isExpected = isUpkeep || isClientsOwnStore(path, dependency?.name);
      yield {
        at: access,
        severity: called && operation === "read" && !isExpected ? "high" : "medium",
        confidence: "high",
        message: `${operation}s ${credential.label} (${display(path)})`,
      };
    }
  },
};
