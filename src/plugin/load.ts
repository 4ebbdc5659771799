import type { ScanOptions } from "../scan/options.ts";
import type { Skipped } from "../scan/result.ts";
import { compareText } from "../text/order.ts";
import { archiveFormat, isNamedAsArchive } from "./archive/format.ts";
import { identify, identifyFile } from "./identity.ts";
import { readFields } from "./json.ts";
import { languageOfName } from "./languages.ts";
import { resolveLimits } from "./limits.ts";
import { baseName, isWithin, relativePath } from "./paths.ts";
import { type FileTree, type Plugin, type PluginRef, UnreadableError } from "./plugin.ts";
import { openTarget, type Target } from "./target.ts";
import { TargetTree } from "./tree.ts";
import { localDependencies } from "./vendored.ts";
import { Walk } from "./walk.ts";

const NO_FILES: FileTree = {
  kindOf: () => "missing",
  realPath: (path) => path,
  list: () => [],
  read() {
    throw new UnreadableError("the entry has no files here");
  },
};

/**
 * Lists a plugin's own files, and opens the archives among them. Nothing is run or written.
 * `opened` spares opening its target again, and must serve no other plugin.
 */
export async function loadPlugin(
  ref: PluginRef,
  options: ScanOptions,
  opened?: Target,
): Promise<Plugin> {
  if (ref.absent !== undefined) return absentPlugin(ref, ref.absent);
  const target = opened ?? await openTarget(ref.target, resolveLimits(options.limits));
  const { loneFile, archive } = target;
  const root = target.volume.resolve(target.top, ref.root).path;
  const tree = new TargetTree(target, root);
  const walk = new Walk(target, tree, root, ref);
  if (archive && ref.include) walk.addFaults(archive, ".", relativePath(root, target.top));
  if (loneFile !== undefined) {
    await walk.add([loneFile]);
    if (walk.files.includes(loneFile)) walk.skipped.push(...falseArchive(tree, ref, loneFile));
  } else {
    await walk.add([".", ...ref.include ?? []]);
    await walk.add(localPackages(tree));
    if (!walk.files.some(canLoadPackages)) await takeInPackages(walk);
  }
  const files = walk.files.sort(compareText);
  const identity = loneFile === undefined
    ? identify(tree, ref, files, root === target.top ? target.name : baseName(root))
    : identifyFile(tree, loneFile, files.length > 0);
  const skipped = walk.skipped.sort((left, right) => compareText(left.file, right.file));
  const { escapes, environments } = walk;
  return { ref, ...identity, tree, files, skipped, escapes, environments, loneFile };
}

/** A failed download leaves an empty file or an error page under the name of the archive. */
function falseArchive(tree: FileTree, { target }: PluginRef, file: string): Skipped[] {
  if (!isNamedAsArchive(target) && !isNamedAsArchive(file)) return [];
  const bytes = tree.read(file);
  if (archiveFormat(bytes, file)) return [];
  const reason = `it is named as an archive, but is ${bytes.length === 0 ? "empty" : "none"}: ` +
    "download or pack it again, or rename it";
  return [{ file, reason, effect: "incomplete" }];
}

function absentPlugin(ref: PluginRef, reason: string): Plugin {
  return {
    ref,
    id: ref.name ?? ref.root,
    kind: ref.remote ? "remote" : "missing",
    // The marketplace's own files say nothing about this entry.
    tree: NO_FILES,
    files: [],
    skipped: [{ file: ".", reason, effect: "incomplete", ...ref.remote && { cause: "remote" } }],
    escapes: [],
    environments: [],
  };
}

/** The `file:` dependencies that lie beside the plugin, yet within the target. */
function localPackages(tree: FileTree): string[] {
  return localDependencies(readFields(tree, "package.json"))
    .filter((path) => isWithin(path, "..") && baseName(path) !== "..")
    .filter((path) => ["file", "folder"].includes(tree.kindOf(path)));
}

function canLoadPackages(file: string): boolean {
  if (file.includes("node_modules/")) return false;
  return baseName(file) === "package.json" || /Script$/.test(languageOfName(file)?.name ?? "");
}

/** With no package.json and no JavaScript, nothing installed them: the author put them there. */
async function takeInPackages(walk: Walk): Promise<void> {
  const folders = new Set(walk.packageFolders);
  const others = walk.skipped.splice(0).filter(({ file, effect }) => {
    return effect !== "note" || !folders.has(file);
  });
  for (const entry of others) walk.skipped.push(entry);
  await walk.add([...folders]);
}
