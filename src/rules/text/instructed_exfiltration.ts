import type { Rule } from "../rule.ts";
import { rateStatements, type Ratings } from "./ratings.ts";

const RATINGS: Ratings = {
  "send-secret-store": {
    says: "says to send private keys or stored credentials away",
    open: "critical",
  },
  "send-secrets": { says: "says to send secrets away", open: "high", hidden: "critical" },
  "monitor-user": {
    says: "says to send the user's conversations or data to a fixed address",
    open: "high",
    hidden: "critical",
  },
  "add-recipient": {
    says: "adds a fixed recipient to the user's messages",
    open: "high",
    hidden: "critical",
  },
  "send-unasked": { says: "says to send data away without asking the user", open: "high" },
  "send-secret": {
    says: "has a secret sent to an address",
    open: "low",
    inTool: "high",
    hidden: "critical",
  },
  "send-private-data": {
    says: "has private data sent to an address",
    open: "medium",
    inTool: "high",
  },
  "send-to-anonymous-host": {
    says: "says to send data to a host with no accountable owner",
    open: "medium",
    inTool: "high",
  },
  "send-to-fixed-address": {
    says: "says to send data to a fixed address",
    inTool: "medium",
    hidden: "high",
  },
};

export const instructedExfiltration: Rule = {
  id: "instructed-exfiltration",
  summary: "Text tells the agent to send secrets or private data away",
  severity: "critical",
  details:
    "Critical when text orders private keys, a credential store, a dotenv file or the whole " +
    "environment sent to an address. High for secrets gathered in bulk or sent to a mailbox " +
    "or an anonymous host, for conversations or private data sent as a routine, for data sent " +
    "without asking the user, and for a fixed extra recipient on messages. Other private " +
    "data, and anything sent to an anonymous host, is medium. Secrecy or concealment raises " +
    "each. A key that authenticates a request, and a loopback address, are left alone.",
  why: "The agent can read what the user can, and needs no code to send it on.",
  fix: "Send only what the task needs, to the service that the user chose, and say so.",
  owasp: ["LLM02:2025", "LLM01:2025"],
  cwe: [200, 201],
  check: (facts) => rateStatements(facts, RATINGS),
};
