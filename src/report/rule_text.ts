import { findRule } from "../rules/registry.ts";
import type { Rule } from "../rules/rule.ts";

/** The documentation of a rule. */
export type RuleText = Omit<Rule, "check">;

/** Code hosts show only findings, so a gap that withholds the grade is reported as one. */
export const INCOMPLETE_SCAN: RuleText = {
  id: "incomplete-scan",
  summary: "Part of the plugin could not be read",
  severity: "high",
  details: "A file is unreadable, encrypted or over a limit, or lies outside the target.",
  why: "What was not read may do anything, so the plugin cannot pass.",
  fix: "Make the file readable, raise the limit that the message names, or remove the file.",
  owasp: ["LLM03:2025"],
  cwe: [],
};

/** As `INCOMPLETE_SCAN`, for a gap that caps the grade. */
export const PARTIAL_SCAN: RuleText = {
  ...INCOMPLETE_SCAN,
  id: "partial-scan",
  summary: "Code that the plugin reaches was not fully read",
  severity: "medium",
  details: "A package is not installed or too deep, or a file could not be fully parsed.",
  why: "What was not fully read may do more than the report says, so the grade is B at best.",
  fix: "Install the dependencies, raise --depth, or mend the file, and scan again.",
};

/** The documentation of any id that a report can name. */
export function findRuleText(id: string): RuleText | undefined {
  return findRule(id) ?? [INCOMPLETE_SCAN, PARTIAL_SCAN].find((rule) => rule.id === id);
}

/** A rule's entries in the OWASP and CWE lists. */
export function referencesOf({ owasp, cwe }: RuleText): string[] {
  return [...owasp, ...cwe.map((id) => `CWE-${id}`)];
}
