import { basename, delimiter, isAbsolute, join, sep } from "node:path";
import process from "node:process";
import { ExitCode, PlugfenceError } from "../errors.ts";
import { type Defect, findDefect, PROGRAM_EXTENSIONS } from "./executable.ts";

/** Why a candidate was passed over. */
type Rejection = Defect | "empty-path" | "wrong-name" | "empty-entry" | "relative-entry";

/** Why nothing was resolved. */
export type ResolveFailure = Rejection | "bad-name" | "not-found";

/** One place that was looked at. The one that was chosen has no `rejected`. */
export interface Candidate {
  path: string;
  rejected?: Rejection;
}

export interface ResolveOptions {
  /** Use this file alone. An empty string is an error, never a request to search. */
  path?: string;
  /** The folders to search, written like PATH, which is the default. */
  searchPath?: string;
  /** What a relative `path` starts from. The default is the current folder. */
  cwd?: string;
}

/** The chosen executable, and every candidate up to it. */
export interface Resolution {
  path: string;
  candidates: Candidate[];
}

/** No executable was found. No process has been started. */
export class ResolveError extends PlugfenceError {
  readonly reason: ResolveFailure;
  readonly candidates: readonly Candidate[];

  constructor(message: string, reason: ResolveFailure, candidates: readonly Candidate[]) {
    super(message, reason === "bad-name" ? ExitCode.usage : ExitCode.failed);
    this.reason = reason;
    this.candidates = candidates;
  }
}

/** Each rejection in words, and what to do about it. */
export const REJECTIONS: Record<Rejection, { problem: string; remedy: string }> = {
  "empty-path": { problem: "is empty", remedy: "Give a path, or leave it out to search PATH" },
  "missing": { problem: "does not exist", remedy: "Correct the path or install the program" },
  "broken-link": { problem: "is a broken link", remedy: "Mend the link or reinstall the program" },
  "unreadable": { problem: "cannot be examined", remedy: "Check the permissions of its folders" },
  "not-a-file": { problem: "is not a regular file", remedy: "Give the path of the program itself" },
  "not-executable": { problem: "is not executable", remedy: "Run chmod +x on it if you trust it" },
  "wrong-name": { problem: "has another name", remedy: "Give the path of the program itself" },
  "env-in-disguise": {
    problem: "is env under another name",
    remedy: "Remove it and install the real program",
  },
  "empty-entry": { problem: "is an empty entry", remedy: "Remove it from PATH" },
  "relative-entry": { problem: "is a relative entry", remedy: "Make it absolute" },
};

/**
 * Gives the absolute path of the executable `name`: `options.path` alone if that is given, or else
 * the first usable one on PATH. A link is checked by its target and returned by its own path.
 *
 * @throws {ResolveError} with the reason and a remedy.
 */
export function resolveExecutable(name: string, options: ResolveOptions = {}): string {
  return traceExecutable(name, options).path;
}

/** Resolves the first word of a command. As in a shell, a word with a slash is a path. */
export function resolveProgram(word: string, options: Omit<ResolveOptions, "path"> = {}): string {
  return hasSeparator(word)
    ? resolveExplicit(basename(word), word, options.cwd).path
    : resolveExecutable(word, options);
}

/** Like {@link resolveProgram}, but undefined if there is no such program. */
export function findProgram(word: string, cwd?: string): string | undefined {
  try {
    return resolveProgram(word, { cwd });
  } catch (error) {
    if (error instanceof ResolveError) return undefined;
    throw error;
  }
}

/** Like {@link resolveExecutable}, and also tells which candidates were passed over, and why. */
export function traceExecutable(name: string, options: ResolveOptions = {}): Resolution {
  if (name.trim() === "" || hasSeparator(name)) {
    const message = `Cannot resolve "${name}": give a program's bare name, with no folder.`;
    throw new ResolveError(message, "bad-name", []);
  }
  if (options.path !== undefined) return resolveExplicit(name, options.path, options.cwd);
  return search(name, options.searchPath ?? process.env.PATH ?? "");
}

function resolveExplicit(name: string, given: string, cwd?: string): Resolution {
  if (given.trim() === "") throw rejectExplicit(name, given, "empty-path");
  const path = isAbsolute(given) ? given : joinPath(absoluteFolder(cwd), given);
  const rejected = findDefect(path) ?? (isNamed(path, name) ? undefined : "wrong-name");
  if (rejected) throw rejectExplicit(name, given, rejected);
  return { path, candidates: [{ path }] };
}

function rejectExplicit(name: string, path: string, rejected: Rejection): ResolveError {
  const { problem, remedy } = REJECTIONS[rejected];
  const message = `Cannot use "${path}" as ${name}: the path ${problem}. ${remedy}.`;
  return new ResolveError(message, rejected, [{ path, rejected }]);
}

function search(name: string, searchPath: string): Resolution {
  const candidates: Candidate[] = [];
  for (const folder of searchPath.split(delimiter)) {
    for (const candidate of candidatesIn(folder, name)) {
      candidates.push(candidate);
      if (!candidate.rejected) return { path: candidate.path, candidates };
    }
  }
  const message = `Cannot find a usable ${name} on PATH. Install it, or give its full path; ` +
    `"plugfence resolve ${name} --explain" shows what was passed over.`;
  throw new ResolveError(message, "not-found", candidates);
}

function candidatesIn(folder: string, name: string): Candidate[] {
  // Both would let whatever folder we happen to be in supply the program.
  if (folder === "") return [{ path: folder, rejected: "empty-entry" }];
  if (!isAbsolute(folder)) return [{ path: folder, rejected: "relative-entry" }];
  return fileNames(name).map((file) => {
    const path = joinPath(folder, file);
    return { path, rejected: findDefect(path) };
  });
}

function fileNames(name: string): string[] {
  return [name, ...PROGRAM_EXTENSIONS.map((extension) => name + extension)];
}

function isNamed(path: string, name: string): boolean {
  return fileNames(name).includes(basename(path));
}

function hasSeparator(word: string): boolean {
  return word.includes("/") || word.includes(sep);
}

function absoluteFolder(folder = "."): string {
  return isAbsolute(folder) ? folder : joinPath(Deno.cwd(), folder);
}

/** Keeps `..`, which `join` would fold away: after a link, that would name another file. */
function joinPath(folder: string, rest: string): string {
  const joined = `${folder}${sep}${rest}`;
  return joined.split(/[\\/]/).includes("..") ? joined : join(folder, rest);
}
