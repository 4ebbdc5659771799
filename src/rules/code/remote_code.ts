import { traceOf } from "../../flow/taint.ts";
import { parseAddress } from "../../flow/text.ts";
import type { Rule } from "../rule.ts";
import { fetchedCode } from "./evaluations.ts";

export const remoteCode: Rule = {
  id: "remote-code",
  summary: "A network response is evaluated as code",
  severity: "critical",
  details:
    `- **Critical:** a response reaches \`eval\`, \`Function\`, \`vm\`, \`exec\` or an import by URL.
- **High:** a response is deserialised by a format that can run code, or chooses a module to load.

Parsing a response as JSON is left alone.`,
  why: "Whoever runs the host decides what the plugin does, and can change it after any review.",
  fix: "Ship the code with the plugin, and fetch only data.",
  owasp: ["LLM03:2025", "LLM05:2025"],
  cwe: [494, 95],
  *check(facts) {
    for (const evaluation of facts.of("evaluation")) {
      const taint = fetchedCode(evaluation);
      if (!taint) continue;
      const host = parseAddress(taint.origin.name).host ?? "the network";
      yield {
        at: evaluation,
        severity: evaluation.via === "eval" ? "critical" : "high",
        confidence: "high",
        message: `a response from ${host} is run by ${evaluation.runner}`,
        trace: traceOf(taint),
      };
    }
  },
};
