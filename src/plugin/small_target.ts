import { join } from "node:path";
import { archiveFormat } from "./archive/format.ts";
import { readHead } from "./check_target.ts";

const MOST_ENTRIES = 40;
const MOST_BYTES = 128 * 1024;
/** These lead to installed packages, of any size. */
const PACKAGE_NAMES = ["package.json", "node_modules", "pyproject.toml"];

/** Whether a target is a few short files, with no links, archives or packages. */
export function isSmallTarget(target: string): boolean {
  const paths = [target];
  let bytes = 0;
  try {
    for (const path of paths) {
      const { isFile, isDirectory, size } = Deno.lstatSync(path);
      if (isFile) {
        const head = (bytes += size) <= MOST_BYTES && readHead(path);
        if (!head || archiveFormat(head, path)) return false;
      } else if (!isDirectory) return false;
      for (const { name } of isDirectory ? Deno.readDirSync(path) : []) {
        if (PACKAGE_NAMES.includes(name) || paths.push(join(path, name)) > MOST_ENTRIES) {
          return false;
        }
      }
    }
    return true;
  } catch {
    // The scan itself will name the cause.
    return false;
  }
}
