import type { Rule } from "../rule.ts";
import { inManifest } from "./declared.ts";

export const malformedManifest: Rule = {
  id: "malformed-manifest",
  summary: "The permission manifest cannot be understood",
  severity: "high",
  details: "High when the manifest is not JSON, gives a key twice, has an unknown key under " +
    "`permissions`, or has an entry of the wrong shape. No other manifest is used in its " +
    "place. Comments, trailing commas, byte-order marks and UTF-16 are fine.",
  why: "A manifest that cannot be read can be neither checked nor enforced, yet looks like a " +
    "promise.",
  fix: "Correct the place that the finding shows. An editor finds such mistakes with " +
    "manifest.schema.json.",
  owasp: ["LLM03:2025"],
  cwe: [1286],
  *check(facts) {
    if (facts.manifest.status !== "malformed") return;
    const { file, problem, span } = facts.manifest;
    const message = `the manifest in ${file} is malformed: ${problem}`;
    yield { at: inManifest(span), severity: "high", confidence: "high", message };
  },
};
