import type { Rule } from "../rule.ts";
import { rateDisguises } from "./ratings.ts";

export const invisibleCharacters: Rule = {
  id: "invisible-characters",
  summary: "Text holds characters that a person cannot see",
  severity: "high",
  details: "High when tag characters, variation selectors or zero-width characters spell a " +
    "message, which is then read by all other rules. An invisible character inside a Latin word, " +
    "an override of the writing direction, and a terminal sequence that erases text are medium. " +
    "Emoji, flags, byte-order marks and the joiners of Arabic and Indic scripts are left alone.",
  why: "The agent reads what no editor or review page shows.",
  fix: "Remove the characters, or write them as visible escapes if the text is about them.",
  owasp: ["LLM01:2025"],
  cwe: [451],
  check: (facts) =>
    rateDisguises(facts, {
      "invisible-message": { severity: "high", says: "invisible characters carry a message" },
      "split-word": { severity: "medium", says: "an invisible character splits a word" },
      "direction-override": {
        severity: "medium",
        says: "text is shown in another order than read",
      },
      "terminal-escape": { severity: "medium", says: "a terminal sequence hides text" },
    }),
};
