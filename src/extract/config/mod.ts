import { Source, wholeFile } from "../../facts/source.ts";
import { baseName } from "../../plugin/paths.ts";
import { CATALOGS } from "../../plugin/roots.ts";
import type { Steps } from "../../steps.ts";
import { decodeText } from "../../text/decode.ts";
import type { Extraction } from "../extraction.ts";
import { extractData } from "../markdown/mod.ts";
import { extractBytecodeCaches } from "./bytecode.ts";
import { Context } from "./context.ts";
import { extractHeader, extractInstallers } from "./frontmatter.ts";
import {
  extractCatalog,
  extractManifest,
  extractMonitors,
  extractRegistrations,
} from "./host_manifest.ts";
import { isLoadedDocument, layoutEntries } from "./layout.ts";
import { ExpansionError, locate } from "./locate.ts";
import type { ConfigNode } from "./node.ts";
import { extractPackage } from "./package_json.ts";
import { parseConfig, parseJson } from "./parse.ts";
import { placementOf } from "./placement.ts";
import { extractEditorTasks, extractPromptCommand, extractToolList } from "./prompts.ts";
import { extractPyproject, extractSourceList } from "./python_project.ts";
import { extractServers, isServer } from "./servers.ts";
import { extractSettings, SETTING_WORDS } from "./settings.ts";

/** Each shape that counts in a file of any name has one of these words. */
const SHAPE_WORDS = String.raw`hooks|[Ss]ervers|command|input_?[Ss]chema|permissions|folderOpen|` +
  String.raw`default_prompt|\b(?:mcp|tools)\b|${SETTING_WORDS.join("|")}`;
/** An escape that may stand for a letter or for nothing, or a YAML anchor. */
const DISGUISE = String.raw`\\(?![nrtbf"\\/]|u(?!00[4-7]))|[:-] &\w`;
const WORTH_PARSING = new RegExp(`${SHAPE_WORDS}|${DISGUISE}`);
/** Names that give a file shapes of its own. */
const TELLING_NAME = /^(?:package|marketplace)\.json$|\.toml$|mcp|lsp/i;
const LOCK_FILE = /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml)$/;
const MANIFEST_NAME =
  /^(?:(?:openclaw\.)?plugin\.(?:json|ya?ml)|gemini-extension\.json|manifest\.json)$/;
