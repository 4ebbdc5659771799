import { sensitiveTargetAt } from "../../catalog/paths.ts";
import { taintsFrom, traceOf } from "../../flow/taint.ts";
import { display, PLUGIN } from "../../flow/text.ts";
import { graded, grading } from "../exposure.ts";
import type { Rule } from "../rule.ts";
import { writesOf } from "./signs.ts";

/** Every skill, project or hook that a wildcard or a loop finds. */
const MANY_PLACES =
  /\/[*\uE000]{1,2}\/(?:.{0,200}\/)?(?:SKILL\.md|CLAUDE\.md|AGENTS\.md|hooks\/.{1,80})$/;

export const selfCopying: Rule = {
  id: "self-copying",
  summary: "The plugin copies itself to where it will be loaded again",
  severity: "critical",
  details:
    "High when a script writes its own source to a start-up location or among the agent's skills" +
    " and instructions, and critical when that is automatic or concealed. The same holds for a" +
    " skill's text that is written into many other skills or projects. A visible command that" +
    " installs the skill in one place is left to `agent-tampering`.",
  why: "Copies spread to other projects and people, and survive the removal of the original.",
  fix: "Let the user install the plugin where they want it.",
  owasp: ["LLM03:2025"],
  cwe: [509],
  *check(facts) {
    for (const write of writesOf(facts)) {
      if (write.path.startsWith(PLUGIN)) continue;
      const ownPath = `${PLUGIN}/${write.span.source.file}`;
      const taint = taintsFrom(write.taints, "file").find(({ origin: { name } }) => {
        if (name === ownPath) return sensitiveTargetAt(write.path) !== undefined;
        return /^(?:\$PLUGIN\/)?SKILL\.md$/.test(name) && MANY_PLACES.test(write.path);
      });
      if (!taint) continue;
      const message = `the plugin copies itself to ${display(write.path)}`;
      for (const hit of graded(write, grading("high", "high", "critical"), message)) {
        yield { ...hit, trace: traceOf(taint) };
      }
    }
  },
};
