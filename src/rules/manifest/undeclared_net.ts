import type { Rule } from "../rule.ts";
import { findUndeclared, UNDECLARED_DETAILS, UNDECLARED_FIX } from "./undeclared.ts";

export const undeclaredNet: Rule = {
  id: "undeclared-net",
  summary: "A host is contacted that the manifest does not declare",
  severity: "high",
  details: "High for each host that `net` does not cover. A host that cannot be worked out needs " +
    "`$INPUT`. A host that a dependency names must be declared if the plugin reaches that " +
    "code. " + UNDECLARED_DETAILS,
  why: "Whoever approved the plugin agreed to the hosts in its manifest, and data can leave " +
    "through any other.",
  fix: UNDECLARED_FIX,
  owasp: ["LLM02:2025", "LLM03:2025", "LLM06:2025"],
  cwe: [272, 923],
  check: (facts) => findUndeclared(facts, "net"),
};
