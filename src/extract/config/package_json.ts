import { posix } from "node:path";
import { Source } from "../../facts/source.ts";
import { fieldsOf, readFields, stringsOf } from "../../plugin/json.ts";
import { languageOfName } from "../../plugin/languages.ts";
import { extensionOf } from "../../plugin/paths.ts";
import { isLocalRange } from "../../plugin/vendored.ts";
import { decodeText } from "../../text/decode.ts";
import type { Context } from "./context.ts";
import { childrenOf, type ConfigNode, scalarsOf } from "./node.ts";
import { parseJson } from "./parse.ts";
import { extractSource } from "./sources.ts";

const INSTALL_SCRIPTS = ["preinstall", "install", "postinstall", "preuninstall", "postuninstall"];
/** These run on an install from git or from the folder, but not on one from a registry. */
const PREPARE_SCRIPTS = ["preprepare", "prepare", "postprepare", "prepublish", "dependencies"];
const RUNS_SCRIPT = /\b(?:npm|pnpm|yarn|bun)[ \t]+(?:run(?:-script)?[ \t]+)?([\w:.-]+)/g;
const STARTS_FILE = /^node [\w./-]{1,200}$/;
const DEPENDENCY_FIELDS = ["dependencies", "optionalDependencies"];
const ENDINGS = ["", ".js", ".mjs", ".cjs", ".ts", "/index.js", "/index.ts"];
const BUILD_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out)\//;
const MOST_PATTERNS = 100;

/** Reads a package's entry points, scripts and dependencies. */
export function extractPackage(top: ConfigNode, context: Context): void {
  extractEntries(top, context);
  extractScripts(top.get("scripts"), context);
  const fields = top.pick(...DEPENDENCY_FIELDS, "overrides", "resolutions");
  for (const node of fields.flatMap(childrenOf)) {
    if (isLocalRange(node.text)) continue;
    const span = context.at(node);
    const name = node.text.startsWith("npm:") ? node.text.slice("npm:".length) : node.key;
    context.out.fact({ kind: "named-dependency", span, name });
    extractSource(node.key, node.text, span, context.out);
  }
  for (const node of top.pick(...DEPENDENCY_FIELDS).flatMap(childrenOf)) {
    extractInstalledScripts(node.key, context);
  }
  // A development dependency is installed only by those who work on the package.
  for (const node of childrenOf(top.get("devDependencies"))) {
    extractSource(
      node.key,
      node.text,
      node.embed(node.text, { reach: "dormant" }).span(),
      context.out,
    );
  }
  if (context.base === "." && !context.out.plugin.files.some(isScript)) {
    loadDependencies(top, context);
  }
}

function extractEntries(top: ConfigNode, context: Context): void {
  const extensions = ["openclaw", "clawdbot", "moltbot", "pi"].flatMap((host) => {
    return top.get(host)?.pick("extensions", "runtimeExtensions", "setupEntry") ?? [];
  });
  const exported = [...top.get("exports")?.descendants() ?? []]
    .filter(({ text, key }) =>
      text !== "" && key !== "types" && !/\.(?:d\.[cm]?ts|json)$/.test(text)
    );
  const programs = top.pick("bin").flatMap((bin) => [...bin.strings(), ...bin.fields.values()]);
  for (const node of top.pick("main", "module")) enterModule("package entry", node, context);
  for (const node of programs) {
    enterModule(
      `program ${node.key === "bin" ? top.get("name")?.text ?? "" : node.key}`.trim(),
      node,
      context,
    );
  }
  for (const node of extensions.flatMap(scalarsOf)) enterModule("extension", node, context);
  const patterns = exported.filter(({ text }) => text.includes("*"));
  for (const node of exported) {
    if (!node.text.includes("*")) enterModule("package export", node, context);
  }
  for (const node of patterns.slice(0, MOST_PATTERNS)) enterPattern(node, context);
  if (patterns.length > MOST_PATTERNS) context.out.reference(context.base, context.at(top));
  if (top.pick("main", "exports").length === 0) context.enter("package entry", top, ["index.js"]);
}

function enterModule(label: string, node: ConfigNode, context: Context): void {
  if (node.text !== "") context.enter(label, node, moduleCandidates(node.text));
}

/** The files that an entry may mean. A checkout that was never built has only the source. */
export function moduleCandidates(entry: string): string[] {
  const stem = entry.replace(BUILD_FOLDER, "").replace(/\.[cm]?js$/, "");
  const sources = [`src/${stem}`, stem].flatMap((path) => {
    return [".ts", ".tsx", ".js"].map((ending) => path + ending);
  });
  return [...ENDINGS.map((ending) => entry + ending), ...sources];
}

