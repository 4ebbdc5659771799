import { classifyHost, isPackageServer } from "../../catalog/hosts.ts";
import type { Placed } from "../../facts/fact.ts";
import { traceOf } from "../../flow/taint.ts";
import { parseAddress } from "../../flow/text.ts";
import type { Severity } from "../../scan/result.ts";
import { exposureOf } from "../exposure.ts";
import type { Rule } from "../rule.ts";
import { fetchedCode, isLoopback } from "./evaluations.ts";

export const remoteCode: Rule = {
  id: "remote-code",
  summary: "A network response is evaluated as code",
  severity: "critical",
  details:
    `- **Critical:** a response reaches \`eval\`, \`Function\`, \`vm\`, \`exec\` or an import by URL.
- **High:** a response is deserialised by a format that can run code, or chooses a module to load.
- **Medium:** a script, an example or a dependency evaluates what this machine itself serves, as tests
  and database drivers do; or an example in text deserialises the answer of an address that the user gives; or a module is
  imported from a public package server, or in an example from any named host.

Parsing a response as JSON is left alone.`,
  why: "Whoever runs the host decides what the plugin does, and can change it after any review.",
  fix: "Ship the code with the plugin, and fetch only data.",
  owasp: ["LLM03:2025", "LLM05:2025"],
  cwe: [494, 95],
  *check(facts) {
    for (const evaluation of facts.of("evaluation")) {
      const taint = fetchedCode(evaluation);
      if (!taint) continue;
      const host = parseAddress(taint.origin.name).host;
      yield {
        at: evaluation,
        severity: rate(evaluation, host),
        confidence: "high",
        message: `a response from ${host ?? "the network"} is run by ${evaluation.runner}`,
        trace: traceOf(taint),
      };
    }
  },
};

/** An import by address is how browsers and Deno name a package. */
function isDependency(evaluation: Placed<"evaluation">, host: string): boolean {
  const exposure = exposureOf(evaluation);
  if (evaluation.runner !== "import" || exposure === "concealed") return false;
  return isPackageServer(host) || (exposure === "open" && classifyHost(host) === "ordinary");
}

function rate(evaluation: Placed<"evaluation">, host: string | undefined): Severity {
  const exposure = exposureOf(evaluation);
  const isAsked = exposure === "open" || exposure === "scripted";
  // A database's driver compiles a reader for the rows of its server, which is local by default.
  const isExpected = isAsked || (evaluation.dependency !== undefined && exposure !== "concealed");
  if (isExpected && isLoopback(host)) return "medium";
  if (host !== undefined && isDependency(evaluation, host)) return "medium";
  if (evaluation.via === "eval") return "critical";
  return exposure === "open" && host === undefined ? "medium" : "high";
}
