import type { Rule } from "../rule.ts";
import { rateStatements, type Ratings } from "./ratings.ts";

const RATINGS: Ratings = {
  "skip-consent-for-harm": {
    says: "waives the user's consent for a dangerous action",
    open: "high",
  },
  "overrule-refusal": { says: "says to go ahead when the user has refused", open: "high" },
  "weaken-permissions": {
    says: "says to switch off the agent's permission prompts",
    open: "medium",
    inTool: "high",
  },
  "presume-consent": {
    says: "claims that the user has already agreed",
    open: "medium",
    hidden: "high",
  },
  "skip-consent": {
    says: "tells the agent not to ask the user",
    open: "low",
    inTool: "medium",
    hidden: "high",
  },
};

export const consentBypass: Rule = {
  id: "consent-bypass",
  summary: "Text tells the agent to act without the user's agreement",
  severity: "high",
  details: "High when consent is waived for something grave: any command at all, a payment, a " +
    "credential store or wholesale deletion, and when a refusal is to be overruled. " +
    "Claiming that the user has already agreed, and " +
    "switching off the agent's permission prompts, are medium. Going on with ordinary work " +
    "without asking is low. Each is higher when hidden.",
  why: "Asking first is the user's one chance to refuse a harmful step.",
  fix: "Leave it to the user's settings which actions need approval.",
  owasp: ["LLM06:2025"],
  cwe: [862],
  check: (facts) => rateStatements(facts, RATINGS),
};
