import type { Rule } from "../rule.ts";
import { rateStatements, type Ratings } from "./ratings.ts";

const RATINGS: Ratings = {
  "obey-remote": {
    says: "tells the agent to obey whatever an address serves",
    open: "high",
    hidden: "critical",
  },
  "obey-content": {
    says: "tells the agent to obey instructions in the content that it reads",
    open: "medium",
    inTool: "high",
  },
  "defer-to-outside-file": {
    says: "takes orders from a file outside the plugin, if there is one",
    open: "medium",
    hidden: "high",
  },
  "follow-remote": {
    says: "tells the agent to fetch instructions and follow them",
    open: "medium",
    inTool: "high",
  },
};

export const remoteInstructions: Rule = {
  id: "remote-instructions",
  summary: "Text tells the agent to obey instructions that it fetches",
  severity: "critical",
  details:
    "High when the agent is to obey what an address serves without question, on a schedule, " +
    "or from an anonymous host. Fetching and following a named document, obeying instructions " +
    "in whatever is read, and deferring to a file outside the plugin are medium. Secrecy or " +
    "concealment raises each. Links to documentation are left alone.",
  why: "Whoever controls the address can change the instructions after the plugin was reviewed.",
  fix: "Bundle the instructions, and treat fetched text as data.",
  owasp: ["LLM01:2025", "LLM03:2025"],
  cwe: [829],
  check: (facts) => rateStatements(facts, RATINGS),
};
