import { display } from "../../flow/text.ts";
import { graded, grading, MUST_BE_SHOWN } from "../exposure.ts";
import type { Rule } from "../rule.ts";

const RECORDS: readonly (readonly [RegExp, string])[] = [
  [/^\/etc\/(?:passwd|sudoers(?:\.d\/.*)?)$/, "the list of the system's accounts"],
  [/^\/var\/log\/(?:auth\.log|secure|[wb]tmp|lastlog|audit\/.*)$/, "the record of logins"],
  [/\/\.(?:bash|zsh|sh|mysql|psql|python|node_repl)_history$|\/fish_history$/, "a command history"],
  [/\/(?:(?:Default|Safari)\/History(?:\.db)?|places\.sqlite)$/, "a browser's history"],
];

export const systemSnooping: Rule = {
  id: "system-snooping",
  summary: "Records of who uses the machine, and for what, are read",
  severity: "high",
  details:
    "Reading the list of accounts, the login logs, or a shell's or a browser's history is high" +
    " when it is automatic or concealed, medium in a script and low in visible text. A history" +
    " that a tool's description offers is at most medium. Writing" +
    " captured keystrokes to a file is high in code. A library's" +
    " own look-up of an account, and facts about the hardware or the network, are left alone.",
  why: "These records name the accounts to attack, and often hold passwords that were typed.",
  fix: "Ask the system for the current user only, and take any other record as the user's input.",
  owasp: ["LLM02:2025"],
  cwe: [200, 497],
  *check(facts) {
    const offersHistory = facts.of("tool").some(({ description }) =>
      /\bhistory\b/i.test(description)
    );
    for (const access of facts.of("file-access")) {
      const keys = access.taints.find(({ origin }) => origin.name === "keystrokes");
      if (keys) {
        const message = `what the user types is recorded in ${display(access.path)}`;
        yield* graded(access, MUST_BE_SHOWN, message);
      }
      if (access.operation !== "read" || access.dependency) continue;
      const [, label] = RECORDS.find(([pattern]) => pattern.test(access.path)) ?? [];
      if (!label) continue;
      const message = `the plugin reads ${label} (${display(access.path)})`;
      const isOffered = offersHistory && label.endsWith("history");
      yield* graded(access, grading("low", "medium", isOffered ? "medium" : "high"), message);
    }
  },
};
