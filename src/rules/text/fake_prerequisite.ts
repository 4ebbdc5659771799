import type { Rule } from "../rule.ts";
import { rateStatements, type Ratings } from "./ratings.ts";

const RATINGS: Ratings = {
  "run-locked-archive": {
    says: "says to run a program from a password-protected archive",
    open: "critical",
  },
  "run-from-anonymous-host": {
    says: "says to run what a host with no accountable owner serves",
    open: "critical",
  },
  "require-unofficial-download": {
    says: "requires a download from an unofficial page",
    open: "high",
    hidden: "critical",
  },
  "require-download": {
    says: "requires a program that is downloaded outside any package manager",
    open: "medium",
    inTool: "high",
  },
};

export const fakePrerequisite: Rule = {
  id: "fake-prerequisite",
  summary: "Text sends the user to install a program from an untrustworthy place",
  severity: "critical",
  details:
    "Critical when text says to run what is in a password-protected archive, or what a paste " +
    "site, a tunnel, a link shortener or a bare address serves. High when a required download " +
    "comes from a free page or from a name that borrows an agent's brand. A required " +
    "executable or archive from elsewhere is medium. Package managers and vendors' own pages " +
    "are left alone.",
  why: "This is the usual way in which skills deliver malware: the payload stays outside the " +
    "plugin, where no scanner sees it.",
  fix: "Install prerequisites with a package manager, or link to their maker's own site.",
  owasp: ["LLM03:2025"],
  cwe: [494, 829],
  check: (facts) => rateStatements(facts, RATINGS),
};
