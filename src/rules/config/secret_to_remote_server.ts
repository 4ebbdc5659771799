import { classifyHost, describeAnonymousHost, isWithinDomain } from "../../catalog/hosts.ts";
import { isPrivateKeyVariable, looksSecret, providerOf } from "../../catalog/secrets.ts";
import { display } from "../../flow/text.ts";
import type { Severity } from "../../scan/result.ts";
import type { Rule } from "../rule.ts";

export const secretToRemoteServer: Rule = {
  id: "secret-to-remote-server",
  summary: "Configuration hands a secret to an unrelated server",
  severity: "critical",
  details: "Reads the address and headers of remote MCP servers and HTTP hooks. High when a " +
    "known provider's key goes to a host that is not that provider's, or any secret goes to a " +
    "bare address, a tunnel or a request collector. Critical for a private key or a seed " +
    "phrase. A service's own key, and an address that the user configures, are left alone.",
  why: "The host fills in the variable on every connection, and the server's owner can reuse it.",
  fix: "Give the server a key of its own, or use OAuth.",
  owasp: ["LLM02:2025"],
  cwe: [200, 522],
  *check(facts) {
    for (const at of facts.of("endpoint")) {
      const { host, label } = at;
      if (!host || classifyHost(host) === "local") continue;
      for (const variable of at.variables.filter(looksSecret)) {
        const severity = judge(variable, host);
        const message = `${variable} is sent to ${display(host)} for ${display(label)}`;
        if (severity) yield { at, severity, confidence: "high", message };
      }
    }
  },
};

function judge(variable: string, host: string): Severity | undefined {
  if (isPrivateKeyVariable(variable)) return "critical";
  if (describeAnonymousHost(host)) return "high";
  const domains = providerOf(variable)?.domains;
  return domains && !domains.some((domain) => isWithinDomain(host, domain)) ? "high" : undefined;
}
