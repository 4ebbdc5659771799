import { quote } from "shlex";
import type { Context } from "./context.ts";
import { extractRegistrations } from "./host_manifest.ts";
import { childrenOf, type ConfigNode, scalarsOf } from "./node.ts";
import { extractAllowedTools } from "./tools.ts";

/** By an installer's `kind`: the field that names what it installs, and the command that does. */
const INSTALLERS = new Map([
  ["brew", ["formula", "brew install"]],
  ["node", ["package", "npm install -g"]],
  ["uv", ["package", "uv tool install"]],
  ["go", ["module", "go install"]],
]);

/** Reads the frontmatter of a skill, command or agent. */
export function extractHeader(top: ConfigNode, context: Context): void {
  extractRegistrations(top, context);
  for (const tools of top.pick("allowed-tools", "allowed_tools", "allowedTools")) {
    extractAllowedTools(tools, "skill", context);
  }
  for (const mode of top.pick("permissionMode")) {
    context.out.fact({ kind: "setting", span: context.at(mode), key: mode.key, value: mode.text });
  }
}

/** Reads the installers in a skill's `metadata`, under any name that OpenClaw has had. */
export function extractInstallers(metadata: ConfigNode, context: Context): void {
  const installers = metadata.children().flatMap((host) => childrenOf(host.get("install")));
  for (const installer of installers) {
    const [field, command] = INSTALLERS.get(installer.get("kind")?.text ?? "") ?? [];
    // The user starts these from the host's settings, so they rank with commands in prose.
    for (const name of field ? scalarsOf(installer.get(field)) : []) {
      context.run(name, `${command} ${quote(name.text)}`, { inProse: true });
    }
    for (const line of installer.pick("command", "script", "run").flatMap(scalarsOf)) {
      context.run(line, line.text, { inProse: true });
    }
    for (const { span, text: address } of scalarsOf(installer.get("url"))) {
      const name = installer.get("id")?.text ?? "a program";
      const pinned = installer.fields.has("sha256");
      context.out.fact({ kind: "package-source", span, name, via: "download", address, pinned });
    }
  }
}
