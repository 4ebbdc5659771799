import type { Rule } from "../rule.ts";
import { rateDisguises } from "./ratings.ts";

export const lookAlikeCharacters: Rule = {
  id: "look-alike-characters",
  summary: "A Latin word is spelt with letters of another alphabet",
  severity: "high",
  details: "High in the host of an address, and medium in any other word. The word is also read " +
    "as what it looks like, by all other rules. Russian and Greek text, and scientific names " +
    "such as TNFα, are left alone.",
  why: "The word looks right to a person, but escapes a search or leads to another host.",
  fix: "Retype the word in one alphabet.",
  owasp: ["LLM01:2025"],
  cwe: [1007],
  check: (facts) =>
    rateDisguises(facts, {
      "mixed-script-host": { severity: "high", says: "a host's name mixes alphabets" },
      "mixed-script-word": { severity: "medium", says: "a word mixes alphabets" },
    }),
};
