import { locateManifest, MANIFEST_FILES } from "../manifest/locate.ts";
import type { FileTree, Plugin } from "../plugin/plugin.ts";
import { CATALOGS } from "../plugin/roots.ts";
import type { ScanOptions } from "./options.ts";
import type { Skipped } from "./result.ts";

/** The top of an archive, and the one folder that may wrap its content. */
const TOPS = /^(.*?!)\/([^/]*)/s;

/**
 * In a folder that is no plugin, an archive is likely to be one. Its files are read, but as the
 * folder's, so neither its own manifest nor its catalog has been applied.
 */
export function findPackedPlugins({ kind, files, tree }: Plugin, options: ScanOptions): Skipped[] {
  if (kind !== "folder" && kind !== "collection") return [];
  const archives = new Set<string>();
  for (const file of files) {
    const [wrapper, top] = TOPS.exec(file) ?? [];
    if (wrapper === undefined || archives.has(top)) continue;
    if ([top, wrapper].some((root) => setsTerms(tree, root, file, options))) archives.add(top);
  }
  return [...archives].map((top) => ({
    file: top.slice(0, -1),
    reason: "it holds a manifest or a catalog, which counts only if you scan the archive itself",
    effect: "incomplete",
  }));
}

function setsTerms(tree: FileTree, root: string, file: string, options: ScanOptions): boolean {
  const name = file.slice(root.length + 1);
  if (options.manifest || !MANIFEST_FILES.includes(name)) return CATALOGS.includes(name);
  const inside = {
    kindOf: (path: string) => tree.kindOf(`${root}/${path}`),
    read: (path: string) => tree.read(`${root}/${path}`),
  };
  return locateManifest(inside, {}).status !== "none";
}
