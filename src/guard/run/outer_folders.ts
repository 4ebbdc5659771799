import { resolve } from "node:path";
import { lookAt } from "../../file_system.ts";
import type { Allowance } from "../allowance.ts";
import { foldersAbove, resolveLinks, splitPattern } from "../paths.ts";

/** What may be told of a folder without showing what it holds. */
interface OuterFolder {
  /** As the plugin would name it. */
  path: string;
  real: string;
  /** The fields of Node's `Stats`. */
  stats: Record<string, number>;
}

/**
 * The folders that a plugin knows of but may not read: those above its declared paths, and those
 * that the operator put on its command line. A server checks that its roots exist when it starts.
 */
export function listOuterFolders(allowance: Allowance, args: readonly string[]): OuterFolder[] {
  const { permissions: { fs }, folders, protections } = allowance;
  const bases = [...fs.read, ...fs.write].map((pattern) => splitPattern(pattern).base)
    .filter((base) => !protections.at(base)?.hidden);
  const named = args.map((word) => resolve(folders.project, word));
  const above = bases.flatMap((base) => [base, ...foldersAbove(base)]);
  return [...new Set([...above, ...named, ...named.map(resolveLinks)])].flatMap((path) => {
    const real = resolveLinks(path);
    const info = lookAt(real);
    if (!info?.isDirectory) return [];
    const { dev, ino, mode, nlink, uid, gid, size, atime, mtime, birthtime } = info;
    const fields = { dev, ino, mode, nlink, uid, gid, size };
    const times = { atimeMs: atime, mtimeMs: mtime, ctimeMs: mtime, birthtimeMs: birthtime };
    const stats = Object.entries({ ...fields, ...times }).map(([key, it]) => [key, Number(it)]);
    const isReadable = !allowance.refusal({ kind: "fs", mode: "read", value: real });
    return isReadable ? [] : [{ path, real, stats: Object.fromEntries(stats) }];
  });
}
