import { basename, join } from "node:path";
import { lookAt } from "../file_system.ts";
import { foldersAbove, isInside, listFolder, packagesAround, resolveLinks } from "./paths.ts";

/**
 * The folders that hold a plugin and its packages: its own, the `node_modules` that Node would
 * search from it, and those around its entry points. All paths are real.
 */
export function findOwnFolders(plugin: string, entryPoints: string[]): string[] {
  const searched = [plugin, ...foldersAbove(plugin)].map((folder) => join(folder, "node_modules"))
    .filter(lookAt);
  const linked = listLinks(join(plugin, "node_modules"));
  // A link counts only if it leads to installed packages, since the plugin may have shipped it.
  const packages = [...searched, ...linked, ...entryPoints, plugin]
    .flatMap((path) => packagesAround(resolveLinks(path)) ?? []);
  return [plugin, ...new Set(packages.filter((folder) => !isInside(folder, plugin)))];
}

function listLinks(folder: string): string[] {
  return listFolder(folder).flatMap(({ name, isSymlink }) => {
    if (isSymlink) return [join(folder, name)];
    const isScope = name.startsWith("@") && basename(folder) === "node_modules";
    return isScope ? listLinks(join(folder, name)) : [];
  });
}
