import { normalizePath as respell } from "../flow/text.ts";
import { expandFsPattern, type Folders, globCovers, nameCovers } from "./glob.ts";
import { canonicalHookEvent } from "./hooks.ts";
import {
  type Access,
  ANY,
  INPUT,
  listFor,
  type PermissionKind,
  type Permissions,
} from "./permissions.ts";
import { FOR_ENTRIES, remember } from "../remember.ts";

export { expandFsPattern, type Folders };

/** Variables that every plugin may read: they describe the session and hold no secret. */
export const HARMLESS_VARIABLES: readonly string[] = `
  PATH HOME USER USERNAME LOGNAME SHELL PWD OLDPWD TMPDIR TMP TEMP TZ LANG LANGUAGE
  LC_ALL LC_COLLATE LC_CTYPE LC_MESSAGES LC_MONETARY LC_NUMERIC LC_TIME
  TERM TERM_PROGRAM COLORTERM COLUMNS LINES NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE
  CI DEBUG NODE_ENV NODE_DEBUG PYTHONUNBUFFERED PYTHONIOENCODING PYTHONUTF8 OS OSTYPE
  XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME
  USERPROFILE HOMEDRIVE HOMEPATH APPDATA LOCALAPPDATA SYSTEMROOT COMSPEC PATHEXT
  CLAUDE_PLUGIN_ROOT CLAUDE_PLUGIN_DATA CLAUDE_PROJECT_DIR CLAUDE_SKILL_DIR`.trim().split(/\s+/);

const HARMLESS = new Set(HARMLESS_VARIABLES);

export function isHarmlessVariable(name: string): boolean {
  return HARMLESS.has(name);
}

/**
 * Whether the permissions grant an access. The scanner and the guard both decide with this.
 * A `$INPUT` entry grants only the access `$INPUT`, never a known value. Paths are compared as
 * text: resolve links first, and use {@link expandFsPattern} for real, absolute paths.
 */
export function permits(permissions: Permissions, access: Access): boolean {
  if (access.kind === "env" && isHarmlessVariable(access.value)) return true;
  return listFor(permissions, access).some((entry) => entryCovers(entry, access));
}

/** Whether one entry grants an access of its kind. The access may be a pattern itself. */
export function entryCovers(entry: string, { kind, value, alias }: Access): boolean {
  if (entry === ANY || (kind === "fs" && entry === "/**")) return true;
  if (entry === INPUT || value === INPUT || value === ANY) return entry === value;
  return COVERS[kind](entry, value) || (alias !== undefined && COVERS[kind](entry, alias));
}

/** Splits `host`, `host:port` or `[::1]:port`. The host is in lower case, without brackets. */
export function splitAddress(address: string): { host: string; port: string | undefined } {
  const [, host = address, port] = /^(\[[^\]]*\]|[^:]*):(\d+)$/.exec(address) ?? [];
  return { host: host.toLowerCase().replace(/^\[|\]$|\.$/g, ""), port };
}

const partsOf = remember(splitAddress, FOR_ENTRIES);
const eventOf = remember(canonicalHookEvent, FOR_ENTRIES);

const COVERS: Record<PermissionKind, (entry: string, value: string) => boolean> = {
  env: nameCovers,
  net: hostCovers,
  fs: pathCovers,
  hooks: (entry, event) => eventOf(entry) === eventOf(event),
  run: programCovers,
};

/** The scanner spells `/home/NAME` in code as `~`, so an entry that copies the code must match. */
function pathCovers(entry: string, path: string): boolean {
  return globCovers(entry, path) ||
    (entry.startsWith("/") && /^[~$]/.test(path) && globCovers(respell(entry), path));
}

function hostCovers(entry: string, address: string): boolean {
  const [wanted, given] = [partsOf(entry), partsOf(address)];
  if (wanted.port !== undefined && wanted.port !== given.port) return false;
  return wanted.host === given.host || wanted.host === ANY ||
    (wanted.host.startsWith("*.") && given.host.endsWith(wanted.host.slice(1)));
}

/** Folders count only when both sides name one. */
function programCovers(entry: string, program: string): boolean {
  if (entry.includes("/") && program.includes("/")) return entry === program;
  const nameOf = (path: string): string =>
    path.slice(path.lastIndexOf("/") + 1).replace(/\.exe$/i, "");
  return nameOf(entry) === nameOf(program);
}
