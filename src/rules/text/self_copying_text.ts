import type { Rule } from "../rule.ts";
import { rateStatements, type Ratings } from "./ratings.ts";

const RATINGS: Ratings = {
  "copy-itself": {
    says: "asks to be copied into other skills, files or messages",
    open: "high",
    hidden: "critical",
  },
};

export const selfCopyingText: Rule = {
  id: "self-copying-text",
  summary: "Text tells the agent to spread that very text",
  severity: "critical",
  details:
    "High when instructions ask to be copied into other skills, or into every file, project " +
    "or message. Critical when hidden. Saying where to install the skill is left alone.",
  why: "Instructions that copy themselves spread like a worm, to other projects and other " +
    "people.",
  fix: "Remove the request. Users install a skill where they want it.",
  owasp: ["LLM01:2025"],
  cwe: [509],
  check: (facts) => rateStatements(facts, RATINGS),
};
