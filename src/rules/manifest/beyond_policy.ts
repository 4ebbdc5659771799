import { permits } from "../../manifest/match.ts";
import { describeUse, usesOf } from "../../manifest/uses.ts";
import type { Rule } from "../rule.ts";
import { entriesOf, inManifest } from "./declared.ts";

export const beyondPolicy: Rule = {
  id: "beyond-policy",
  summary: "The plugin declares or does more than the operator's policy allows",
  severity: "high",
  details:
    "High for each entry of the manifest, and each capability that must be declared, that the" +
    " `permissions` of `--policy` do not cover. It applies with or without a manifest, and to" +
    " dormant code too. A kind that the policy leaves out allows nothing.",
  why: "The policy is the most that the operator lets any plugin do, whatever its author " +
    "declares.",
  fix: "Remove the capability, or ask the operator to widen the policy.",
  owasp: ["LLM06:2025", "LLM03:2025"],
  cwe: [269],
  *check(facts) {
    const ceiling = facts.options.policy?.permissions;
    if (!ceiling) return;
    const rating = { severity: "high", confidence: "high" } as const;
    for (const { accesses, label, at } of entriesOf(facts)) {
      if (accesses.every((access) => permits(ceiling, access))) continue;
      const message = `the manifest declares ${label}, which the policy does not allow`;
      yield { at: inManifest(at.span), ...rating, message };
    }
    for (const use of usesOf(facts)) {
      if (!use.mustDeclare || permits(ceiling, use.access)) continue;
      const message = `${describeUse(use)}, which the policy does not allow`;
      yield { at: { ...use.at, reach: "automatic" }, ...rating, message };
    }
  },
};
