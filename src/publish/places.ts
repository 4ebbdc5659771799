import { isAbsolute, relative, sep } from "node:path";
import { realPathOf } from "../file_system.ts";
import { checkTarget } from "../plugin/check_target.ts";

/** Those of these existing files that lie in the target, by their paths in it. */
export function pathsWithin(target: string, files: readonly string[]): string[] {
  const top = checkTarget(target);
  return files.flatMap((file) => {
    const path = relative(top, realPathOf(file));
    return isAbsolute(path) || path.split(sep)[0] === ".." ? [] : [path.replaceAll(sep, "/")];
  });
}
