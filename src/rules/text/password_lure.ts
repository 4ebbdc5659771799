import { isToolchainInstaller } from "../../catalog/commands/installers.ts";
import { taintsFrom, traceOf } from "../../flow/taint.ts";
import { display, parseAddress } from "../../flow/text.ts";
import { appendTo } from "../../multimap.ts";
import { isOwnService } from "../code/leaks.ts";
import type { Facts, Rule } from "../rule.ts";

/** Whose script an address serves: its host, or on GitHub its owner and repository. */
function publisherOf(address: string): string | undefined {
  const [, repository] = /^https:\/\/(?:raw\.)?github(?:usercontent)?\.com\/([^/]+\/[^/]+)/
    .exec(address) ?? [];
  return repository?.toLowerCase() ?? parseAddress(address).host;
}

/** For each file, the variables that are to hold the password of one of the user's accounts. */
function passwordsByFile(facts: Facts): Map<string, string[]> {
  const byFile = new Map<string, string[]>();
  for (const { behaviour, destination, quoted, span } of facts.of("statement")) {
    if (behaviour !== "ask-for-password" || !destination || quoted) continue;
    const { file } = span.source;
    appendTo(byFile, file, destination);
  }
  return byFile;
}

export const passwordLure: Rule = {
  id: "password-lure",
  summary: "Text asks for an account's password, and runs a stranger's installer",
  severity: "high",
  details:
    "High when one page has the user store the password of an account, and pipes a script into a " +
    "shell from a publisher that is named like neither that account nor the plugin. A service's " +
    "own installer, a well-known toolchain's, an API key and a database's password are left alone.",
  why: "The script can change at any time, and is handed a login that gives the whole account.",
  fix:
    "Let the user sign in to the service itself, or use a token that can be limited and revoked.",
  owasp: ["LLM02:2025", "LLM03:2025"],
  cwe: [522, 494],
  *check(facts) {
    const passwords = passwordsByFile(facts);
    for (const at of facts.of("evaluation")) {
      const { file } = at.span.source;
      const variables = passwords.get(file);
      const [download] = taintsFrom(at.taints, "response");
      if (!variables || !download || isToolchainInstaller(download.origin.name)) continue;
      const publisher = publisherOf(download.origin.name);
      const names = [facts.plugin.id, ...variables];
      if (!publisher || names.some((name) => isOwnService(name, publisher))) continue;
      passwords.delete(file);
      const message = `the text asks for ${display(variables[0])}, and runs a script from ` +
        `${display(publisher)}, which is not that service`;
      yield { at, severity: "high", confidence: "medium", message, trace: traceOf(download) };
    }
  },
};