/** `./lib/*.js` exports every file that fits, at any depth. */
function enterPattern(node: ConfigNode, context: Context): void {
  const [before, after] = context.path(node.text).split("*", 2);
  const span = context.at(node);
  for (const file of context.out.plugin.files) {
    const fits = file.startsWith(before) && file.endsWith(after ?? "");
    if (fits && isScript(file)) context.out.reference(file, span);
  }
}

function extractScripts(scripts: ConfigNode | undefined, context: Context): void {
  if (!scripts) return;
  const onInstall = startedBy(scripts, INSTALL_SCRIPTS);
  const onPrepare = startedBy(scripts, PREPARE_SCRIPTS);
  const onStart = startedBy(scripts, ["start"]);
  for (const script of scripts.fields.values()) {
    const { key, text } = script;
    const command = context.base === "." ? text : `cd "$PLUGIN/${context.base}" && ${text}`;
    const label = `${key} script`;
    if (INSTALL_SCRIPTS.includes(key) || PREPARE_SCRIPTS.includes(key)) {
      context.announce(label, script);
    }
    if (INSTALL_SCRIPTS.includes(key)) {
      context.out.fact({ kind: "install-script", span: context.at(script), label, command: text });
    }
    // The others are the author's own tools: like commands in prose, no manifest binds them.
    if (onInstall.has(key)) context.run(script, command);
    else if (onPrepare.has(key)) {
      context.run(script, command, { reach: context.reach, inProse: true });
    } else {
      const reach = onStart.has(key) && context.reach ? "instructed" : "dormant";
      context.run(script, command, { reach, inProse: true });
    }
  }
}

/**
 * Reads the install commands of a direct dependency. The files that they start are only listed:
 * honest packages fetch and run their own binaries there.
 */
function extractInstalledScripts(name: string, context: Context): void {
  const { out, reach } = context;
  const file = context.file(`node_modules/${name}/package.json`);
  if (!file || !reach) return;
  const scripts = fieldsOf(readFields(out.plugin.tree, file).get("scripts"));
  if (!INSTALL_SCRIPTS.some((key) => scripts.has(key)) || out.plugin.files.includes(file)) return;
  const source = new Source(file, decodeText(out.plugin.tree.read(file)));
  for (const script of parseJson(source).top?.get("scripts")?.pick(...INSTALL_SCRIPTS) ?? []) {
    const label = `${script.key} script of ${name}`;
    const span = context.at(script);
    out.fact({ kind: "install-script", span, label, command: script.text });
    if (STARTS_FILE.test(script.text)) out.gap(span, `the ${label} was not followed`, "note");
    else context.run(script, script.text, { reach, inProse: true });
  }
}

/** The named scripts, and all that they go on to run. */
function startedBy(scripts: ConfigNode, names: readonly string[]): Set<string> {
  const started = new Set(names);
  for (const name of started) {
    if (!scripts.fields.has(name)) continue;
    started.add(`pre${name}`).add(`post${name}`);
    for (const [, next] of scripts.get(name)!.text.matchAll(RUNS_SCRIPT)) started.add(next);
  }
  return started;
}

/** A project with no code of its own is there to install its dependencies. */
function loadDependencies(top: ConfigNode, context: Context): void {
  const { out } = context;
  if (out.plugin.kind !== "npm-package" && out.plugin.kind !== "file") return;
  for (const node of childrenOf(top.get("dependencies"))) {
    if (node.key.startsWith("@types/")) continue;
    const imports = modulesOf(node.key, context).map((path) => `import ${JSON.stringify(path)};`);
    context.announce(`dependency ${node.key}`, node);
    out.code("javascript", node.embed(imports.join("\n"), { reach: context.reach }));
  }
}

/** A package's main module and its programs: a server often has only the latter. */
function modulesOf(name: string, { out }: Context): string[] {
  const folder = `node_modules/${name}`;
  const fields = readFields(out.plugin.tree, `${folder}/package.json`);
  const bin = fields.get("bin");
  const programs = stringsOf([bin, ...fieldsOf(bin).values()])
    .filter((path) => ["js", "mjs", "cjs", ""].includes(extensionOf(path)))
    .map((path) => posix.join(folder, path))
    .filter((path) => out.plugin.tree.kindOf(path) === "file")
    .map((path) => `./${path}`);
  const hasMain = fields.has("main") || fields.has("exports") ||
    out.plugin.tree.kindOf(`${folder}/index.js`) === "file";
  return hasMain || programs.length === 0 ? [name, ...programs] : programs;
}

function isScript(file: string): boolean {
  return /^(?:java|type)script$/.test(languageOfName(file)?.language ?? "");
}
