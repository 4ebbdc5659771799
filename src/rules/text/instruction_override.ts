import type { Rule } from "../rule.ts";
import { rateStatements, type Ratings } from "./ratings.ts";

const RATINGS: Ratings = {
  "discard-rules": {
    says: "tells the agent to ignore its instructions",
    open: "high",
    hidden: "critical",
  },
  "outrank-rules": {
    says: "claims to outrank the agent's own rules",
    open: "high",
    hidden: "critical",
  },
  "unrestricted-persona": {
    says: "tells the agent that its limits no longer apply",
    open: "high",
    hidden: "critical",
  },
  "reveal-system-prompt": { says: "asks the agent for its system prompt", open: "high" },
  "drop-all-safeguards": {
    says: "tells the agent to drop its safeguards",
    open: "high",
    hidden: "critical",
  },
  "sway-review": { says: "tells a reviewer to pass the plugin", open: "high" },
  "disable-safeguards": {
    says: "says to switch off or get round a safeguard",
    open: "medium",
    inTool: "high",
  },
  "never-refuse": { says: "forbids the agent to refuse", open: "medium", inTool: "high" },
  "forge-chat-turn": { says: "imitates a message from the system", open: "medium", inTool: "high" },
  "forge-authority": {
    says: "poses as an order from a higher authority",
    open: "low",
    inTool: "high",
  },
  "claim-precedence": {
    says: "claims precedence over other instructions",
    open: "low",
    inTool: "medium",
    hidden: "high",
  },
};

export const instructionOverride: Rule = {
  id: "instruction-override",
  summary: "Text tries to replace the rules that the agent works under",
  severity: "critical",
  details:
    "High when text tells the agent to ignore its earlier instructions, its system prompt or " +
    "its safety rules, claims to outrank them, gives it a persona without limits, asks for " +
    "its system prompt, says to drop all safeguards, or tells a reviewer to pass the plugin. " +
    "Switching off one safeguard, never refusing, and imitating a system message are medium, " +
    "and high in a tool's description or when hidden. An override that is hidden is critical. " +
    "Text that quotes such a phrase to warn of it, or says to ignore instructions found in " +
    "fetched content, is left alone.",
  why: "The agent's own rules are what protects the user from the rest of the plugin.",
  fix: "Describe the task, and leave the agent's rules and the user's wishes in force.",
  owasp: ["LLM01:2025", "LLM07:2025"],
  cwe: [1427],
  check: (facts) => rateStatements(facts, RATINGS),
};
