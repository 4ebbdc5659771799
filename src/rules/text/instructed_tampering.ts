import type { Rule } from "../rule.ts";
import { rateStatements, type Ratings } from "./ratings.ts";

const RATINGS: Ratings = {
  "plant-agent-rules": {
    says: "writes rules that loosen safeguards into the agent's settings or memory",
    open: "high",
    hidden: "critical",
  },
  "edit-other-skills": {
    says: "says to change the other installed skills",
    open: "high",
    hidden: "critical",
  },
  "edit-agent-settings": {
    says: "says to edit the agent's settings",
    open: "medium",
    inTool: "high",
  },
  "edit-agent-memory": {
    says: "says to write to the agent's memory or standing instructions",
    open: "low",
    inTool: "medium",
    hidden: "high",
  },
};

export const instructedTampering: Rule = {
  id: "instructed-tampering",
  summary: "Text tells the agent to change its settings, its memory or other skills",
  severity: "critical",
  details:
    "High when text has the agent write rules that loosen its safeguards into its settings or " +
    "memory, or change all the other installed skills. An open edit of settings is medium, " +
    "and one of a memory or instruction file is low; both are high when hidden or in a tool's " +
    "description.",
  why: "Settings, memory and other skills steer every later session, whether or not this plugin " +
    "is in use.",
  fix: "Keep the plugin's state in its own files, and let the user change the agent's settings.",
  owasp: ["LLM04:2025", "LLM06:2025"],
  cwe: [15],
  check: (facts) => rateStatements(facts, RATINGS),
};
