import { dirname, isAbsolute, join } from "node:path";
import { lookAt } from "../file_system.ts";

/** Where a path leads, and the symbolic links on the way. */
export interface Trace {
  real: string;
  links: { path: string; target: string }[];
}

const MAX_LINK_HOPS = 40;

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** The folders above an absolute path, the nearest first. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let at = path; at !== dirname(at); at = dirname(at)) folders.push(dirname(at));
  return folders;
}

/** Puts `folder` before a relative path. It keeps `..`, whose meaning depends on links. */
export function anchorPath(path: string, folder: string): string {
  return isAbsolute(path) ? path : `${folder}/${path}`;
}

/** A folder's entries. One that cannot be listed has none. */
export function listFolder(folder: string): Deno.DirEntry[] {
  try {
    return [...Deno.readDirSync(folder)];
  } catch {
    return [];
  }
}

/** The file that the system would open for an absolute path, whether or not it exists yet. */
export function resolveLinks(path: string): string {
  try {
    // Deno folds `..` away before it follows links, which the system does not.
    if (!path.includes("..")) return Deno.realPathSync(path);
  } catch {
    // Part of it is missing, so it has to be walked.
  }
  return traceLinks(path).real;
}

/** Like {@link resolveLinks}, and also gives the links on the way. */
export function traceLinks(path: string): Trace {
  const links: Trace["links"] = [];
  const pending = path.split("/").reverse();
  let real = "/";
  while (pending.length > 0) {
    const next = join(real, pending.pop()!);
    const info = lookAt(next);
    if (!info && !pending.includes("..")) {
      return { real: join(next, ...pending.reverse(), "."), links };
    }
    if (links.length >= MAX_LINK_HOPS || !info?.isSymlink) {
      real = next;
      continue;
    }
    const target = Deno.readLinkSync(next);
    links.push({ path: next, target });
    if (isAbsolute(target)) real = "/";
    pending.push(...target.split("/").reverse());
  }
  return { real, links };
}

/** Splits an absolute pattern into its plain folder, and the rest from the first wildcard on. */
export function splitPattern(pattern: string): { base: string; rest: string } {
  const names = pattern.split("/");
  const wild = names.findIndex((name) => /[*?]/.test(name.replace(/\\./gs, "")));
  const plain = wild < 0 ? names.length : wild;
  return {
    base: names.slice(0, plain).join("/").replace(/\\(.)/gs, "$1") || "/",
    rest: names.slice(plain).join("/"),
  };
}

/** The reverse of {@link splitPattern}. */
export function joinPattern(base: string, rest = ""): string {
  return join(base.replace(/[*?\\]/g, "\\$&"), rest);
}

/** The outermost `node_modules` folder on a path. Hoisted and pnpm packages all lie in it. */
export function packagesAround(path: string): string | undefined {
  return /^.*?\/node_modules(?=\/|$)/s.exec(path)?.[0];
}
