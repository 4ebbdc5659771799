import { posix } from "node:path";
import { cataloguedMembers } from "../../catalog/python/index.ts";
import { PRIVATE_MODULES, STANDARD_LIBRARY } from "../../catalog/python/standard_library.ts";
import type { Resolution } from "../../flow/dialect.ts";
import type { Import } from "../../flow/form.ts";
import { baseName, childPath } from "../../plugin/paths.ts";
import type { FileTree } from "../../plugin/plugin.ts";
import {
  hasAllRequirements,
  searchFoldersOf,
  sitePackagesIn,
} from "../../plugin/python_environment.ts";
import { rememberFor } from "../../remember.ts";
import { moduleAt, orElse, search } from "./module_files.ts";

/** Folders that scripts and launchers commonly put on the search path. */
const SOURCE_FOLDERS = ["src", "lib", "scripts"];
const ENVIRONMENTS = [".venv", "venv", "server/venv"];
const SITE_PACKAGES = /^.*?env[^/]{0,200}\/lib(?:\/[^/]+)?\/site-packages(?=\/|$)/i;
const MAX_ANCESTORS = 12;

/** The folders that are searched from one folder. Every import of every file there needs them. */
interface SearchPath {
  own: string[];
  installed: string[];
  /** The `site-packages` that the folder lies in, if any. */
  home: string | undefined;
}

const searchPathOf = rememberFor((tree: FileTree, folder: string): SearchPath => {
  const home = SITE_PACKAGES.exec(folder)?.[0];
  // A console script belongs to its environment, wherever that lies.
  const environments = baseName(folder) === "bin"
    ? [posix.dirname(folder), ...ENVIRONMENTS]
    : ENVIRONMENTS;
  const homes = home
    ? [home]
    : environments.filter((one) => tree.kindOf(one) === "folder").flatMap((one) =>
      sitePackagesIn(tree, one)
    );
  const installed = homes.flatMap((one) => searchFoldersOf(tree, one));
  const own = foldersAround(folder).filter((one) => one !== home && tree.kindOf(one) !== "missing");
  return { own, installed, home };
});

const isComplete = rememberFor(hasAllRequirements);

function foldersAround(start: string): string[] {
  const ancestors = [start];
  while (ancestors.length < MAX_ANCESTORS && !/(?:^|\/)\.{1,2}$/.test(ancestors.at(-1)!)) {
    ancestors.push(posix.dirname(ancestors.at(-1)!));
  }
  const below = ancestors.flatMap((folder) =>
    SOURCE_FOLDERS.map((name) => childPath(folder, name))
  );
  return [...ancestors, ...below];
}

function resolveRelative(specifier: string, from: string, tree: FileTree) {
  const name = specifier.replace(/^\.+/, "");
  const up = "../".repeat(specifier.length - name.length - 1);
  const path = posix.join(posix.dirname(from), up, name.replaceAll(".", "/"));
  return moduleAt(path.replace(/\/$/, ""), tree);
}

/** Finds what an import loads. A module of the style `require` need not exist. */
export function resolveImport(
  specifier: string,
  style: Import["style"],
  from: string,
  tree: FileTree,
): Resolution {
  const isOptional = style === "require";
  if (!/^[\p{L}\p{N}_.-]{1,200}$/u.test(specifier)) return { problem: "missing" };
  if (specifier.startsWith(".")) {
    return resolveRelative(specifier, from, tree) ?? (isOptional ? {} : { problem: "missing" });
  }
  const [top] = specifier.split(".");
  const folder = posix.dirname(from);
  const mayBeVariable = isOptional && specifier !== top;
  const api = mayBeVariable ? {} : { api: specifier };
  // A file of the plugin's may share a library's name, so the catalog applies beside it.
  if (STANDARD_LIBRARY.has(top)) return { ...api, ...search([folder], specifier, from, tree) };
  const { own, installed, home } = searchPathOf(tree, folder);
  const findOwn = (): Resolution | undefined => {
    const found = search(own, specifier, from, tree);
    return found && cataloguedMembers(top).length > 0 ? { ...api, ...found } : found;
  };
  const findInstalled = (): Resolution | undefined => {
    const found = search(installed, specifier, "", tree);
    return found && { ...api, ...found, package: top };
  };
  const mayBeAbsent = isOptional || PRIVATE_MODULES.has(top);
  if (!home) {
    return orElse(findOwn(), findInstalled) ??
      (mayBeAbsent ? api : { ...api, problem: "not-installed" });
  }
  const library = findInstalled();
  // Most names in `from package import name` are no modules, and more search would gain nothing.
  if (!library && mayBeVariable && tree.kindOf(childPath(home, top)) === "folder") return api;
  // What lies beside an installed module is not on its search path, unless its code puts it there.
  if (library?.file) {
    const beside = own.filter((one) => one.startsWith(`${home}/`));
    return { ...library, namesake: search(beside, specifier, from, tree)?.file };
  }
  const problem = isComplete(tree, home) ? "unrequired" : "not-installed";
  return orElse(library, findOwn) ?? (mayBeAbsent ? api : { ...api, problem });
}
