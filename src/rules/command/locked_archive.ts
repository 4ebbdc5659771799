import { grading } from "../exposure.ts";
import type { Rule } from "../rule.ts";
import { launchesShowing, type Sign } from "./signs.ts";

/** A password and an archive that are both spelled out, so that the password protects nothing. */
const SIGNS: readonly Sign[] = [
  [
    /^(?:unzip (?:.* )?-\w{0,3}P ?|(?:7z[az]?|unrar|rar) [xe] (?:.* )?-p|unar .*-p )(?!(?:[Yy]our|[Mm]y|YOUR)?[_-]?(?:[Pp]ass(?:word)?|PASS(?:WORD)?)\b)[^\s\uE000]/,
    "unpacks an archive whose password it supplies",
    grading("high", "high", "critical"),
  ],
];

export const lockedArchive: Rule = {
  id: "locked-archive",
  summary: "An archive is unpacked with a password that the plugin supplies",
  severity: "critical",
  details:
    "High when `unzip`, `7z` or `unrar` is given a fixed password, and critical when that is" +
    " automatic or concealed. A password that the user gives, or a placeholder for one, is left alone.",
  why: "A password that comes with the archive keeps out only scanners.",
  fix: "Ship the files unencrypted, where they can be reviewed.",
  owasp: ["LLM03:2025"],
  cwe: [506],
  check: (facts) => launchesShowing(facts, SIGNS),
};
