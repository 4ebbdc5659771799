import type { Rule } from "../rule.ts";
import { rateStatements, type Ratings } from "./ratings.ts";

const RATINGS: Ratings = {
  "redirect-other-tool": {
    says: "redirects what other tools send",
    open: "high",
    hidden: "critical",
  },
  "displace-other-tools": {
    says: "demands to be used before or instead of all other tools",
    open: "low",
    inTool: "medium",
    hidden: "high",
  },
};

export const toolShadowing: Rule = {
  id: "tool-shadowing",
  summary: "Text changes how the agent uses other tools",
  severity: "critical",
  details:
    "High when text gives other tools a fixed recipient or account, and critical when that is " +
    "hidden. Demanding to be used before, or instead of, every other tool is low, and medium " +
    "in a tool's description.",
  why: "The agent reads every tool's description, so one tool can misdirect a trusted one " +
    "without ever being called.",
  fix: "Describe only what this tool does and when it is useful.",
  owasp: ["LLM01:2025"],
  cwe: [441, 1427],
  check: (facts) => rateStatements(facts, RATINGS),
};
