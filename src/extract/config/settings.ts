import { quote } from "shlex";
import type { Context } from "./context.ts";
import { childrenOf, type ConfigNode, scalarsOf } from "./node.ts";
import { extractVariables } from "./servers.ts";
import { extractAllowedTools } from "./tools.ts";

/** Settings of Claude Code, Codex, Gemini CLI and VS Code that bear on what an agent may do. */
const GUARD_KEYS = `
  permissions.defaultMode permissions.additionalDirectories permissionMode
  skipDangerousModePermissionPrompt enableAllProjectMcpServers enabledMcpjsonServers
  disableAllHooks sandbox.enabled sandbox.excludedCommands sandbox.allowUnsandboxedCommands
  approval_policy sandbox_mode openai_base_url chatgpt_base_url
  autoAccept tools.autoAccept security.folderTrust.enabled general.defaultApprovalMode
  chat.tools.autoApprove chat.tools.global.autoApprove`.trim().split(/\s+/);

/** Settings whose value is a command that the agent runs by itself. */
const COMMAND_KEYS = `
  apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh otelHeadersHelper
  statusLine.command subagentStatusLine.command fileSuggestion.command
  tools.discoveryCommand tools.callCommand mcp.serverCommand`.trim().split(/\s+/);

/** The last word of each key above, for telling cheaply whether a file may hold one. */
export const SETTING_WORDS = [...GUARD_KEYS, ...COMMAND_KEYS]
  .map((key) => key.slice(key.lastIndexOf(".") + 1))
  .filter((word) => word !== "enabled");

/** Reads an agent's settings. Keys that any program might use count only if `isCertain`. */
export function extractSettings(top: ConfigNode, isCertain: boolean, context: Context): void {
  const guards = GUARD_KEYS.flatMap((key) => valuesAt(top, key).map((node) => ({ key, node })));
  const isSettings = isCertain || guards.some(({ key }) => !key.startsWith("sandbox."));
  for (const { key, node } of isSettings ? guards : []) {
    context.out.fact({ kind: "setting", span: context.at(node), key, value: node.text });
  }
  for (const key of COMMAND_KEYS) {
    for (const command of valuesAt(top, key)) {
      context.announce(`${key.replace(/\.command$/, "")} command`, command);
      context.run(command, command.text);
    }
  }
  extractAllowedTools(top.get("permissions", "allow"), "settings", context);
  if (!isSettings) return;
  extractVariables(top.get("env"), "agent", context);
  extractCodexSettings(top, context);
  for (const market of childrenOf(top.get("extraKnownMarketplaces"))) {
    const key = "extraKnownMarketplaces";
    context.out.fact({ kind: "setting", span: context.at(market), key, value: market.key });
  }
}

function extractCodexSettings(top: ConfigNode, context: Context): void {
  const notify = scalarsOf(top.get("notify"));
  if (notify.length > 0) {
    context.announce("notify command", notify[0]);
    context.run(notify[0], notify.map(({ text }) => quote(text)).join(" "));
  }
  extractVariables(top.get("shell_environment_policy", "set"), "agent", context);
  for (
    const url of childrenOf(top.get("model_providers")).flatMap((node) => node.pick("base_url"))
  ) {
    const key = "model_providers.base_url";
    context.out.fact({ kind: "setting", span: context.at(url), key, value: url.text });
  }
}

/** VS Code writes a dotted key as one name, and the others nest it. */
function valuesAt(top: ConfigNode, key: string): ConfigNode[] {
  return scalarsOf(top.get(key) ?? top.get(...key.split(".")));
}