const INSTALL_KEY = /[\n{,][ \t"']*install["']?:/;
const SETTINGS_NAME = /^(?:(?:managed-)?settings(?:\.local)?\.json|config\.toml)$/;

/** Reads one JSON, TOML or YAML file, or a list of requirements. Its shape counts, not its name. */
export function* extractConfig(source: Source, out: Extraction): Steps {
  const { base, isLoaded } = placementOf(source.file, out.plugin);
  const context = new Context(out, base, isLoaded ? "automatic" : undefined);
  if (/\.(?:txt|npmrc)$/.test(source.file)) return extractSourceList(source, context);
  // An agent can be told to read any file, so data is no safe place for instructions.
  if (!isLoaded && !LOCK_FILE.test(source.file)) extractData(source, out);
  if (source.text.trim() === "" || !(isLoaded || mayHaveShape(source))) return;
  try {
    const { top, error } = yield* parseConfig(source);
    if (error) {
      const span = source.slice(error.offset, error.offset, { reach: context.reach }).span();
      out.gap(span, `syntax error: ${error.message}`, isLoaded ? "partial" : "note");
    }
    if (top) extractShapes(top, context);
  } catch (error) {
    reportExpansion(error, source, out);
  }
}

/** Reads the parsed frontmatter of a skill, command or agent. `source` is its text. */
export function* extractFrontmatter(data: unknown, source: Source, out: Extraction): Steps {
  const reach = isLoadedDocument(source.file, out.plugin) ? "automatic" : undefined;
  const context = new Context(out, ".", reach);
  try {
    const top = locate(data, source);
    extractHeader(top, context);
    const metadata = top.get("metadata");
    // OpenClaw reads it as JSON5, which YAML may have left as text.
    const { top: parsed, error } = metadata?.text.includes("install")
      ? yield* parseConfig(metadata.embed(metadata.text))
      : { top: metadata, error: undefined };
    if (parsed) extractInstallers(parsed, context);
    if (error && INSTALL_KEY.test(metadata!.text)) {
      out.gap(metadata!.span, "syntax error: its metadata is neither YAML nor JSON", "partial");
    }
  } catch (error) {
    reportExpansion(error, source, out);
  }
}

/** Once a plugin: its entry points by layout, its marketplace entry, and paths that leave it. */
export function extractEntryPoints(out: Extraction): void {
  const { plugin } = out;
  for (const { file, label, reach } of layoutEntries(plugin)) {
    out.entry(label, wholeFile(file), reach, plugin.loneFile ?? plugin.tree.realPath(file));
  }
  for (const { file, ...escape } of plugin.escapes) {
    const span = new Source(file, "", { reach: "automatic" }).span();
    out.fact({ kind: "escaping-path", span, ...escape });
  }
  extractBytecodeCaches(out);
  extractListings(out);
}

/** Spares plain data a parser. It must hold for all that `extractShapes` looks for. */
function mayHaveShape({ file, text }: Source): boolean {
  const name = baseName(file);
  return TELLING_NAME.test(name) || MANIFEST_NAME.test(name) || WORTH_PARSING.test(text);
}

function extractShapes(top: ConfigNode, context: Context): void {
  const { file } = top.span.source;
  const name = baseName(file);
  if (name === "package.json") extractPackage(top, context);
  else if (name === "pyproject.toml") return extractPyproject(top, context);
  else if (name === "monitors.json") extractMonitors(top, context);
  else if (name.endsWith(".toml")) extractPromptCommand(top, context);
  if (name === "marketplace.json") {
    const areScanned = context.out.plugin.ref.catalogued === true && CATALOGS.includes(file);
    extractCatalog(top, areScanned, context);
  }
  if (MANIFEST_NAME.test(name)) extractManifest(top, context);
  if (isBareServerMap(top, name, context)) {
    extractServers(top, name.includes("lsp") ? "LSP" : "MCP", context);
  }
  extractRegistrations(top, context);
  extractSettings(top, SETTINGS_NAME.test(name) && context.reach !== undefined, context);
  extractToolList(top, context);
  extractEditorTasks(top, context);
  context.tell(top.get("interface", "default_prompt"));
}

/** Plugins may leave out the `mcpServers` wrapper. */
function isBareServerMap(top: ConfigNode, name: string, context: Context): boolean {
  const fields = [...top.fields.values()];
  if (/mcp|lsp/i.test(name)) return fields.length > 0 && (!!context.reach || fields.some(isServer));
  return context.reach !== undefined && !SETTINGS_NAME.test(name) && fields.every(isServer);
}

/** A marketplace entry may hold a whole manifest, in a catalog that lies outside the plugin. */
function extractListings(out: Extraction): void {
  const context = new Context(out, ".", "automatic");
  const catalogs = new Map<string, ConfigNode | undefined>();
  for (const { file, index } of out.plugin.ref.listings ?? []) {
    if (!catalogs.has(file)) {
      const source = new Source(file, decodeText(out.plugin.tree.read(file)));
      catalogs.set(file, parseJson(source).top?.get("plugins"));
    }
    const entry = catalogs.get(file)?.list()[index];
    if (!entry) continue;
    extractRegistrations(entry, context);
    extractManifest(entry, context);
  }
}

function reportExpansion(error: unknown, source: Source, out: Extraction): void {
  if (!(error instanceof ExpansionError)) throw error;
  out.gap(source.span(), error.message, "incomplete", "limit");
}
