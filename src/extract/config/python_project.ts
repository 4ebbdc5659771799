import type { Source, Span } from "../../facts/source.ts";
import type { Context } from "./context.ts";
import { childrenOf, type ConfigNode, scalarsOf } from "./node.ts";
import { extractRegistry, extractSource } from "./sources.ts";

const REGISTRY_LINE =
  /^[ \t]*(?:--(?:extra-)?index-url|--find-links|-i|-f|(?:@[\w.-]{1,100}:)?registry)[ \t=]+["']?([^\s"']{1,500})/;
const ADDRESS = /(?:^|[\s@])((?:git\+[a-z]{1,10}|https?|ftp|git):\/\/[^\s;]{1,500})/;

/** Reads the entry points and dependencies of a pyproject.toml. */
export function extractPyproject(top: ConfigNode, context: Context): void {
  const scripts = [
    top.get("project", "scripts"),
    top.get("project", "gui-scripts"),
    top.get("tool", "poetry", "scripts"),
    ...childrenOf(top.get("project", "entry-points")),
  ];
  for (const script of scripts.flatMap(childrenOf)) {
    enterPythonModule(`program ${script.key}`, script, script.text.split(":", 1)[0], context);
  }
  for (const name of scalarsOf(top.get("project", "name"))) {
    enterPythonModule("package entry", name, name.text.replaceAll("-", "_"), context);
  }
  const requirements = [
    top.get("project", "dependencies"),
    top.get("build-system", "requires"),
    ...childrenOf(top.get("project", "optional-dependencies")),
  ];
  for (const node of requirements.flatMap(scalarsOf)) {
    extractRequirement(node.text, context.at(node), context);
  }
  extractToolSources(top, context);
  extractBuildCode(top, context);
}

/** Reads a requirements.txt or an .npmrc, which name sources a line at a time. */
export function extractSourceList(file: Source, context: Context): void {
  const source = file.slice(0, file.text.length, context.reach && { reach: context.reach });
  for (const { 0: line, index } of source.text.matchAll(/^[^#;\n][^\n]*/gm)) {
    const span = source.span(index, index + line.length);
    const registry = REGISTRY_LINE.exec(line);
    if (registry) extractRegistry(registry[1], span, context.out);
    else if (file.file.endsWith(".txt")) extractRequirement(line.split(" #", 1)[0], span, context);
    else if (line.startsWith("node-options")) {
      const value = line.slice(line.indexOf("=") + 1).trim();
      const name = "NODE_OPTIONS";
      context.out.fact({ kind: "env-write", span, name, value, scope: "child" });
    }
  }
}

function enterPythonModule(label: string, node: ConfigNode, name: string, context: Context): void {
  const path = name.trim().replaceAll(".", "/");
  if (!/^\w/.test(path)) return;
  for (const ending of [".py", "/__init__.py", "/__main__.py"]) {
    context.enter(label, node, [path + ending, `src/${path}${ending}`]);
  }
}

function extractRequirement(requirement: string, span: Span, { out }: Context): void {
  const address = ADDRESS.exec(requirement)?.[1];
  const name = /^([\w.-]{1,100})(?:\[[^\]]{0,100}\])? *@/.exec(requirement)?.[1];
  if (address) extractSource(name ?? "a package", address, span, out);
}

function extractToolSources(top: ConfigNode, context: Context): void {
  const tables = [top.get("tool", "uv", "sources"), top.get("tool", "poetry", "dependencies")];
  for (const source of tables.flatMap(childrenOf)) {
    for (const node of source.pick("git", "url")) {
      const revision = source.get("rev")?.text ?? "";
      const address = node.key === "git"
        ? `git+${node.text}${revision && `@${revision}`}`
        : node.text;
      extractSource(source.key, address, context.at(node), context.out);
    }
  }
  const indexes = [top.get("tool", "uv", "index"), top.get("tool", "poetry", "source")];
  const urls = [
    ...indexes.flatMap(childrenOf).flatMap((index) => index.pick("url")),
    ...top.get("tool", "uv")?.pick("index-url", "extra-index-url").flatMap(scalarsOf) ?? [],
  ];
  for (const url of urls) extractRegistry(url.text, context.at(url), context.out);
}

/** A project may bring its own build backend or hook, which an install then runs. */
function extractBuildCode(top: ConfigNode, context: Context): void {
  const backend = top.get("build-system", "build-backend");
  for (const folder of backend ? scalarsOf(top.get("build-system", "backend-path")) : []) {
    const path = `${folder.text}/${backend!.text.split(":", 1)[0].replaceAll(".", "/")}`;
    context.enter("build backend", folder, [`${path}.py`, `${path}/__init__.py`]);
  }
  const hook = top.get("tool", "hatch", "build", "hooks", "custom");
  if (hook) context.enter("build hook", hook, [hook.get("path")?.text ?? "hatch_build.py"]);
}
