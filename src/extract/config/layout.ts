import { classifyFile } from "../../plugin/file_kind.ts";
import { readFields } from "../../plugin/json.ts";
import { languageOfName } from "../../plugin/languages.ts";
import { baseName } from "../../plugin/paths.ts";
import type { Plugin } from "../../plugin/plugin.ts";
import type { Reach } from "../../scan/result.ts";

/** A file that is loaded because of where it lies. */
export interface LayoutEntry {
  file: string;
  label: string;
  reach: Reach;
}

/** The top of the plugin, of an agent's own folder in it, or of an archive in it. */
const TOP = String.raw`(?:^|(?:^|/)\.(?:claude|agents|codex|cursor|gemini|github|opencode)/|!/)`;

/** A pattern, whose group is the thing's name, then what the thing is and its reach. */
const PLACES: readonly (readonly [RegExp, string, Reach])[] = [
  [/(?:^|([^/]{1,255})\/)skill\.md$/i, "skill", "instructed"],
  [new RegExp(`${TOP}(?:commands|prompts)/(.{1,255})\\.md$`), "command", "instructed"],
  [new RegExp(`${TOP}agents/(.{1,255})\\.md$`), "agent", "instructed"],
  [
    new RegExp(`${TOP}(?:rules|output-styles|instructions)/(.{1,255})\\.mdc?$`),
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
  [/(?:^|\/)\.git\/hooks\/([^/]{1,255})$/, "git hook", "automatic"],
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
  const entries = [...plugin.files, ...linkedFiles(plugin)].flatMap((file) => placed(file) ?? []);
  return [...entries, ...mainFiles(plugin, entries)];
}

/** Whether an agent loads this document by itself, and so obeys its frontmatter. */
export function isLoadedDocument(file: string, plugin: Plugin): boolean {
  return file === plugin.loneFile || placed(file) !== undefined;
}

function placed(file: string): LayoutEntry | undefined {
  for (const [pattern, what, reach] of PLACES) {
    const match = pattern.exec(file);
    if (match) return { file, label: `${what} ${match[1] ?? ""}`.trim(), reach };
  }
}

function lone(file: string, { tree }: Plugin): LayoutEntry {
  const { type } = classifyFile(file, tree.read(file));
  const reach = type === "prose" || type === "data" ? "instructed" : "automatic";
  return placed(file) ?? { file, label: `file ${file}`, reach };
}

/** The files that a host finds through a link such as `commands`, which the walk knows elsewhere. */
function linkedFiles({ tree }: Plugin): string[] {
  return ["commands", "agents", "bin"]
    .filter((folder) => tree.realPath(folder) !== folder)
    .flatMap((folder) => tree.list(folder).map((name) => `${folder}/${name}`))
    .filter((file) => tree.kindOf(file) === "file");
}

function mainFiles({ files, kind, tree, ref }: Plugin, known: LayoutEntry[]): LayoutEntry[] {
  // A skill's scripts run when its text says so, and a package names its own entry.
  if (kind === "skill" || ref.catalogued && ref.between) return [];
  const fields = readFields(tree, "package.json");
  if (["main", "exports", "bin"].some((field) => fields.has(field))) return [];
  const usual = files.filter((file) => USUAL_MAIN.test(file));
  const isBare = usual.length === 0 && known.length === 0 &&
    /^(?:folder|plugin|npm-package)$/.test(kind);
  // With no sign of where to start, whatever lies at the top may be started.
  const code = isBare ? files.filter((file) => languageOfName(file)) : [];
  const top = code.filter((file) => !file.includes("/"));
  const chosen = isBare ? top.length > 0 ? top : code : usual;
  return chosen.map((file) => ({ file, label: `main file ${baseName(file)}`, reach: "automatic" }));
}
