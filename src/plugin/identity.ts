import { decodeText } from "../text/decode.ts";
import { readFields, stringsOf } from "./json.ts";
import { LONGEST_ID } from "./limits.ts";
import type { FileTree, PluginRef } from "./plugin.ts";
import { markersIn } from "./roots.ts";

/** What a plugin is called, and what it is. */
export interface Identity {
  id: string;
  kind: string;
}

/** The `name` of frontmatter or of a TOML table. A whole parser would cost more than the scan. */
const NAME_LINE = /^name[ \t]{0,8}[:=][ \t]{0,8}["']?([^\s"'#>|][^\r\n"'#]{0,127})/m;

/** Identifies the plugin at the root of `tree`, whose folder is called `folderName`. */
export function identify(
  tree: FileTree,
  ref: PluginRef,
  files: readonly string[],
  folderName: string,
): Identity {
  if (ref.between) return { id: folderName, kind: ref.catalogued ? "marketplace" : "collection" };
  const markers = markersIn(tree, ".", new Set(tree.list(".")));
  const named = markers.map(({ file }) => files.includes(file) && nameIn(tree, file)).find(Boolean);
  const id = (ref.name ?? (named || folderName)).slice(0, LONGEST_ID);
  const kind = markers[0]?.kind ?? (ref.name === undefined ? "folder" : "claude-plugin");
  return { id, kind: kind === "npm-package" ? packageKind(tree) : kind };
}

/** Identifies a target that is one file. */
export function identifyFile(tree: FileTree, file: string, isReadable: boolean): Identity {
  if (file.toLowerCase() !== "skill.md") return { id: file, kind: "file" };
  return { id: (isReadable && nameIn(tree, file)) || file, kind: "skill" };
}

function nameIn(tree: FileTree, file: string): string | undefined {
  if (file.endsWith(".json")) {
    const fields = readFields(tree, file);
    return stringsOf([fields.get("name"), fields.get("id")])[0];
  }
  const head = decodeText(tree.read(file).subarray(0, 8192));
  const header = file.endsWith(".toml") ? head : /^---[^]*?\n---/.exec(head)?.[0];
  return NAME_LINE.exec(header ?? "")?.[1].trim();
}

function packageKind(tree: FileTree): string {
  const fields = readFields(tree, "package.json");
  const [name = ""] = stringsOf(fields.get("name"));
  if (fields.has("claude-flow") || name.startsWith("@claude-flow/")) return "ruflo-plugin";
  return fields.has("openclaw") ? "openclaw-plugin" : "npm-package";
}
