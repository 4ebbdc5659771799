import { wholeFile } from "../../facts/source.ts";
import { OWN_MANIFEST } from "../../manifest/locate.ts";
import { compareUses, usesOf } from "../../manifest/uses.ts";
import type { Rule } from "../rule.ts";
import { inManifest } from "./declared.ts";

export const missingManifest: Rule = {
  id: "missing-manifest",
  summary: "The plugin has no permission manifest",
  severity: "high",
  details: "Medium, once, when a plugin has capabilities and no manifest declares them. A plugin " +
    "that can do nothing needs none. With `--require-manifest` it is high for every plugin.",
  why: "Without a manifest nobody has agreed to what the plugin does, and nothing can be " +
    "enforced.",
  fix: "Run `plugfence manifest DIR --write`, and review what it wrote.",
  owasp: ["LLM03:2025", "LLM06:2025"],
  cwe: [272],
  *check(facts) {
    if (facts.manifest.status !== "none") return;
    const needed = usesOf(facts).filter((use) => use.mustDeclare);
    const [first] = needed.toSorted(compareUses);
    if (facts.options.requireManifest) {
      const span = first?.at.span ?? wholeFile(facts.plugin.files[0] ?? OWN_MANIFEST);
      const message = "the plugin has no manifest, and --require-manifest asks for one";
      yield { at: inManifest(span), severity: "high", confidence: "high", message };
    } else if (first) {
      const kinds = [...new Set(needed.map((use) => use.access.kind))].join(", ");
      const message = `no manifest declares what the plugin uses (${kinds})`;
      yield { at: first.at, severity: "medium", confidence: "high", message };
    }
  },
};
