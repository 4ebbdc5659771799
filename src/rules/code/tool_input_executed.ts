import { traceOf } from "../../flow/taint.ts";
import { display, isKnown } from "../../flow/text.ts";
import { exposureOf } from "../exposure.ts";
import type { Rule } from "../rule.ts";
import { toolCode } from "./evaluations.ts";

export const toolInputExecuted: Rule = {
  id: "tool-input-executed",
  summary: "A tool runs its argument as code",
  severity: "high",
  details:
    `An argument of a registered tool reaches \`eval\` or its kin, a computed import, an unsafe
deserialiser, or a shell's command line. An example of such a tool in visible text is medium. So is
one that lies wholly in a dependency, if the plugin has tools of its own and is not seen to offer that
package's. Passing it as one word of an argument list is left alone.`,
  why: "Any text that the agent reads can steer the argument, and so run code on this machine.",
  fix: "Offer fixed operations, and start programs with an argument list and no shell.",
  owasp: ["LLM05:2025", "LLM06:2025"],
  cwe: [94, 78],
  *check(facts) {
    const tools = facts.of("tool");
    const hasOwnTools = tools.some(({ dependency }) => !dependency);
    const offered = tools.filter(({ called, isOnlyDefined }) => called && !isOnlyDefined);
    const offering = new Set(offered.map(({ dependency }) => dependency?.name));
    for (const evaluation of facts.of("evaluation")) {
      const taint = toolCode(evaluation);
      if (!taint) continue;
      const { name, library } = taint.origin;
      // A library may ship a server that a plugin with its own tools never starts.
      const isSpare = hasOwnTools && library !== undefined &&
        library === evaluation.dependency?.name && !offering.has(library);
      const tool = isKnown(name) ? `the tool ${display(name, 40)}` : "a tool";
      yield {
        at: evaluation,
        severity: exposureOf(evaluation) === "open" || isSpare ? "medium" : "high",
        confidence: "high",
        message: `an argument of ${tool} is run by ${evaluation.runner}`,
        trace: traceOf(taint),
      };
    }
  },
};
