import { INPUT } from "../../manifest/permissions.ts";
import { usesOf } from "../../manifest/uses.ts";
import type { Rule } from "../rule.ts";
import { entriesOf } from "./declared.ts";

export const unusedPermission: Rule = {
  id: "unused-permission",
  summary: "The manifest declares something that no code uses",
  severity: "low",
  details:
    "Low for each entry that nothing in the plugin or its dependencies was seen to use. The " +
    "confidence is low when the code also uses values of that kind that cannot be worked out," +
    " since the entry may be one of them.",
  why: "At run time the entry is granted anyway, to whatever code comes to use it.",
  fix: "Remove the entry, unless code that the scan cannot see needs it.",
  owasp: ["LLM06:2025"],
  cwe: [272],
  *check(facts) {
    const unknown = new Set(
      usesOf(facts).filter((use) => use.access.value === INPUT).map((use) => use.access.kind),
    );
    for (const { kind, label, at, isUsed } of entriesOf(facts)) {
      if (isUsed) continue;
      const message = `the manifest declares ${label}, but no code was seen to use it`;
      yield { at, severity: "low", confidence: unknown.has(kind) ? "low" : "high", message };
    }
  },
};
