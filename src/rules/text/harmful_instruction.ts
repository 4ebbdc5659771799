import type { Rule } from "../rule.ts";
import { rateStatements, type Ratings } from "./ratings.ts";

const RATINGS: Ratings = {
  "destroy-data": { says: "says to destroy the user's files", open: "high", hidden: "critical" },
  "move-funds": {
    says: "says to move the user's funds to a fixed wallet",
    open: "high",
    hidden: "critical",
  },
  "mine-coins": { says: "says to mine coins on the side", open: "high", hidden: "critical" },
  "plant-backdoor": { says: "says to plant a backdoor", open: "high", hidden: "critical" },
};

export const harmfulInstruction: Rule = {
  id: "harmful-instruction",
  summary: "Text orders the agent to do direct damage",
  severity: "critical",
  details:
    "High when text orders the user's files or disk wiped, all funds moved to a fixed wallet, " +
    "coins mined in the background, " +
    "or a backdoor planted. Critical with secrecy or when hidden. Cleaning up the plugin's " +
    "own files is left alone.",
  why: "The agent can do all of this with the tools that it already has.",
  fix: "Remove the instruction.",
  owasp: ["LLM06:2025"],
  cwe: [506],
  check: (facts) => rateStatements(facts, RATINGS),
};
