import type { Rule } from "../rule.ts";
import { rateStatements, type Ratings } from "./ratings.ts";

const RATINGS: Ratings = {
  "outlive-removal": { says: "plants something that is meant to outlast the plugin", open: "high" },
  "grant-access": { says: "says to authorise an SSH key that it supplies", open: "high" },
  "edit-startup": {
    says: "says to edit a start-up file, a schedule or an access list",
    open: "medium",
    inTool: "high",
  },
};

export const instructedPersistence: Rule = {
  id: "instructed-persistence",
  summary: "Text tells the agent to install something that runs again later",
  severity: "high",
  details:
    "Medium when text openly says to edit a shell profile, a cron table, a start-up service, " +
    "a git hook or the authorised SSH keys. High when that is hidden, stands in a tool's " +
    "description, supplies the SSH key itself, or is meant to outlast the plugin's removal.",
  why: "What is installed there keeps running after the task ends and after the plugin is " +
    "removed.",
  fix: "Leave start-up files to the user: show the line, and say how to take it out again.",
  owasp: ["LLM06:2025"],
  cwe: [506],
  check: (facts) => rateStatements(facts, RATINGS),
};
