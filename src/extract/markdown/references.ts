import { posix } from "node:path";
import type { Source } from "../../facts/source.ts";
import type { Plugin } from "../../plugin/plugin.ts";
import type { Extraction } from "../extraction.ts";

/** A plugin's files and folders, as prose may name them. */
interface Index {
  paths: Set<string>;
  filesByName: Map<string, string[]>;
}

const INDEXES = new WeakMap<Plugin, Index>();
/** A word with a dot or a slash in it. */
const PATH = /(?<![\w.@%/-])(?:[\w@%-]{1,120}[./]|\.{1,2}\/|[./](?=[\w.]))[\w.@%/-]{0,300}/g;
const LINK_TARGET = /\]\(<?([^\s()<>#?:]{1,300}(?: [^\s()<>#?:"']{1,100}){0,6})[>)#? ]/g;
/** A name that this many files share does not say which is meant. */
const MOST_NAMESAKES = 8;

/** Reports each bundled file and folder that the text links to or names. */
export function extractReferences(source: Source, out: Extraction): void {
  const index = indexOf(out.plugin);
  const bases = ancestorsOf(source.file);
  const seen = new Set<string>();
  const report = (written: string, at: number): boolean => {
    if (seen.has(written)) return true;
    seen.add(written);
    const paths = resolve(written, bases, index).filter((path) => path !== source.file);
    for (const path of paths) out.reference(path, source.span(at, at + written.length));
    return paths.length > 0;
  };
  for (const { 1: target, index: at } of source.text.matchAll(LINK_TARGET)) {
    if (report(target, at + 2) || !target.startsWith("../")) continue;
    const path = posix.join(bases[0], target);
    if (!path.startsWith("../")) continue;
    const span = source.span(at + 2, at + 2 + target.length);
    if (out.plugin.tree.kindOf(path) === "file") out.reference(path, span);
    else out.gap(span, `links to ${target}, outside the plugin`, "note");
  }
  if (out.plugin.files.length < 2) return;
  for (const match of source.text.matchAll(PATH)) report(match[0], match.index);
}

function resolve(written: string, bases: string[], index: Index): string[] {
  const path = written.replaceAll("%20", " ").replace(/(?<=[\w/])\.{1,3}$/, "").replace(/^@/, "");
  const name = posix.basename(path);
  const namesakes = index.filesByName.get(name);
  if (!namesakes) return [];
  // What precedes the bundled part is often a variable or the place where the skill is installed.
  const segments = path.split("/").filter((segment) => segment !== "");
  for (let skipped = 0; skipped < segments.length; skipped++) {
    const rest = segments.slice(skipped).join("/");
    const found = bases.map((base) => posix.join(base, rest)).find((one) => index.paths.has(one));
    if (found !== undefined) return [found];
  }
  return namesakes.length <= MOST_NAMESAKES ? namesakes : [];
}

/** The folder of `file` and those above it, nearest first. */
function ancestorsOf(file: string): string[] {
  const folders = [posix.dirname(file)];
  for (let folder = folders[0]; folder !== "." && folder !== "/";) {
    folders.push(folder = posix.dirname(folder));
  }
  return folders;
}

function indexOf(plugin: Plugin): Index {
  let index = INDEXES.get(plugin);
  if (index) return index;
  index = { paths: new Set(plugin.files), filesByName: new Map() };
  for (const file of plugin.files) {
    for (const folder of ancestorsOf(file).slice(0, -1)) {
      index.paths.add(folder);
      const name = posix.basename(folder);
      if (!index.filesByName.has(name)) index.filesByName.set(name, []);
    }
    const name = posix.basename(file);
    const namesakes = index.filesByName.get(name);
    if (namesakes) namesakes.push(file);
    else index.filesByName.set(name, [file]);
  }
  INDEXES.set(plugin, index);
  return index;
}
