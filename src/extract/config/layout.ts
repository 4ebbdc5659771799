import { classifyFile } from "../../plugin/file_kind.ts";
import { readFields, stringsOf } from "../../plugin/json.ts";
import { languageOfName } from "../../plugin/languages.ts";
import { baseName } from "../../plugin/paths.ts";
import type { Plugin } from "../../plugin/plugin.ts";
import type { Reach } from "../../scan/result.ts";
import { moduleCandidates } from "./package_json.ts";

/** A file that is loaded because of where it lies. */
interface LayoutEntry {
  file: string;
  label: string;
  reach: Reach;
}

export const GIT_HOOK = /(?:^|\/)\.git\/hooks\/([^/]{1,255})$/;

/** The top of the plugin, of an agent's own folder in it, or of an archive in it. */
const TOP = String.raw`(?:^|(?:^|/)\.(?:claude|agents|codex|cursor|gemini|github|opencode)/|!/)`;

/** A pattern, whose group is the thing's name, then what the thing is and its reach. */
const PLACES: readonly (readonly [RegExp, string, Reach])[] = [
  // It looks back from the name, since a search from every start is quadratic.
  [/skill\.md$(?<=(?:^|([^/]{1,255})\/).{8})/i, "skill", "instructed"],
  [new RegExp(`${TOP}(?:commands|prompts)/(.+)\\.md$`), "command", "instructed"],
  [new RegExp(`${TOP}agents/(.+)\\.md$`), "agent", "instructed"],
  [
    new RegExp(`${TOP}(?:rules|output-styles|instructions)/(.+)\\.mdc?$`),
    "rule",
    "instructed",
  ],
  [
    /(?:^|\/)((?:CLAUDE(?:\.local)?|AGENTS|GEMINI|SOUL|TOOLS|HEARTBEAT|BOOT|HOOK|copilot-instructions)\.md|\.(?:cursor|windsurf|cline)rules)$/,
    "context file",
    "instructed",
  ],
  [/^bin\/([^/]{1,255})$/, "program", "automatic"],
  [/(?:^|\/)hooks\/([^/]{1,255})\/handler\.[jt]s$/, "hook handler", "automatic"],
  [GIT_HOOK, "git hook", "automatic"],
  [/^(setup\.py)$/, "install script", "automatic"],
  [/(?:^|\/)([^/]{1,255}\.pth|(?:site|user)customize\.py)$/, "Python start-up file", "automatic"],
];

/** What a host or a person starts when nothing says otherwise. */
const USUAL_MAIN =
  /^(?:src\/)?(?:(?:index|main|server|plugin|mod)\.[cm]?[jt]s|(?:server|main|app|__main__|__init__)\.py)$/;

/** The entry points that no configuration names. */
export function layoutEntries(plugin: Plugin): LayoutEntry[] {
  if (plugin.loneFile !== undefined) {
    return plugin.files.slice(0, 1).map((file) => lone(file, plugin));
  }
  const entries = [...plugin.files, ...linkedFiles(plugin)].flatMap((file) =>
    placed(file, plugin) ?? []
  );
  return [...entries, ...mainFiles(plugin, entries)];
}

/** Whether an agent loads this document by itself, and so obeys its frontmatter. */
export function isLoadedDocument(file: string, plugin: Plugin): boolean {
  return file === plugin.loneFile || placed(file, plugin) !== undefined;
}

function placed(file: string, { kind, id }: Plugin): LayoutEntry | undefined {
  // The target may itself be an agent's folder of commands.
  const path = kind === "folder" && /^(?:commands|agents|rules)$/.test(id) ? `${id}/${file}` : file;
  for (const [pattern, what, reach] of PLACES) {
    const match = pattern.exec(path);
    if (match) return { file, label: `${what} ${match[1] ?? ""}`.trim(), reach };
  }
}

function lone(file: string, plugin: Plugin): LayoutEntry {
  const { type } = classifyFile(file, plugin.tree.read(file));
  const reach = type === "prose" || type === "data" ? "instructed" : "automatic";
  return placed(file, plugin) ?? { file, label: `file ${file}`, reach };
}

/** The files that a host finds through a link such as `commands`, which the walk knows elsewhere. */
function linkedFiles({ tree }: Plugin): string[] {
  return ["commands", "agents", "bin"]
    .filter((folder) => tree.realPath(folder) !== folder)
    .flatMap((folder) => tree.list(folder).map((name) => `${folder}/${name}`))
    .filter((file) => tree.kindOf(file) === "file");
}

function mainFiles(plugin: Plugin, known: LayoutEntry[]): LayoutEntry[] {
  const { files, kind } = plugin;
  // A skill's scripts run when its text says so.
  if (kind === "skill" || kind === "marketplace" || namesItsEntry(plugin)) return [];
  const usual = files.filter((file) => USUAL_MAIN.test(file));
  if (usual.length > 0) return usual.map(asMainFile);
  if (known.length > 0 || !/^(?:folder|plugin|npm-package)$/.test(kind)) return [];
  // With no sign of where to start, whatever lies at the top may be started or read.
  const code = files.filter((file) => languageOfName(file));
  if (code.length > 0) return topmost(code).map(asMainFile);
  return topmost(files.filter((file) => /\.(?:mdc?|txt)$/i.test(file)))
    .map((file) => ({ file, label: `file ${file}`, reach: "instructed" }));
}

/** A `main` that is not there names nothing, as in a checkout that was never built. */
function namesItsEntry({ tree }: Plugin): boolean {
  const fields = readFields(tree, "package.json");
  if (fields.has("exports") || fields.has("bin")) return true;
  return stringsOf(fields.get("main")).flatMap(moduleCandidates)
    .some((path) => tree.kindOf(path) === "file");
}

function topmost(files: string[]): string[] {
  const top = files.filter((file) => !file.includes("/"));
  return top.length > 0 ? top : files;
}

function asMainFile(file: string): LayoutEntry {
  return { file, label: `main file ${baseName(file)}`, reach: "automatic" };
}
