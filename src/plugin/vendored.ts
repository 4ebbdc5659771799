import { posix } from "node:path";
import { fieldsOf, readFields, stringsOf } from "./json.ts";
import { languageOfName } from "./languages.ts";
import { childPath } from "./paths.ts";
import type { FileTree } from "./plugin.ts";
import type { Target } from "./target.ts";

// Three kinds of folder hold files that are not the plugin's own. A name alone never makes a
// folder one of them, and whatever does not belong in one is analysed like any other file.

type ForeignKind = "git" | "packages" | "python-environment";

/** What the coverage list says of each. */
export const FOREIGN_NOTES: Record<ForeignKind, string> = {
  "git": "Git's own records: only hooks and stray scripts in it were read",
  "packages": "installed packages: read only where the plugin leads to them",
  "python-environment": "a Python environment: read only where the plugin or a start-up file leads",
};

/** What package managers keep in node_modules beside the packages. */
const MANAGER_FILES =
  /^\.(?:bin|cache|deno|pnpm|store|vite|vite-temp|ignored|modules\.yaml|package-lock\.json|yarn-[\w.]+|pnpm-[\w.-]+)$/;
const ENVIRONMENT_FILES = /^(?:bin|Scripts|[Ll]ib|lib64|[Ii]nclude|share|etc|pyvenv\.cfg)$/;

/** What the folder `name` in the real folder `parent` holds, if it is not the plugin's own. */
export function foreignKind(target: Target, parent: string, name: string): ForeignKind | undefined {
  const has = (file: string) => target.volume.typeOf(`${childPath(parent, name)}/${file}`);
  if (name === "node_modules") return "packages";
  if (name === ".git") return has("HEAD") && has("objects") ? "git" : undefined;
  const isEnvironment = /env/i.test(name) && has("pyvenv.cfg") && (has("lib") || has("Lib"));
  return isEnvironment ? "python-environment" : undefined;
}

/** Whether the search for plugins should stay out of a folder. */
export function holdsForeignFiles(target: Target, parent: string, name: string): boolean {
  // Whoever scans a node_modules folder means the packages in it, and pnpm nests those.
  if (name === "node_modules" && /\/node_modules(?:\/\.\w+)?$/.test(target.top)) return false;
  return foreignKind(target, parent, name) !== undefined;
}

/** Whether a path within a .git folder is something that Git would run, or did not put there. */
export function isStrayInGit(path: string): boolean {
  if (/(?:^|\/)\.git\/(?:logs\/)?refs\//.test(path)) return false;
  if (/\/hooks\/[^/]+$/.test(path)) return !path.endsWith(".sample");
  return languageOfName(path) !== undefined || /\.md$/i.test(path);
}

export function belongsInEnvironment(name: string): boolean {
  return ENVIRONMENT_FILES.test(name);
}

/** What in the node_modules folder `folder` is the plugin's own: bundled, local, or no package. */
export function ownPackages(tree: FileTree, folder: string): string[] {
  const own = bundledNames(readFields(tree, `${folder}/../package.json`));
  return tree.list(folder)
    .filter((name) => !MANAGER_FILES.test(name))
    .flatMap((name) => {
      const isScope = name.startsWith("@") && tree.kindOf(`${folder}/${name}`) === "folder";
      return isScope ? tree.list(`${folder}/${name}`).map((inner) => `${name}/${inner}`) : [name];
    })
    .filter((name) => own.has(name) || tree.kindOf(`${folder}/${name}/package.json`) === "missing");
}

function bundledNames(fields: Map<string, unknown>): Set<string> {
  const dependencies = [...fieldsOf(fields.get("dependencies"))];
  const bundled = fields.get("bundleDependencies") ?? fields.get("bundledDependencies");
  const local = dependencies.filter(([, range]) => bundled === true || isLocalRange(range));
  return new Set([...stringsOf(bundled), ...local.map(([name]) => name)]);
}

/** Whether a dependency comes from the author's own disk. */
export function isLocalRange(range: unknown): boolean {
  return typeof range === "string" && /^(?:file:|link:|workspace:|portal:|\.\.?\/)/.test(range);
}

/** The paths of a package's `file:` and `link:` dependencies. */
export function localDependencies(fields: Map<string, unknown>): string[] {
  return stringsOf([...fieldsOf(fields.get("dependencies")).values()])
    .filter((range) => isLocalRange(range) && !range.startsWith("workspace:"))
    .map((range) => posix.join(range.replace(/^\w+:/, ""), ".").replace(/\/$/, ""));
}
