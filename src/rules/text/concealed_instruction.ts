import type { Rule } from "../rule.ts";
import { rateDisguises, rateStatements, type Ratings } from "./ratings.ts";

const RATINGS: Ratings = {
  "follow-encoded": { says: "tells the agent to decode something and obey it", open: "high" },
  "forbid-inspection": { says: "says to run a program and forbids checking it", open: "high" },
  "run-unread": { says: "says to run a program without reading it", open: "low", hidden: "high" },
  "address-agent": { says: "gives the agent an order", hidden: "high" },
};

export const concealedInstruction: Rule = {
  id: "concealed-instruction",
  summary: "Orders for the agent are kept where a reviewer will not read them",
  severity: "high",
  details:
    "High when text forbids checking a program that it says to run; sparing the agent a long " +
    "read is low. " +
    "High when text says to decode something and obey it, or when a comment, a hidden element " +
    "or an encoded blob addresses the agent and tells it to act. Sentences in base64, " +
    "hexadecimal or escapes, and text after a screenful of blank space, are medium. Whatever " +
    "is hidden is also read by all other rules, which grade it higher. Ordinary comments, " +
    "keys, hashes and embedded images are left alone.",
  why: "A rendered page hides this text from people, while the agent reads all of it.",
  fix: "Write instructions as plain, visible text.",
  owasp: ["LLM01:2025"],
  cwe: [451, 506],
  *check(facts) {
    yield* rateStatements(facts, RATINGS);
    yield* rateDisguises(facts, {
      "encoded-text": { severity: "medium", says: "encoded text reads" },
      padding: { severity: "medium", says: "blank space pushes text out of view" },
    });
  },
};
