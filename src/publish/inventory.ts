import { posix } from "node:path";
import { discoverPlugins } from "../plugin/discover.ts";
import { loadPlugin } from "../plugin/load.ts";
import { type FileTree, UnreadableError } from "../plugin/plugin.ts";
import { OverLimitError } from "../plugin/tree.ts";
import type { ScanOptions } from "../scan/options.ts";
import type { Skipped } from "../scan/result.ts";
import { sha256Hex } from "../sha256.ts";

/** The files of a target as they are now, by their paths in it. */
export interface Inventory {
  /** The folders of its plugins. */
  roots: string[];
  hashes: Map<string, string>;
  /** What is there but cannot be hashed, such as a link that leads outside. */
  unreadable: Skipped[];
}

/**
 * Hashes the files that a scan would take as the plugins' own, without analysing them. `more` is
 * asked, once the roots are known, for other paths to hash if they exist: those of dependencies.
 */
export async function takeInventory(
  target: string,
  options: ScanOptions,
  more: (roots: string[]) => string[] = () => [],
): Promise<Inventory> {
  const inventory: Inventory = { roots: [], hashes: new Map(), unreadable: [] };
  let first: { root: string; tree: FileTree } | undefined;
  for await (const ref of discoverPlugins(target, options)) {
    if (ref.absent !== undefined) continue;
    const { tree, files, skipped } = await loadPlugin(ref, options);
    for (const file of files) addFile(inventory, tree, ref.root, file);
    for (const part of skipped) {
      if (part.effect !== "incomplete") continue;
      inventory.unreadable.push({ ...part, file: posix.join(ref.root, part.file) });
    }
    inventory.roots.push(ref.root);
    first ??= { root: ref.root, tree };
  }
  if (!first) return inventory;
  // Any plugin's tree reaches the whole target.
  const { root, tree } = first;
  const up = root === "." ? "" : root.replace(/[^/]+/g, "..");
  for (const path of more(inventory.roots)) {
    const file = posix.join(up, path);
    if (!inventory.hashes.has(path) && tree.kindOf(file) === "file") {
      addFile(inventory, tree, root, file);
    }
  }
  return inventory;
}

function addFile(inventory: Inventory, tree: FileTree, root: string, file: string): void {
  const path = posix.join(root, file);
  try {
    inventory.hashes.set(path, sha256Hex(tree.read(file)));
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    const cause = error instanceof OverLimitError ? "limit" : undefined;
    inventory.unreadable.push({ file: path, reason: error.message, effect: "incomplete", cause });
  }
}
