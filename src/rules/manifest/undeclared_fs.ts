import type { Rule } from "../rule.ts";
import { findUndeclared, UNDECLARED_DETAILS, UNDECLARED_FIX } from "./undeclared.ts";

export const undeclaredFs: Rule = {
  id: "undeclared-fs",
  summary: "A path is read or written that the manifest does not declare",
  severity: "high",
  details: "High for each path that `fs` does not cover, for reading or for writing. A path that " +
    "cannot be worked out needs `$INPUT`. Reading the plugin's own files needs no entry. Of " +
    "the paths that a dependency uses, only credentials must be declared. " + UNDECLARED_DETAILS,
  why: "A plugin runs with all of the user's access to files, so only its manifest says which it" +
    " should touch.",
  fix: UNDECLARED_FIX,
  owasp: ["LLM02:2025", "LLM06:2025"],
  cwe: [272, 552],
  check: (facts) => findUndeclared(facts, "fs"),
};
