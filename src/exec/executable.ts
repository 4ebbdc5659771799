import { Buffer } from "node:buffer";
import { basename, dirname, extname, resolve } from "node:path";

/** Why a path cannot be run as the program that was asked for. */
export type Defect =
  | "missing"
  | "broken-link"
  | "unreadable"
  | "not-a-file"
  | "not-executable"
  | "env-in-disguise";

const IS_WINDOWS = Deno.build.os === "windows";

/** Windows marks a program by its extension, where other systems use a mode bit. */
export const PROGRAM_EXTENSIONS = IS_WINDOWS ? [".exe", ".com", ".cmd", ".bat"] : [];

const SYSTEM_ENV = "/usr/bin/env";
const MAX_LINK_HOPS = 40;

/** Checks what `path` leads to, links followed. Gives undefined for a usable program. */
export function findDefect(path: string): Defect | undefined {
  let info: Deno.FileInfo;
  try {
    info = Deno.statSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) return "unreadable";
    return linkTarget(path) === undefined ? "missing" : "broken-link";
  }
  if (!info.isFile) return "not-a-file";
  if (!mayExecute(path, info)) return "not-executable";
  if (basename(path) !== "env" && isEnv(path)) return "env-in-disguise";
  return undefined;
}

function mayExecute(path: string, info: Deno.FileInfo): boolean {
  if (IS_WINDOWS) return PROGRAM_EXTENSIONS.includes(extname(path).toLowerCase());
  const mayAsk = Deno.permissions.querySync({ name: "sys", kind: "uid" }).state === "granted";
  const user = mayAsk ? Deno.uid() : null;
  const bits = !user ? 0o111 : user === info.uid ? 0o100 : 0o011;
  return ((info.mode ?? 0) & bits) !== 0;
}

function isEnv(path: string): boolean {
  if (linksThroughEnv(path)) return true;
  // BusyBox and uutils are one file for every tool, so there a copy of `env` is also a real `ls`.
  return hasSameBytes(path, SYSTEM_ENV) && !hasSameBytes("/bin/ls", SYSTEM_ENV);
}

function linksThroughEnv(path: string): boolean {
  let hop = linkTarget(path);
  for (let count = 0; hop !== undefined && count < MAX_LINK_HOPS; count++) {
    if (basename(hop) === "env") return true;
    hop = linkTarget(hop);
  }
  return false;
}

function linkTarget(path: string): string | undefined {
  try {
    const target = Deno.readLinkSync(path);
    return resolve(Deno.realPathSync(dirname(path)), target);
  } catch {
    return undefined;
  }
}

function hasSameBytes(left: string, right: string): boolean {
  try {
    return Deno.statSync(left).size === Deno.statSync(right).size &&
      Buffer.compare(Deno.readFileSync(left), Deno.readFileSync(right)) === 0;
  } catch {
    // A program may be executable without being readable, and a system may have no `env`.
    return false;
  }
}
