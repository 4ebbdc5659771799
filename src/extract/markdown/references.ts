import { posix } from "node:path";
import type { Source } from "../../facts/source.ts";
import { baseName, childPath, PAGE_ENDINGS } from "../../plugin/paths.ts";
import type { Plugin } from "../../plugin/plugin.ts";
import { FOREIGN_NOTES } from "../../plugin/vendored.ts";
import type { Extraction } from "../extraction.ts";
import { characterSet, RunSearch } from "../prose/runs.ts";

/** A plugin's files and folders, as prose may name them. */
interface Index {
  paths: Set<string>;
  filesByName: Map<string, string[]>;
  /** The hash of each name. */
  hashes: Set<number>;
  /** The names of folders of packages, environments and repositories, whose files are not listed. */
  passedOver: Set<string>;
}

const FOREIGN = Object.values(FOREIGN_NOTES);
const INDEXES = new WeakMap<Plugin, Index>();
const PATH_CHARACTERS = characterSet(/[\w.@%/-]/);
const PATH_MARK = /\/|\.\w/g;
const PAGE_ENDING = new RegExp(String.raw`\.(?:${PAGE_ENDINGS})\b`, "gi");
/** Of a longer path only the end is read. */
const LONGEST_PATH = 400;
const LINK_TARGET = /\]\(<?([^\s()<>#?:]{1,300}(?: [^\s()<>#?:"']{1,100}){0,6})[>)#? ]/g;
/** A name that this many files share does not say which is meant. */
const MOST_NAMESAKES = 8;
/** Stands for the hash of a name that may have `%20` in it. */
const ESCAPED = -1;

/** Reports each bundled file and folder that the text links to or names. */
export function extractReferences(source: Source, out: Extraction): void {
  const index = indexOf(out.plugin);
  const bases = ancestorsOf(source.file);
  const seen = new Set<string>();
  const report = (written: string, at: number): boolean => {
    if (seen.has(written)) return true;
    seen.add(written);
    const paths = resolve(pathIn(written), bases, index).filter((path) => path !== source.file);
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
  if (index.passedOver.size > 0) extractForeignPages(source, bases, index, out);
  if (out.plugin.files.length < 2) return;
  for (const runs = new RunSearch(source.text, PATH_MARK, PATH_CHARACTERS); runs.next();) {
    const [start, end] = [Math.max(runs.start, runs.end - LONGEST_PATH), runs.end];
    if (mayName(source.text, start, end, index)) report(source.text.slice(start, end), start);
  }
}

/** A folder that the scan passes over is no hiding place for a page that the agent is sent to. */
function extractForeignPages(
  source: Source,
  bases: string[],
  { passedOver }: Index,
  out: Extraction,
): void {
  for (const runs = new RunSearch(source.text, PAGE_ENDING, PATH_CHARACTERS); runs.next();) {
    const start = Math.max(runs.start, runs.end - LONGEST_PATH);
    const names = pathIn(source.text.slice(start, runs.end)).split("/");
    const foreign = names.findIndex((name) => passedOver.has(name));
    const page = names.slice(0, foreign + 1)
      .flatMap((_, skipped) => bases.map((base) => posix.join(base, ...names.slice(skipped))))
      .find((path) => out.plugin.tree.kindOf(path) === "file");
    if (page) out.reference(page, source.span(start, runs.end));
  }
}

/** Tells without cutting them out that most words with a dot or a slash name none of the files. */
function mayName(text: string, start: number, limit: number, { hashes }: Index): boolean {
  const hash = hashOfName(
    text,
    text[start] === "@" ? start + 1 : start,
    endOfPath(text, start, limit),
  );
  return hash === ESCAPED || hashes.has(hash);
}

/** The hash of what follows the last slash in a range. */
function hashOfName(text: string, start: number, end: number): number {
  let hash = 0;
  for (let at = end - 1; at >= start && text[at] !== "/"; at--) {
    if (text[at] === "%") return ESCAPED;
    hash = hash * 31 + text.charCodeAt(at) & 0xffffff;
  }
  return hash;
}

/** A full stop or a slash after a path is no part of it. */
function endOfPath(text: string, start: number, end: number): number {
  while (end > start && (text[end - 1] === "." || text[end - 1] === "/")) end--;
  return end;
}

function pathIn(written: string): string {
  const end = endOfPath(written, 0, written.length);
  const bare = written.slice(written.startsWith("@") ? 1 : 0, end);
  return bare.includes("%20") ? bare.replaceAll("%20", " ") : bare;
}

function resolve(path: string, bases: string[], index: Index): string[] {
  const namesakes = index.filesByName.get(baseName(path));
  if (!namesakes) return [];
  // What precedes the bundled part is often a variable or the place where the skill is installed.
  const segments = path.split("/").filter((segment) => segment !== "");
  for (let skipped = 0; skipped < segments.length; skipped++) {
    const rest = segments.slice(skipped).join("/");
    const join = /(?:^|\/)\.{1,2}(?:\/|$)/.test(rest) ? posix.join : childPath;
    for (const base of bases) {
      const found = join(base, rest);
      if (index.paths.has(found)) return [found];
    }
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
  const foreign = plugin.skipped.filter(({ reason }) => FOREIGN.includes(reason));
  const passedOver = new Set(foreign.map(({ file }) => baseName(file)));
  index = { paths: new Set(plugin.files), filesByName: new Map(), hashes: new Set(), passedOver };
  for (const file of plugin.files) {
    const parent = posix.dirname(file);
    for (const folder of index.paths.has(parent) ? [] : ancestorsOf(file).slice(0, -1)) {
      index.paths.add(folder);
      const name = baseName(folder);
      if (!index.filesByName.has(name)) index.filesByName.set(name, []);
    }
    const name = baseName(file);
    const namesakes = index.filesByName.get(name);
    if (namesakes) namesakes.push(file);
    else index.filesByName.set(name, [file]);
  }
  for (const name of index.filesByName.keys()) index.hashes.add(hashOfName(name, 0, name.length));
  INDEXES.set(plugin, index);
  return index;
}
