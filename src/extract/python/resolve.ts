import { posix } from "node:path";
import { cataloguedMembers } from "../../catalog/python/index.ts";
import { STANDARD_LIBRARY } from "../../catalog/python/standard_library.ts";
import type { Resolution } from "../../flow/dialect.ts";
import type { Import } from "../../flow/form.ts";
import { childPath } from "../../plugin/paths.ts";
import type { FileTree } from "../../plugin/plugin.ts";
import { rememberFor } from "../../remember.ts";

/** Folders that scripts and launchers commonly put on the search path. */
const SOURCE_FOLDERS = ["src", "lib", "scripts"];
const ENVIRONMENTS = [".venv", "venv", "server/venv"];
const MAX_ANCESTORS = 12;

/** The module at `path`, which has no extension. A folder without `__init__.py` is a package too. */
function moduleAt(path: string, tree: FileTree): Resolution | undefined {
  const kind = tree.kindOf(path);
  if (kind === "outside") return { problem: "outside" };
  const files = kind === "missing"
    ? [`${path}.py`]
    : [childPath(path, "__init__.py"), `${path}.py`];
  for (const file of files) {
    const found = tree.kindOf(file);
    if (found === "file") return { file };
    if (found === "outside") return { problem: "outside" };
  }
  return kind === "folder" && tree.list(path).some((name) => name.endsWith(".py")) ? {} : undefined;
}

/** The folders that are searched from one folder. Every import of every file there needs them. */
interface SearchPath {
  own: string[];
  installed: string[];
}

const searchPathOf = rememberFor((tree: FileTree, folder: string): SearchPath => ({
  own: foldersAround(folder).filter((one) => tree.kindOf(one) !== "missing"),
  installed: sitePackages(tree),
}));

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

function sitePackages(tree: FileTree): string[] {
  return ENVIRONMENTS.filter((folder) => tree.kindOf(folder) === "folder").flatMap((folder) => {
    const versions = tree.kindOf(`${folder}/lib`) === "folder" ? tree.list(`${folder}/lib`) : [];
    const unix = versions.map((version) => `${folder}/lib/${version}/site-packages`);
    return [...unix, `${folder}/Lib/site-packages`];
  });
}

function search(folders: string[], name: string, from: string, tree: FileTree) {
  const path = name.replaceAll(".", "/");
  let namespace: Resolution | undefined;
  for (const folder of folders) {
    const found = moduleAt(childPath(folder, path), tree);
    if (found?.problem || (found?.file && found.file !== from)) return found;
    if (!found?.file) namespace ??= found;
  }
  return namespace;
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
  const isStandard = STANDARD_LIBRARY.has(top);
  const folder = posix.dirname(from);
  const folders = isStandard ? [folder] : searchPathOf(tree, folder).own;
  // A file of the plugin's may share a library's name, so the catalog applies beside it.
  const own = search(folders, specifier, from, tree);
  const api = isOptional && specifier !== top ? {} : { api: specifier };
  if (isStandard) return { ...api, ...own };
  if (own) return cataloguedMembers(top).length > 0 ? { ...api, ...own } : own;
  const installed = search(searchPathOf(tree, folder).installed, specifier, from, tree);
  if (installed) return { ...api, ...installed, package: top };
  return isOptional ? api : { ...api, problem: "not-installed" };
}
