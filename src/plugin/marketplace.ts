import { posix } from "node:path";
import { readCatalog } from "./catalog.ts";
import { fieldsOf, stringsOf } from "./json.ts";
import { childPath, isWithin, relativePath } from "./paths.ts";
import type { FileTree, Listing, PluginRef } from "./plugin.ts";

/** A plugin of a marketplace. Its `root` is relative to the target. */
export type Entry = Omit<PluginRef, "target">;

interface LocalEntry {
  name: string;
  listings: Listing[];
  /** The skills, commands and agents that the entry picks from its folder. */
  parts: string[];
}

const PART_FIELDS = ["skills", "commands", "agents"];
const INLINE_FIELDS = [...PART_FIELDS, "hooks", "mcpServers", "lspServers", "monitors"];
/** Each entry costs a scan of its folder, so past this many they share one result. */
const MOST_SHARING = 100;
/** No system opens a longer path. */
const LONGEST_PATH = 4096;
const ADDRESS = /^(?:[a-z][a-z+]{1,10}:|git@)/i;

/** The folder that an entry's `source` names, or undefined if its files live elsewhere. */
export function localSource(source: unknown): string | undefined {
  const fields = fieldsOf(source);
  const type = fields.get("source");
  const [path] = stringsOf(
    fields.size === 0 ? source : fields.get(type === "url" ? "url" : "path"),
  );
  if (path === undefined || ADDRESS.test(path)) return undefined;
  return fields.size === 0 || type === "local" || type === "url" ? path : undefined;
}

/** The entries of the marketplace in `folder`, in the order of its `catalogs`. */
export function readMarketplace(tree: FileTree, folder: string, catalogs: string[]): Entry[] {
  const local = new Map<string, Map<string, LocalEntry>>();
  const absent = new Map<string, Entry>();
  for (const catalog of catalogs.map((file) => childPath(folder, file))) {
    const { fields, loss } = readCatalog(tree, catalog);
    if (loss) {
      const reason = `entries of ${catalog} may be lost: ${loss}; mend it, or scan them one by one`;
      absent.set(catalog, { root: folder, name: posix.basename(catalog), absent: reason });
    }
    const [base = "."] = stringsOf(fieldsOf(fields.get("metadata")).get("pluginRoot"));
    for (const [index, item] of [fields.get("plugins") ?? []].flat().entries()) {
      const entry = fieldsOf(item);
      const [name = `entry ${index + 1}`] = stringsOf(entry.get("name"));
      const place = locate(tree, folder, base, entry.get("source"));
      if (typeof place !== "string") {
        // Two catalogs may list one entry, but two entries may also share a name.
        absent.set(`${name}\n${place.absent}`, { root: folder, name, ...place });
        continue;
      }
      const sharing = local.get(place) ?? new Map<string, LocalEntry>();
      const known = sharing.get(name) ?? { name, listings: [], parts: [] };
      local.set(place, sharing.set(name, known));
      if (!INLINE_FIELDS.some((field) => entry.has(field))) continue;
      known.listings.push({ file: relativePath(`/${place}`, `/${catalog}`), index });
      known.parts = known.parts.concat(partsOf(entry));
    }
  }
  return [...[...local].flatMap(([root, sharing]) => share(root, sharing)), ...absent.values()];
}

function locate(
  tree: FileTree,
  folder: string,
  base: string,
  source: unknown,
): string | Pick<Entry, "remote" | "absent"> {
  // Such an entry is not known to be remote, so it must not be skipped as one.
  if (source === undefined) return { absent: 'it has no "source": give it one in the catalog' };
  const path = localSource(source);
  if (path === undefined) {
    return { remote: true, absent: `a remote entry: fetch ${describeSource(source)} and scan it` };
  }
  const candidates = [posix.join(folder, base, path), posix.join(folder, path)];
  const found = candidates.find((candidate) => tree.kindOf(candidate) === "folder");
  const real = found === undefined ? undefined : tree.realPath(found);
  const isInside = real !== undefined && !isWithin(real, "..") &&
    (folder === "." || isWithin(real, folder));
  return isInside ? real : { absent: `its source ${path} is no folder within the marketplace` };
}

function describeSource(source: unknown): string {
  const fields = fieldsOf(source);
  const places = [source, ...["repo", "url", "package"].map((key) => fields.get(key))];
  return stringsOf(places)[0] ?? "its files";
}

function partsOf(entry: Map<string, unknown>): string[] {
  return PART_FIELDS.flatMap((field) => stringsOf(entry.get(field)))
    .map((path) => posix.join(path, "."))
    .map((path) => path.replace(/\/$/, ""))
    .filter((path) => path !== ".");
}

/** Entries that share a folder each get all of it, less the parts that only the others pick. */
function share(root: string, sharing: Map<string, LocalEntry>): Entry[] {
  const entries = [...sharing.values()];
  if (entries.length > MOST_SHARING) {
    return [{ root, listings: entries.flatMap(({ listings }) => listings) }];
  }
  const allParts = entries.flatMap(({ parts }) => parts);
  return entries.map(({ name, listings, parts }) => {
    const own = new Set(parts.flatMap(withFoldersAbove));
    const picked = new Set(parts);
    const exclude = parts.length === 0 ? [] : allParts.filter((part) => {
      return !own.has(part) && !withFoldersAbove(part).some((path) => picked.has(path));
    });
    return { root, name, listings, exclude };
  });
}

/** `a/b` gives `a` and `a/b`. */
export function withFoldersAbove(path: string): string[] {
  return Array.from(
    path.slice(0, LONGEST_PATH).matchAll(/\/|$/g),
    ({ index }) => path.slice(0, index),
  );
}
