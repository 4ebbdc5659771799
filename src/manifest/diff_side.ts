import { UsageError } from "../errors.ts";
import { languageOfName } from "../plugin/languages.ts";
import { loadPlugin } from "../plugin/load.ts";
import { hasMagic } from "../plugin/magic.ts";
import type { ScanOptions } from "../scan/options.ts";
import type { ScanResult } from "../scan/result.ts";
import { recogniseOwnFile } from "./own_files.ts";

/** More than one scan writes, in all its formats. */
const MOST_REPORTS = 16;

/**
 * Whether a scanned side is one file that is neither code nor marked as a plugin. Throws a
 * `UsageError` if it holds only reports: scanned as a plugin, those can do nothing, and would pass.
 */
export async function isLoneDocument(
  results: readonly ScanResult[],
  options: ScanOptions,
): Promise<boolean> {
  if (results.length !== 1) return false;
  const [{ target, root, kind, complete, files: hashes = {} }] = results;
  const isUnmarked = kind === "file" || kind === "folder";
  if (!isUnmarked || !complete || Object.keys(hashes).length > MOST_REPORTS) return false;
  const { tree, files } = await loadPlugin({ target, root }, options);
  if (files.length === 0) return false;
  if (files.every((file) => recogniseOwnFile(tree.read(file)))) {
    throw new UsageError(
      `Cannot compare ${target}: it holds a report that is packed, or is not JSON. ` +
        "Unpack it and name the file, or save one with `plugfence scan DIR --format json`.",
    );
  }
  return files.length === 1 && !Deno.statSync(target).isDirectory && !languageOfName(files[0]) &&
    !hasMagic(tree.read(files[0]), "#!");
}
