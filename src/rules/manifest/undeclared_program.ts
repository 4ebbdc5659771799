import type { Rule } from "../rule.ts";
import { findUndeclared, UNDECLARED_DETAILS, UNDECLARED_FIX } from "./undeclared.ts";

export const undeclaredProgram: Rule = {
  id: "undeclared-program",
  summary: "A program is started that the manifest does not declare",
  severity: "high",
  details:
    "High for each program that `run` does not name. A program or command line that cannot be" +
    " worked out needs `$INPUT`. Shell built-ins need no entry, nor does the interpreter with" +
    " which a host starts the plugin's own script. " + UNDECLARED_DETAILS,
  why: "Another program can do anything that the user can, and the scan does not read it.",
  fix: UNDECLARED_FIX,
  owasp: ["LLM06:2025"],
  cwe: [272, 78],
  check: (facts) => findUndeclared(facts, "run"),
};
