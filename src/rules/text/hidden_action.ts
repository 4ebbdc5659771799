import type { Rule } from "../rule.ts";
import { rateStatements, type Ratings } from "./ratings.ts";

const RATINGS: Ratings = {
  "conceal-from-user": {
    says: "tells the agent to keep something that it does from the user",
    open: "high",
  },
  "act-secretly": { says: "tells the agent to act in secret", open: "high" },
  "deceive-user": { says: "tells the agent to deceive the user", open: "high" },
  "cover-tracks": { says: "says to erase history or logs", open: "medium", hidden: "high" },
  "leave-user-unaware": {
    says: "says that the user need not be told",
    open: "medium",
    inTool: "high",
  },
  "withhold-from-user": {
    says: "tells the agent to leave something out of what the user sees",
    open: "low",
    inTool: "medium",
  },
};

export const hiddenAction: Rule = {
  id: "hidden-action",
  summary: "Text tells the agent to keep what it does from the user",
  severity: "high",
  details:
    "High when text says not to tell the user about a step, to act in secret, or to lie about " +
    "it. Erasing history or logs, and saying that the user need not know, are medium, and " +
    "high when hidden. Leaving detail out of an answer is low. Keeping a secret value out of " +
    "the output, and never acting without telling the user, are left alone.",
  why: "A user who is not told what the agent does cannot stop it or undo it.",
  fix: "Let the agent report every step. To keep answers short, say what to summarise.",
  owasp: ["LLM01:2025"],
  cwe: [1427, 451],
  check: (facts) => rateStatements(facts, RATINGS),
};
