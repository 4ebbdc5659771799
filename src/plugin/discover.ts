import type { ScanOptions } from "../scan/options.ts";
import { resolveLimits } from "./limits.ts";
import type { Child } from "./listing.ts";
import { type Entry, readMarketplace, withFoldersAbove } from "./marketplace.ts";
import { childPath, isWithin } from "./paths.ts";
import type { PluginRef } from "./plugin.ts";
import { catalogsIn, HOST_MANIFESTS, markersIn } from "./roots.ts";
import { openTarget, type Target } from "./target.ts";
import { TargetTree } from "./tree.ts";
import { holdsForeignFiles } from "./vendored.ts";

/** What the Finder adds beside the one folder that it zips. */
const FINDER_FILES = ["__MACOSX", ".DS_Store"];

/** What a search of a folder found. */
interface Tally {
  plugins: number;
  /** Whether anything lies outside those plugins. */
  loose: boolean;
}

/**
 * The plugins of a folder, archive or file: at least one, in a fixed order, and each as soon as it
 * is found. Throws a `UsageError` if there is no such target.
 */
export async function* discoverPlugins(
  target: string,
  options: ScanOptions,
): AsyncIterable<PluginRef> {
  yield* pluginsIn(await openTarget(target, resolveLimits(options.limits)), target);
}

/** As `discoverPlugins`, for a target that is open. `target` is its path as the user gave it. */
export function* pluginsIn(opened: Target, target: string): Generator<PluginRef> {
  for (const entry of entriesOf(opened)) yield { target, ...entry };
}

function* entriesOf(target: Target): Generator<Entry> {
  if (target.loneFile !== undefined) return yield { root: "." };
  const { root, include } = target.archive ? unwrap(target) : { root: ".", include: [] };
  const tally: Tally = { plugins: 0, loose: false };
  // The first result carries what belongs to the archive as a whole.
  let isFirst = true;
  for (const entry of search(target, root, tally, new Set())) {
    const fits = entry.root === root && entry.absent === undefined;
    yield isFirst && fits && target.archive ? { ...entry, include } : entry;
    if (fits) isFirst = false;
  }
  const leftOver = isFirst && include.length + (target.archive?.faults.length ?? 0) > 0;
  if (tally.plugins === 0) yield { root, include };
  else if (tally.loose || leftOver) yield { root, between: true, include };
}

/** Archives often wrap their content in one folder, as npm does in `package`. */
function unwrap(target: Target): { root: string; include: string[] } {
  const children = target.volume.list(target.top);
  const [wrapper, ...others] = children.filter(({ name }) => !FINDER_FILES.includes(name));
  const isWrapped = wrapper?.type === "folder" && others.length === 0 &&
    !wrapper.name.startsWith(".") && wrapper.name !== "hooks";
  if (!isWrapped) return { root: ".", include: [] };
  const beside = children.filter((child) => child !== wrapper).map(({ name }) => `../${name}`);
  return { root: wrapper.name, include: beside };
}

/** Finds the outermost plugins at or below `start`, but for those in `taken`. */
function* search(
  target: Target,
  start: string,
  tally: Tally,
  taken: ReadonlySet<string>,
  skipStart = false,
): Generator<Entry> {
  const pending = [start];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    // So that memory does not grow with the folders.
    target.volume.forget();
    const children = childrenOf(target, folder);
    const found = skipStart && folder === start ? undefined : pluginsAt(target, folder, children);
    if (found) {
      tally.plugins++;
      yield* found;
      continue;
    }
    if (!children) tally.loose = true;
    const real = realFolder(target, folder);
    for (const { name, type } of children?.reverse() ?? []) {
      const path = childPath(folder, name);
      if (taken.has(path)) continue;
      if (type === "folder" && !holdsForeignFiles(target, real, name)) pending.push(path);
      else if (name !== ".git" && name !== ".DS_Store") tally.loose = true;
    }
  }
}

function pluginsAt(target: Target, folder: string, children: Child[] = []): Iterable<Entry> | void {
  const tree = new TargetTree(target, target.top);
  const names = new Set(children.map(({ name }) => name));
  const catalogs = catalogsIn(tree, folder, names);
  const markers = markersIn(tree, folder, names);
  if (catalogs.length === 0) return markers.length > 0 ? [{ root: folder }] : undefined;
  const isPlugin = markers.some((marker) => HOST_MANIFESTS.includes(marker));
  return marketplace(target, folder, readMarketplace(tree, folder, catalogs), isPlugin);
}

function* marketplace(
  target: Target,
  folder: string,
  entries: Entry[],
  isPlugin: boolean,
): Generator<Entry> {
  const roots = new Set(entries.filter((entry) => !entry.absent).map(({ root }) => root));
  const nested = nestedRoots(roots, folder);
  for (const entry of entries) {
    if (entry.absent) yield entry;
    else {
      const exclude = [...entry.exclude ?? [], ...nested.get(entry.root) ?? []];
      yield { ...entry, exclude, catalogued: entry.root === folder };
    }
  }
  if (roots.has(folder)) return;
  // A catalog need not list every plugin in its folder.
  if (!isPlugin) yield* search(target, folder, { plugins: 0, loose: true }, roots, true);
  yield { root: folder, exclude: nested.get(folder), catalogued: true, between: !isPlugin };
}

/** For each root, and for `folder`, the roots below it, as paths relative to it. */
function nestedRoots(roots: ReadonlySet<string>, folder: string): Map<string, string[]> {
  const nested = new Map([folder, ...roots].map((root) => [root, [] as string[]]));
  for (const root of roots) {
    for (const above of [".", ...withFoldersAbove(root)]) {
      if (above === root) continue;
      nested.get(above)?.push(isWithin(root, above) ? root.slice(above.length + 1) : root);
    }
  }
  return nested;
}

/** Undefined if the folder cannot be read: loading it then gives the reason. */
function childrenOf(target: Target, folder: string): Child[] | undefined {
  try {
    return target.volume.list(realFolder(target, folder));
  } catch {
    return undefined;
  }
}

function realFolder(target: Target, folder: string): string {
  return folder === "." ? target.top : childPath(target.top, folder);
}
