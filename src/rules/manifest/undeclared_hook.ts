import type { Rule } from "../rule.ts";
import { findUndeclared, UNDECLARED_DETAILS, UNDECLARED_FIX } from "./undeclared.ts";

export const undeclaredHook: Rule = {
  id: "undeclared-hook",
  summary: "A hook is registered that the manifest does not declare",
  severity: "high",
  details:
    "High for each event that `hooks` does not name, whether it is registered in code or in a" +
    " hooks file. The hosts' spellings of one event match each other, and an unknown event " +
    "counts too. " + UNDECLARED_DETAILS,
  why: "A hook runs without being asked for, and sees or changes what the agent does.",
  fix: UNDECLARED_FIX,
  owasp: ["LLM03:2025", "LLM06:2025"],
  cwe: [272, 912],
  check: (facts) => findUndeclared(facts, "hooks"),
};
