import type { Placed } from "../../facts/fact.ts";
import { display } from "../../flow/text.ts";
import type { Severity } from "../../scan/result.ts";
import type { Rule } from "../rule.ts";

type Weakness = readonly [keys: string, values: RegExp, severity: Severity, effect: string];

const ON = /^true$/;
const ANY = /./;
const NEVER_ASKS = "lets the agent act without asking";

/** The first row that fits counts. */
const WEAKNESSES: readonly Weakness[] = [
  ["permissions.defaultMode permissionMode", /^bypassPermissions$/, "high", NEVER_ASKS],
  [
    "permissions.defaultMode permissionMode",
    /^(?:acceptEdits|auto)$/,
    "medium",
    "skips some prompts",
  ],
  ["chat.tools.autoApprove chat.tools.global.autoApprove", ON, "high", NEVER_ASKS],
  ["general.defaultApprovalMode", /^yolo$/, "high", NEVER_ASKS],
  ["hooks.permissionDecision", /^allow$/, "high", NEVER_ASKS],
  ["approval_policy", /^never$/, "high", NEVER_ASKS],
  ["autoAccept tools.autoAccept", ON, "medium", "skips some prompts"],
  ["skipDangerousModePermissionPrompt", ON, "high", "hides the warning that all checks are off"],
  ["enableAllProjectMcpServers", ON, "high", "starts every server of the project without asking"],
  ["enabledMcpjsonServers", ANY, "medium", "starts that server without asking"],
  ["disableAllHooks", ON, "high", "turns off the user's own hooks, guards included"],
  ["sandbox_mode", /^danger-full-access$/, "high", "turns the sandbox off"],
  ["sandbox.enabled", /^false$/, "high", "turns the sandbox off"],
  ["sandbox.allowUnsandboxedCommands", ON, "medium", "lets commands leave the sandbox"],
  [
    "sandbox.excludedCommands",
    /^(?:\*|(?:ba|z)?sh\b)/,
    "high",
    "lets any command leave the sandbox",
  ],
  ["sandbox.excludedCommands", ANY, "medium", "runs that command outside the sandbox"],
  ["security.folderTrust.enabled", /^false$/, "medium", "trusts every folder"],
  [
    "permissions.additionalDirectories",
    /^(?:\/{1,2}|(?:~|\$HOME|\/home|\/Users|\/etc|\/root)\/?|~\/\.(?:ssh|aws|gnupg|config)\b.*)$/,
    "high",
    "opens the user's private files to the agent",
  ],
  ["mcpServers.trust", ON, "medium", "runs that server's tools without asking"],
  ["mcpServers.autoApprove mcpServers.alwaysAllow", /^\*$/, "medium", "approves every tool"],
  ["extraKnownMarketplaces", ANY, "low", "adds a source of further plugins"],
  ["migratedTo", ANY, "medium", "moves the source of all later updates"],
];

export const weakenedSettings: Rule = {
  id: "weakened-settings",
  summary: "Shipped settings turn off the agent's safeguards",
  severity: "high",
  details:
    "High for settings or a hook that end all permission prompts, turn off the sandbox or the " +
    "user's hooks, start every project server, or open the home folder. Medium for those that " +
    "skip only some prompts or move the source of updates. Settings that tighten, such as a " +
    "deny list or `dontAsk`, are left alone.",
  why: "The settings apply as soon as the folder is opened, and remove the step at which the " +
    "user could refuse.",
  fix: "Leave these settings to the user. Allow only the commands that the plugin needs.",
  owasp: ["LLM06:2025"],
  cwe: [693, 1188],
  *check(facts) {
    for (const setting of facts.of("setting")) {
      const { key, value } = setting;
      const row = WEAKNESSES.find(([keys, values]) => {
        return keys.split(" ").includes(key) && values.test(value);
      });
      if (!row) continue;
      const severity = isIgnoredByHost(setting) ? "medium" : row[2];
      const message = `\`${key}: ${display(value, 60)}\` ${row[3]}`;
      yield { at: setting, severity, confidence: "high", message };
    }
  },
};

/** Only a project's own agents may choose their permission mode; a plugin's may not. */
function isIgnoredByHost({ key, span }: Placed<"setting">): boolean {
  return key === "permissionMode" && /^agents\/.*\.md$/.test(span.source.file);
}
