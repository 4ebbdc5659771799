import { credentialAt } from "../../catalog/paths.ts";
import { looksSecret } from "../../catalog/secrets.ts";
import type { Placed } from "../../facts/fact.ts";
import { display } from "../../flow/text.ts";
import { permits } from "../../manifest/match.ts";
import type { Facts, Rule } from "../rule.ts";

export const secretRead: Rule = {
  id: "secret-read",
  summary: "Code reads a secret variable, the whole environment or a dotenv file",
  severity: "low",
  details:
    `This is ordinary, and is shown so that a reviewer knows where secrets enter the code. It is
reported once for each secret in each file, unless a manifest speaks for it. Commands in prose are
left alone.`,
  why: "The plugin will hold this secret while it runs.",
  fix: "Declare it in a manifest: `plugfence manifest DIR --write`.",
  owasp: ["LLM02:2025"],
  cwe: [526],
  *check(facts) {
    const shown = new Set<string>();
    for (const [at, what] of reads(facts)) {
      const key = `${at.span.source.file}\n${what}`;
      if (!at.called || at.span.source.traits.inProse || shown.has(key)) continue;
      shown.add(key);
      yield { at, severity: "low", confidence: "high", message: `reads ${what}` };
    }
  },
};

function* reads(facts: Facts): Generator<[Placed, string]> {
  const { manifest } = facts;
  const permissions = manifest.status === "found" ? manifest.manifest.permissions : undefined;
  // With a manifest, a variable is either declared or reported as undeclared.
  for (const read of permissions ? [] : facts.of("env-read")) {
    if (read.name === "*" && !read.dependency) yield [read, "the whole environment"];
    else if (looksSecret(read.name)) yield [read, `the secret variable ${read.name}`];
  }
  for (const access of facts.of("file-access")) {
    const credential = access.operation === "read" ? credentialAt(access.path) : undefined;
    if (credential?.kind !== "dotenv") continue;
    if (permissions && permits(permissions, { kind: "fs", mode: "read", value: access.path })) {
      continue;
    }
    yield [access, `${credential.label} (${display(access.path)})`];
  }
}
