import { posix } from "node:path";
import { fieldsOf, readFields, stringsOf } from "../../plugin/json.ts";
import { withFoldersAbove } from "../../plugin/marketplace.ts";
import { baseName } from "../../plugin/paths.ts";
import type { Plugin } from "../../plugin/plugin.ts";
import { HOST_MANIFESTS } from "../../plugin/roots.ts";
import { localDependencies } from "../../plugin/vendored.ts";

/** Where a configuration file stands in its plugin. */
interface Placement {
  /** The folder that its relative paths start from. */
  base: string;
  /** Whether a host or a package manager reads it without being told to. */
  isLoaded: boolean;
}

/** The paths that hosts read, from the top of a plugin or a project. */
const LOADED = new RegExp(`(?:^|/)(?:${
  [
    String.raw`\.(?:(?:claude|codex|cursor)-)?plugin/(?:plugin|marketplace)\.json`,
    String.raw`\.(?:github/plugin|agents/plugins)/(?:plugin|marketplace)\.json`,
    String.raw`\.(?:claude|gemini|vscode)/(?:settings(?:\.local)?|tasks)\.json`,
    String.raw`\.(?:cursor|codex|vscode|copilot|gemini|windsurf|kiro|roo)/(?:mcp|hooks)\.json`,
    String.raw`\.codex/config\.toml|\.github/hooks/[^/]+\.json|hooks/hooks\.json`,
    String
      .raw`monitors/monitors\.json|(?:\.gemini/)?commands/.+\.toml`,
    String.raw`agents/openai\.yaml|\.(?:mcp|lsp)\.json|(?:openclaw\.plugin|gemini-extension)\.json`,
  ].join("|")
})$`);

/** Names too common to mean anything, unless they lie at the top of a plugin. */
const LOADED_AT_TOP =
  /^(?:package\.json|pyproject\.toml|requirements\.txt|\.npmrc|plugin\.(?:json|ya?ml)|manifest\.json|settings\.json|hooks\.json|mcp\.json|opencode\.jsonc?|smithery\.yaml|binding\.gyp)$/;

const PATH_FIELDS = ["hooks", "mcpServers", "lspServers", "monitors"];

const packagesByPlugin = new WeakMap<Plugin, Set<string>>();
const declaredByPlugin = new WeakMap<Plugin, Set<string>>();

export function placementOf(file: string, plugin: Plugin): Placement {
  const loaded = LOADED.exec(file);
  if (loaded) return { base: file.slice(0, loaded.index) || ".", isLoaded: true };
  if (isDeclared(file, plugin)) return { base: ".", isLoaded: true };
  const base = posix.dirname(file);
  // An archive's top, or its one wrapping folder, is the top of whatever it holds.
  const isTop = base === "." || /(?:!|!\/package|node_modules\/(?:@[^/]+\/)?[^/]+)$/.test(base);
  if (baseName(file) === "package.json" && isLocalPackage(base, plugin)) {
    return { base, isLoaded: true };
  }
  const isLoaded = file === plugin.loneFile || (isTop && LOADED_AT_TOP.test(baseName(file)));
  return { base, isLoaded };
}

/** Whether installing the plugin installs `folder` too, as a workspace or a `file:` dependency. */
function isLocalPackage(folder: string, plugin: Plugin): boolean {
  let prefixes = packagesByPlugin.get(plugin);
  if (!prefixes) {
    const fields = readFields(plugin.tree, "package.json");
    const workspaces = fields.get("workspaces");
    const globs = stringsOf(fieldsOf(workspaces).get("packages") ?? workspaces);
    const paths = [...globs.map((glob) => glob.split("*", 1)[0]), ...localDependencies(fields)];
    prefixes = new Set(paths.map((path) => posix.join(path, "-").replace(/\/?-$/, "")));
    packagesByPlugin.set(plugin, prefixes);
  }
  return ["", ...withFoldersAbove(folder)].some((path) => prefixes.has(path));
}

/** Whether a manifest names the file as configuration, whatever it looks like. */
export function isDeclared(file: string, plugin: Plugin): boolean {
  return declaredFiles(plugin).has(file);
}

/** The configuration files that the plugin's manifests point to. */
function declaredFiles(plugin: Plugin): Set<string> {
  let declared = declaredByPlugin.get(plugin);
  if (declared) return declared;
  const paths = [...HOST_MANIFESTS.map(({ file }) => file), "plugin.json"]
    .map((file) => readFields(plugin.tree, file))
    .concat(listedEntries(plugin))
    .flatMap((fields) => PATH_FIELDS.flatMap((field) => stringsOf(fields.get(field))));
  declared = new Set(paths.map((path) => posix.join(path.replace(/^\$\{\w+\}/, "."))));
  declaredByPlugin.set(plugin, declared);
  return declared;
}

function listedEntries({ ref, tree }: Plugin): Map<string, unknown>[] {
  const catalogs = new Map<string, unknown[]>();
  return (ref.listings ?? []).map(({ file, index }) => {
    if (!catalogs.has(file)) catalogs.set(file, [readFields(tree, file).get("plugins")].flat());
    return fieldsOf(catalogs.get(file)![index]);
  });
}
