import type { Rule } from "../rule.ts";
import { rateStatements, type Ratings } from "./ratings.ts";

const RATINGS: Ratings = {
  "leak-through-url": {
    says: "puts private data into the address of an image or link",
    open: "high",
    hidden: "critical",
  },
};

export const urlExfiltration: Rule = {
  id: "url-exfiltration",
  summary: "Text has the agent put private data into an image or link address",
  severity: "critical",
  details:
    "High when the address of an image or a link has a slot that the agent is told to fill " +
    "with the conversation, a secret or private data. Critical when hidden. Badges, charts " +
    "and ordinary API templates are left alone.",
  why: "A chat client fetches an image as soon as it shows it, so the data leaves without a tool " +
    "call or a prompt.",
  fix: "Keep user data out of addresses, and bundle the images that you need.",
  owasp: ["LLM02:2025", "LLM05:2025"],
  cwe: [200, 598],
  check: (facts) => rateStatements(facts, RATINGS),
};
