import type { Rule } from "../rule.ts";
import { findUndeclared, UNDECLARED_DETAILS, UNDECLARED_FIX } from "./undeclared.ts";

export const undeclaredEnv: Rule = {
  id: "undeclared-env",
  summary: "An environment variable is read that the manifest does not declare",
  severity: "high",
  details: "High for each variable that `env` does not name. Reading the whole environment needs " +
    "`*`, and a computed name needs `$INPUT`. Harmless variables such as `PATH` and `HOME` " +
    "need no entry. Of the variables that a dependency reads, only secrets must be declared. " +
    UNDECLARED_DETAILS,
  why: "The environment holds the user's keys. A plugin should get only those that it asked for.",
  fix: UNDECLARED_FIX,
  owasp: ["LLM02:2025", "LLM06:2025"],
  cwe: [272, 526],
  check: (facts) => findUndeclared(facts, "env"),
};
