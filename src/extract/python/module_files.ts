// Which file holds a module, as Python's finder decides.
import { posix } from "node:path";
import type { Resolution } from "../../flow/dialect.ts";
import { baseName, childPath } from "../../plugin/paths.ts";
import type { FileTree } from "../../plugin/plugin.ts";
import { rememberFor } from "../../remember.ts";

/** An extension module, or bytecode that stands in a source's place. */
const COMPILED = /^([^.]+)\.(?:(?:[\w-]+\.)?(?:so|pyd)|pyc)$/;

const compiledIn = rememberFor((tree: FileTree, folder: string) => {
  const files = new Map<string, string>();
  for (const name of tree.list(folder)) {
    const module = COMPILED.exec(name)?.[1];
    // Python takes an extension before the source, and bytecode only if there is no source.
    if (
      !module ||
      (name.endsWith(".pyc") && tree.kindOf(childPath(folder, `${module}.py`)) === "file")
    ) continue;
    files.set(module, childPath(folder, name));
  }
  return files;
});

/** What holds the code of the module at `path`, which has no extension. */
function codeAt(path: string, tree: FileTree): Resolution | undefined {
  const file = `${path}.py`;
  const kind = tree.kindOf(file);
  if (kind === "outside") return { problem: "outside" };
  const compiled = compiledIn(tree, posix.dirname(path)).get(baseName(path));
  if (kind === "file") return { file, compiled };
  return compiled ? { compiled } : undefined;
}

/** The module or package at `path`. A folder without `__init__.py` is a package too. */
export function moduleAt(path: string, tree: FileTree): Resolution | undefined {
  const kind = tree.kindOf(path);
  if (kind === "outside") return { problem: "outside" };
  if (kind !== "folder") return codeAt(path, tree);
  const code = orElse(codeAt(childPath(path, "__init__"), tree), () => codeAt(path, tree));
  return code ?? (tree.list(path).some((name) => name.endsWith(".py")) ? {} : undefined);
}

/** The first module of a name in some folders, other than the file `from`. */
export function search(
  folders: readonly string[],
  name: string,
  from: string,
  tree: FileTree,
): Resolution | undefined {
  const path = name.replaceAll(".", "/");
  let found: Resolution | undefined;
  for (const folder of folders) {
    const here = moduleAt(childPath(folder, path), tree);
    if (here && here.file !== from) found = merge(found, here);
    if (isSettled(found)) break;
  }
  return found;
}

/** Looks further unless `found` is source. Compiled code may be for another platform, or a decoy. */
export function orElse(
  found: Resolution | undefined,
  lookFurther: () => Resolution | undefined,
): Resolution | undefined {
  const next = isSettled(found) ? undefined : lookFurther();
  return next ? merge(found, next) : found;
}

function isSettled(found: Resolution | undefined): boolean {
  return (found?.file ?? found?.problem) !== undefined;
}

function merge(earlier: Resolution | undefined, later: Resolution): Resolution {
  return earlier ? { ...earlier, ...later, compiled: earlier.compiled ?? later.compiled } : later;
}
