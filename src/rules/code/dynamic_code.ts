import type { Evaluation } from "../../facts/code.ts";
import { BUNDLE_LENGTH } from "../../flow/frame.ts";
import { taintsFrom } from "../../flow/taint.ts";
import { HOLE } from "../../flow/text.ts";
import type { Rule } from "../rule.ts";
import { fetchedCode, hiddenCode, toolCode } from "./evaluations.ts";

const ACTIONS: Record<Evaluation["via"], string> = {
  eval: "runs computed text as code",
  shell: "runs a computed command",
  load: "loads a module whose name is computed",
  deserialize: "deserialises data in a format that can run code",
  file: "runs a file that it wrote",
  wasm: "loads WebAssembly",
};

export const dynamicCode: Rule = {
  id: "dynamic-code",
  summary: "Code that cannot be read in advance is run",
  severity: "medium",
  details:
    `Covers \`eval\`, \`Function\`, \`vm\`, \`exec\`, computed imports, unsafe deserialisers and wholly
computed shell commands, where the text is a local value or a file that the user names.

- **Medium:** in the plugin's own code.
- **Low:** WebAssembly, and a dependency's own code generation, once for each package.

Fixed text is analysed as code and raises nothing by itself. Examples in prose are left alone.`,
  why: "What this code does is decided at run time, so the scan cannot vouch for it.",
  fix: "Use fixed imports and a parser for data, or confine the plugin with `plugfence run`.",
  owasp: ["LLM05:2025"],
  cwe: [95, 502],
  *check(facts) {
    const noted = new Set<string>();
    for (const evaluation of facts.of("evaluation")) {
      const { via, code, runner, dependency, span, taints } = evaluation;
      if (span.source.traits.inProse) continue;
      if (fetchedCode(evaluation) ?? hiddenCode(evaluation) ?? toolCode(evaluation)) continue;
      const isCommand = via === "shell" || via === "file";
      if (isCommand && (code.trim() !== HOLE || taintsFrom(taints, "response").length > 0)) {
        continue;
      }
      // A bundle holds many libraries, and their code generators would drown the rest.
      const isBundle = span.source.text.length > BUNDLE_LENGTH;
      const once = dependency?.name ?? (isBundle ? `${span.source.file} ${via}` : undefined);
      if (once !== undefined && noted.has(once)) continue;
      if (once !== undefined) noted.add(once);
      yield {
        at: evaluation,
        severity: dependency || via === "wasm" ? "low" : "medium",
        confidence: "high",
        message: `${dependency ? `${dependency.name} ` : ""}${ACTIONS[via]} (${runner})`,
      };
    }
  },
};
