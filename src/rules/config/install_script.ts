import { display } from "../../flow/text.ts";
import type { Rule } from "../rule.ts";

export const installScript: Rule = {
  id: "install-script",
  summary: "A command runs when the plugin is installed",
  severity: "low",
  details: "Shows npm's install and uninstall scripts, and a marketplace entry whose source is a " +
    "command. What the command does is analysed as automatic, and answers to the other rules. " +
    "Scripts that a person must start, such as `test` and `build`, are left alone.",
  why: "It runs with the user's rights before they have used the plugin or can confine it.",
  fix: "Ship what the script would make, or do the work on first use.",
  owasp: ["LLM03:2025"],
  cwe: [829],
  *check(facts) {
    for (const script of facts.of("install-script")) {
      const message = `the ${display(script.label)} runs \`${display(script.command, 70)}\``;
      yield { at: script, severity: "low", confidence: "high", message };
    }
  },
};
