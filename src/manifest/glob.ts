import { posix } from "node:path";
import { FOR_ENTRIES, remember } from "../remember.ts";

// Glob libraries compile to regular expressions, which a hostile pattern can make backtrack, and
// none of them says whether one glob covers another, as inference and policies need.

/** The real folders that the roots of `fs` patterns stand for. Absolute, with links resolved. */
export interface Folders {
  plugin: string;
  home: string;
  tmp: string;
  project: string;
}

const ROOTS = new Map<string, keyof Folders>([
  [".", "plugin"],
  ["~", "home"],
  ["$TMP", "tmp"],
  ["$PROJECT", "project"],
]);

const partsOf = remember(splitPath, FOR_ENTRIES);
const tokensOf = remember(
  (glob) => /[*?\\]/.test(glob) && (glob.match(/\\?./gsu) ?? []),
  FOR_ENTRIES,
);

/** Resolves `.` and `..`, and begins a relative path with `./` or `../`. */
export function normalizePath(path: string): string {
  const [first] = path.split("/", 1);
  if (first === "" || /^[A-Za-z]:$/.test(first)) return trimSlash(posix.normalize(path));
  const root = ROOTS.has(first) ? first : ".";
  const rest = trimSlash(posix.normalize(root === first ? `.${path.slice(first.length)}` : path));
  if (rest === ".") return root;
  return root === "." && /^\.\.(?:\/|$)/.test(rest) ? rest : `${root}/${rest}`;
}

/** Whether `pattern` covers every path that `path`, which may be a glob itself, stands for. */
export function globCovers(pattern: string, path: string): boolean {
  if (pattern === "/**") return true;
  const [wanted, given] = [partsOf(pattern), partsOf(path)];
  return wanted.root === given.root && matchesInOrder(
    wanted.names,
    given.names,
    "**",
    (glob, name) => name !== "**" && nameCovers(glob, name),
  );
}

/** Matches one name against `*` and `?`. A backslash makes the next character plain. */
export function nameCovers(glob: string, name: string): boolean {
  const tokens = tokensOf(glob);
  if (!tokens) return glob === name;
  return matchesInOrder(
    tokens,
    [...name],
    "*",
    (token, letter) => token === "?" ? letter !== "*" : token.replace(/^\\(?=.)/s, "") === letter,
  );
}

/** The pattern as an absolute one. Wildcard characters in a folder's own name are escaped. */
export function expandFsPattern(pattern: string, folders: Folders): string {
  const normal = normalizePath(pattern);
  const [first] = normal.split("/", 1);
  const root = first === ".." ? "plugin" : ROOTS.get(first);
  if (root === undefined) return normal;
  const rest = first === ".." ? `/${normal}` : normal.slice(first.length);
  return normalizePath(folders[root].replace(/[*?\\]/g, "\\$&") + rest);
}

/** The steps up belong to the root, so that no wildcard can stand for one. */
function splitPath(path: string): { root: string; names: string[] } {
  const [first, ...names] = normalizePath(path).replace(/^\$TMP(?=\/|$)/, "/tmp").split("/");
  const ups = names.lastIndexOf("..") + 1;
  return { root: first + "/..".repeat(ups), names: names.slice(ups).filter((name) => name !== "") };
}

/** Wildcard matching that only ever returns to the latest wildcard. */
export function matchesInOrder(
  wanted: readonly string[],
  given: readonly string[],
  wildcard: string,
  matches: (wanted: string, given: string) => boolean,
): boolean {
  let [next, resumeAt, resumeFrom] = [0, -1, 0];
  for (let at = 0; at < given.length;) {
    if (wanted[next] === wildcard) [resumeAt, resumeFrom] = [++next, at];
    else if (next < wanted.length && matches(wanted[next], given[at])) {
      [next, at] = [next + 1, at + 1];
    } else if (resumeAt >= 0) [next, at] = [resumeAt, ++resumeFrom];
    else return false;
  }
  return wanted.slice(next).every((item) => item === wildcard);
}

function trimSlash(path: string): string {
  return path.length > 1 && path.endsWith("/") ? path.slice(0, -1) : path;
}

/** The folder that a glob ends in, without the wildcards for what lies below it. */
export function withoutLastGlobs(glob: string): string {
  return glob.replace(/(?<!\/\*+)(?:\/\*+)+$/, "");
}
