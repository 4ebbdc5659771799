import { Buffer } from "node:buffer";
import { resolveExecutable } from "../../exec/resolve.ts";
import { lookAt } from "../../file_system.ts";
import { ConfinementError } from "../errors.ts";

// Deno takes paths as text, so it can neither list nor cover a folder whose name is not UTF-8.

/** Refuses a folder that was listed with U+FFFD in place of its real bytes. */
export function requireNameable(folder: string): void {
  if (!folder.includes("\uFFFD") || lookAt(folder)) return;
  throw new ConfinementError(
    `Cannot confine the plugin: the name of ${folder} is not UTF-8, so it cannot be searched ` +
      "for keys and credentials. Rename it, or declare folders that do not hold it.",
  );
}

/**
 * The folders below `root` whose names are not plain ASCII, by find(1), for Deno 1, whose listings
 * leave out a name that is not UTF-8. Paths that match a pattern of `skipped` are not entered.
 */
export function listUnusualFolders(root: string, skipped: readonly string[]): string[] {
  const prunes = skipped.flatMap((pattern) => ["-path", pattern, "-prune", "-o"]);
  const { stdout } = new Deno.Command(resolveExecutable("find", { searchPath: "/usr/bin:/bin" }), {
    args: [root, "-mindepth", "1", ...prunes, "-type", "d", "-name", "*[! -~]*", "-print0"],
    clearEnv: true,
    stdin: "null",
  }).outputSync();
  return Buffer.from(stdout).toString().split("\0").slice(0, -1);
}
