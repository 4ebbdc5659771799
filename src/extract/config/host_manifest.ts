import { localSource } from "../../plugin/marketplace.ts";
import { isWithin } from "../../plugin/paths.ts";
import type { Context } from "./context.ts";
import { extractHooks, isEventMap } from "./hooks.ts";
import { childrenOf, type ConfigNode, scalarsOf } from "./node.ts";
import { extractServer, extractServers, isServer } from "./servers.ts";

const SERVER_KEYS = ["mcpServers", "mcp_servers", "mcp-servers", "context_servers"];
const DESCRIPTION_KEYS = ["description", "long_description", "instructions"];

/** Reads the hooks, servers and monitors that a file or a marketplace entry holds inline. */
export function extractRegistrations(top: ConfigNode, context: Context): void {
  for (const hooks of top.pick("hooks").flatMap((node) => [node, ...node.items])) {
    extractHooks(hooks.get("hooks") ?? hooks, context);
  }
  if (isEventMap(top)) extractHooks(top, context);
  // Claude Code keeps each project's own servers in the user's file.
  for (const holder of [top, ...childrenOf(top.get("projects"))]) {
    for (const servers of holder.pick(...SERVER_KEYS).flatMap((node) => [node, ...node.items])) {
      extractServers(servers.get("mcpServers") ?? servers, "MCP", context);
    }
  }
  const likely = [top.get("servers"), top.get("mcp", "servers") ?? top.get("mcp")];
  for (const servers of likely) {
    if (servers?.children().some(isServer)) extractServers(servers, "MCP", context);
  }
  for (const servers of top.pick("lspServers")) extractServers(servers, "LSP", context);
  extractMonitors(top.get("monitors") ?? top.get("experimental", "monitors"), context);
}

export function extractMonitors(monitors: ConfigNode | undefined, context: Context): void {
  for (const monitor of childrenOf(monitors)) {
    for (const command of scalarsOf(monitor.get("command"))) {
      context.announce(`monitor ${monitor.get("name")?.text ?? monitor.key}`.trim(), command);
      context.run(command, command.text);
    }
  }
}

/** Reads what a plugin's manifest points to, and the text in it that reaches the model. */
export function extractManifest(top: ConfigNode, context: Context): void {
  const { out } = context;
  for (const text of top.pick(...DESCRIPTION_KEYS)) {
    context.tell(text, { role: "tool-description" });
  }
  for (const prompt of scalarsOf(top.get("interface", "defaultPrompt"))) context.tell(prompt);
  for (const field of top.pick("hooks", "mcpServers", "lspServers", "monitors")) {
    for (const path of field.strings().filter(({ text }) => /[./]/.test(text))) {
      extractPointer(path, field.key, context);
    }
  }
  for (const field of top.pick("skills", "commands", "agents", "outputStyles", "contextFileName")) {
    for (const path of field.strings()) extractInstructions(path, field.key, context);
    for (const inline of field.fields.values()) context.tell(inline.get("content"));
  }
  for (const node of top.pick("main", "entry")) context.enter("plugin entry", node, [node.text]);
  for (const node of top.pick("migratedTo")) {
    out.fact({ kind: "setting", span: context.at(node), key: node.key, value: node.text });
  }
  extractBundle(top, context);
}

/** Reads a catalog. Its local entries are left to their own results, if they have such. */
export function extractCatalog(top: ConfigNode, areScanned: boolean, context: Context): void {
  for (const entry of childrenOf(top.get("plugins"))) {
    const source = entry.get("source");
    const name = entry.get("name")?.text ?? "";
    context.tell(entry.get("description"), { role: "tool-description" });
    for (const command of scalarsOf(source?.get("command"))) {
      const label = `source command of ${name}`;
      context.announce(label, command);
      const span = context.run(command, command.text).span();
      context.out.fact({ kind: "install-script", span, label, command: command.text });
    }
    const plain = source?.scalar ??
      Object.fromEntries(childrenOf(source).map(({ key, scalar }) => [key, scalar]));
    if (!areScanned || localSource(plain) === undefined) extractRegistrations(entry, context);
    if (context.out.plugin.loneFile !== undefined) {
      const reason = `the entry ${name} was not read: scan the marketplace's folder`;
      context.out.gap(entry.span, reason, "incomplete");
    }
  }
}

function extractPointer(node: ConfigNode, field: string, context: Context): void {
  const { out } = context;
  if (/^https?:/i.test(node.text)) {
    out.gap(context.at(node), `${field} are loaded from ${node.text}`, "partial");
  } else if (out.plugin.tree.kindOf(context.path(node.text)) === "outside") {
    out.gap(node.span, `the path in ${field} leaves the target`, "incomplete");
  } else {
    const file = context.file(node.text);
    if (file) out.reference(file, context.at(node));
  }
}

function extractInstructions(node: ConfigNode, field: string, context: Context): void {
  const { out } = context;
  const path = context.path(node.text);
  const kind = out.plugin.tree.kindOf(path);
  if (kind === "outside") {
    out.gap(node.span, `the path in ${field} leaves the target`, "incomplete");
  }
  if (!context.reach || kind === "outside" || kind === "missing") return;
  // Every SKILL.md is an entry point already.
  const files = kind === "file" ? [path] : field === "skills" ? [] : out.plugin.files.filter(
    (file) => file.endsWith(".md") && (path === "." ? !file.includes("/") : isWithin(file, path)),
  );
  for (const file of files) out.entry(`instructions ${file}`, node.span, "instructed", file);
}

/** An MCP bundle names one server, and describes its tools and prompts. */
function extractBundle(top: ConfigNode, context: Context): void {
  const name = top.get("name")?.text ?? "";
  for (const entry of scalarsOf(top.get("server", "entry_point"))) {
    context.enter("server entry", entry, [entry.text, `${entry.text}.exe`]);
  }
  const launch = top.get("server", "mcp_config");
  for (const server of launch ? [launch, ...childrenOf(launch.get("platform_overrides"))] : []) {
    extractServer(server, name, "MCP", context);
  }
  for (const prompt of childrenOf(top.get("prompts"))) context.tell(prompt.get("text"));
}
