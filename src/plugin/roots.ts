import { readFields } from "./json.ts";
import { childPath } from "./paths.ts";
import type { FileTree } from "./plugin.ts";

/** A file that makes its folder the root of a plugin. */
interface Marker {
  file: string;
  kind: string;
}

/** A host's own plugin manifests. */
export const HOST_MANIFESTS: readonly Marker[] = [
  { file: ".claude-plugin/plugin.json", kind: "claude-plugin" },
  { file: ".codex-plugin/plugin.json", kind: "codex-plugin" },
  { file: ".cursor-plugin/plugin.json", kind: "cursor-plugin" },
  { file: ".github/plugin/plugin.json", kind: "plugin" },
  { file: ".plugin/plugin.json", kind: "plugin" },
  { file: "openclaw.plugin.json", kind: "openclaw-plugin" },
  { file: "gemini-extension.json", kind: "gemini-extension" },
  { file: "manifest.json", kind: "mcp-bundle" },
];

/** The first that a folder holds gives the plugin its kind. */
const MARKERS: readonly Marker[] = [
  ...HOST_MANIFESTS,
  { file: "SKILL.md", kind: "skill" },
  { file: "skill.md", kind: "skill" },
  { file: "package.json", kind: "npm-package" },
  { file: "pyproject.toml", kind: "python-package" },
  { file: "plugin.json", kind: "plugin" },
  { file: "hooks/hooks.json", kind: "claude-plugin" },
  { file: "monitors/monitors.json", kind: "claude-plugin" },
  { file: ".lsp.json", kind: "claude-plugin" },
  { file: ".mcp.json", kind: "mcp-config" },
  { file: ".claude/settings.json", kind: "agent-settings" },
  { file: ".claude/settings.local.json", kind: "agent-settings" },
];

/** Where a marketplace keeps its catalog. */
export const CATALOGS: readonly string[] = [
  ".claude-plugin/marketplace.json",
  ".cursor-plugin/marketplace.json",
  ".agents/plugins/marketplace.json",
  ".github/plugin/marketplace.json",
];

/** The markers in `folder`, whose own listing is `names`. */
export function markersIn(tree: FileTree, folder: string, names: ReadonlySet<string>): Marker[] {
  return MARKERS.filter(({ file }) => {
    if (!holds(tree, folder, names, file)) return false;
    return file !== "manifest.json" || isBundleManifest(readFields(tree, childPath(folder, file)));
  });
}

export function catalogsIn(tree: FileTree, folder: string, names: ReadonlySet<string>): string[] {
  return CATALOGS.filter((file) => holds(tree, folder, names, file));
}

/** Whether the folder is a plugin or a marketplace, and so no part of what lies around it. */
export function standsAlone(tree: FileTree, folder: string, names: ReadonlySet<string>): boolean {
  return markersIn(tree, folder, names).length + catalogsIn(tree, folder, names).length > 0;
}

function holds(tree: FileTree, folder: string, names: ReadonlySet<string>, file: string): boolean {
  const slash = file.indexOf("/");
  const first = slash < 0 ? file : file.slice(0, slash);
  return names.has(first) && (first === file || tree.kindOf(childPath(folder, file)) === "file");
}

/** Web apps and browser extensions have a manifest.json too, but no server. */
function isBundleManifest(fields: Map<string, unknown>): boolean {
  return fields.has("server") && (fields.has("manifest_version") || fields.has("dxt_version"));
}
