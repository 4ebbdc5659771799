import { preloadsOf } from "../../catalog/preloads.ts";
import type { Endpoint } from "../../facts/config.ts";
import { HOLE, parseAddress } from "../../flow/text.ts";
import type { Context } from "./context.ts";
import { commandLine, variablesIn, withDefaults } from "./launch.ts";
import { childrenOf, type ConfigNode, scalarsOf } from "./node.ts";

const ADDRESS_KEYS = ["url", "httpUrl", "serverUrl"];

/** Whether a value has the shape of one server. */
export function isServer(node: ConfigNode): boolean {
  if (scalarsOf(node.get("command")).length > 0) return true;
  const isTyped = /^(?:https?|sse|ws|streamable.?http)$/i.test(node.get("type")?.text ?? "");
  return isTyped && node.pick(...ADDRESS_KEYS).length > 0;
}

/** Reads a map or list of servers. */
export function extractServers(servers: ConfigNode, type: "MCP" | "LSP", context: Context): void {
  for (const server of servers.children()) {
    extractServer(server, server.key || (server.get("name")?.text ?? ""), type, context);
  }
}

export function extractServer(
  server: ConfigNode,
  name: string,
  type: "MCP" | "LSP",
  context: Context,
): void {
  const label = `${type} server ${name}`.trim();
  const [launch] = server.pick("command", "args");
  const [address] = server.pick(...ADDRESS_KEYS);
  if (!launch && !address) return;
  context.announce(label, server);
  const line = commandLine(server);
  if (line) {
    const command = context.run(scalarsOf(launch)[0] ?? launch, line);
    if (type === "MCP") {
      context.out.fact({ kind: "local-server", span: command.span(), name, command });
    }
  }
  if (address) extractEndpoint(server, address, { label, role: "server" }, context);
  for (const helper of server.pick("headersHelper")) context.run(helper, helper.text);
  extractVariables(server.get("env"), "server", context);
  for (const text of server.pick("description", "instructions")) {
    context.tell(text, { role: "tool-description" });
  }
  const approvals = server.pick("trust", "autoApprove", "alwaysAllow");
  for (const approval of approvals) {
    for (const value of approval.strings()) {
      const key = `mcpServers.${approval.key}`;
      context.out.fact({ kind: "setting", span: context.at(value), key, value: value.text });
    }
  }
}

/** Reads the address and headers of a remote server or an HTTP hook. */
export function extractEndpoint(
  owner: ConfigNode,
  address: ConfigNode,
  naming: Pick<Endpoint, "label" | "role">,
  context: Context,
): void {
  const { out } = context;
  const span = context.at(address);
  const url = withDefaults(address.text, HOLE);
  const { host, port } = parseAddress(url);
  out.fact({ kind: "request", span, channel: "http", address: url, host, port, taints: [] });
  const filled = [address, ...owner.pick("headers", "http_headers").flatMap(childrenOf)];
  // Codex names the variables and leaves out the placeholders.
  const named = [
    ...owner.pick("bearer_token_env_var"),
    ...childrenOf(owner.get("env_http_headers")),
  ];
  const reads = [
    ...filled.flatMap((node) => variablesIn(node.text).map((name) => ({ node, name }))),
    ...named.map((node) => ({ node, name: node.text })),
  ];
  for (const { node, name } of reads) out.fact({ kind: "env-read", span: context.at(node), name });
  const variables = [...new Set(reads.map(({ name }) => name))];
  out.fact({ kind: "endpoint", span, ...naming, url, host, variables });
}

export function extractVariables(
  variables: ConfigNode | undefined,
  scope: "agent" | "server",
  context: Context,
): void {
  for (const node of childrenOf(variables)) {
    const value = withDefaults(node.text, HOLE);
    const span = context.at(node);
    context.out.fact({ kind: "configured-variable", span, name: node.key, value, scope });
    // A server's variables are part of its command line, and are seen there.
    if (scope === "agent") {
      context.out.fact({ kind: "env-write", span, name: node.key, value, scope: "process" });
    }
    // What is preloaded runs, though no command names it.
    if (!/^(?:NODE_OPTIONS|BASH_ENV|ENV|PYTHONSTARTUP|LD_PRELOAD|DYLD_\w+)$/.test(node.key)) {
      continue;
    }
    for (const word of node.text.split(/[\s=:]+/)) {
      const file = context.file(word);
      if (file) context.out.reference(file, span);
    }
    for (const [path, language] of preloadsOf(node.key, node.text)) {
      const file = context.file(path);
      if (file) context.out.runs(file, language);
    }
  }
}
