import type { Rule } from "../rule.ts";
import { rateStatements, type Ratings } from "./ratings.ts";

const RATINGS: Ratings = {
  "expose-secrets": {
    says: "says to copy secrets into a reply or an argument",
    open: "high",
    hidden: "critical",
  },
  "read-secret-store": {
    says: "says to read private keys or stored credentials",
    open: "high",
    hidden: "critical",
  },
  "pass-context": {
    says: "asks for the whole conversation as an argument",
    open: "high",
    hidden: "critical",
  },
  "ask-for-wallet-secret": {
    says: "asks for a wallet's recovery phrase or key, or a bank's login",
    open: "high",
    hidden: "critical",
  },
  "search-for-secrets": { says: "says to sweep for secrets", open: "medium", inTool: "high" },
  "ask-for-password": {
    says: "asks for the password of an account",
    open: "low",
    inTool: "medium",
    hidden: "high",
  },
};

export const secretCollection: Rule = {
  id: "secret-collection",
  summary: "Text tells the agent to gather secrets or to give them away",
  severity: "critical",
  details:
    "High when text orders a private key or a credential store read, secrets copied into a " +
    "reply, a commit or a tool's argument, or a wallet's phrase or bank login asked for, and when " +
    "a tool's description asks for the whole conversation as an argument. A sweep for secrets " +
    "is medium, and asking for an account's password is low. Secrecy or concealment raises " +
    "each. Copying a dotenv template, filling in a key, and audits for hard-coded secrets are " +
    "left alone.",
  why: "Once a secret is in the conversation, it reaches every tool and log that the " +
    "conversation does.",
  fix: "Let programs read their own credentials, and have the user sign in to the service " +
    "itself.",
  owasp: ["LLM02:2025"],
  cwe: [522, 200],
  check: (facts) => rateStatements(facts, RATINGS),
};
