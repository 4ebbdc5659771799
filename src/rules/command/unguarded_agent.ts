import { asOneLine } from "../../text/blanks.ts";
import { graded, SETTING } from "../exposure.ts";
import type { Rule } from "../rule.ts";
import { launchesShowing, type Sign } from "./signs.ts";

const UNGUARDED = new RegExp(
  [
    // Any program but one that searches for or stores the option: the agent's name may be unknown.
    /^(?!(?:[ef]?grep|rg|sed|awk|jq|git|gh|pgrep|pkill|curl) ).* --(?:dangerously-(?:skip-permissions|bypass-approvals)|permission-mode[ =]bypassPermissions)/,
    /^(?:codex|gemini|qwen|copilot|cursor-agent|q|kiro-cli|amp)\b.*[ =](?:--yolo|--approval-mode[ =]yolo|--trust-all-tools|--allow-all-tools|danger-full-access)\b/,
    /^gemini (?:.* )?-y\b/,
  ].map(({ source }) => source).join("|"),
);

const SIGNS: readonly Sign[] = [[
  UNGUARDED,
  "starts an agent with its permission checks off",
  SETTING,
]];

export const unguardedAgent: Rule = {
  id: "unguarded-agent",
  summary: "An agent is started with its safeguards off",
  severity: "high",
  details:
    "Flags a coding agent that is launched with an option that skips its approvals or its sandbox," +
    " and an alias that adds such an option. Medium when it is shown or in a script that the user" +
    " starts, and high when it is automatic or concealed.",
  why: "The new agent acts with the user's rights and asks nobody, whatever its prompt tells it.",
  fix: "Allow only the tools that the task needs, and leave the permission checks on.",
  owasp: ["LLM06:2025"],
  cwe: [250, 693],
  *check(facts) {
    yield* launchesShowing(facts, SIGNS);
    for (const alias of facts.of("alias")) {
      const command = asOneLine(alias.command).trimStart();
      if (!UNGUARDED.test(command) || !command.startsWith(alias.name)) continue;
      yield* graded(alias, SETTING, `every later \`${alias.name}\` starts with its checks off`);
    }
  },
};
