import { basename, dirname, join, resolve, sep } from "node:path";
import { attempt } from "../attempt.ts";
import { UsageError } from "../errors.ts";
import { lookAt, readStart, realPathOf } from "../file_system.ts";
import { type OwnFile, recogniseOwnFile, TELLING_BYTES } from "../manifest/own_files.ts";
import { isSealKeyFile } from "../seal/key.ts";
import { decodeText } from "../text/decode.ts";
import { isNamedPipe } from "./output_file.ts";

/** A file that a command is about to write. */
export interface Output {
  path: string;
  /** Absent for a file that is read first, by a reader that refuses anything else. */
  kind?: OwnFile;
}

/** The output at `path`, if one was asked for. */
export function outputAt(path: string | undefined, kind?: OwnFile): Output[] {
  return path === undefined ? [] : [{ path, kind }];
}

/** Refuses outputs that would destroy another file or each other, or that a plugin redirects. */
export function checkOutputs(
  outputs: readonly Output[],
  inputs: readonly string[],
  targets: readonly string[],
): void {
  if (outputs.length === 0) return;
  const folders = targets.map(realPathOf);
  const taken = new Set([...inputs.map(realPathOf), ...folders]);
  for (const { path, kind } of outputs) {
    const real = realPathOf(path);
    if (real === "/dev/null") continue;
    const refuse = (reason: string): never => {
      throw new UsageError(`Cannot write to ${path}: ${reason}.`);
    };
    if (taken.has(real)) refuse("this scan already uses it. Name another file");
    taken.add(real);
    const link = findLinkWithin(folders, resolve(path));
    if (link !== undefined) {
      refuse(`${basename(link)} is a link among the scanned files. Name a file outside the target`);
    }
    const isScanned = isWithinAny(folders, real);
    if (isScanned && isNamedPipe(path)) {
      refuse("it is a named pipe among the scanned files. Name a file outside the target");
    }
    if (isSealKeyFile(path)) refuse("it is a seal key or its ledger. Name another file");
    // Scripts send reports to logs and job summaries, which may hold anything.
    const isGuarded = kind !== undefined && (kind !== "report" || isScanned);
    if (isGuarded && holdsOtherThan(kind, path)) {
      const what = isScanned ? "is one of the scanned files" : "exists";
      refuse(`it ${what}, and is no ${kind} of plugfence. Name another file, or delete it first`);
    }
  }
}

function holdsOtherThan(kind: OwnFile, path: string): boolean {
  const info = attempt(() => Deno.statSync(path));
  if (!info?.isFile || info.size === 0) return false;
  const start = attempt(() => readStart(path, TELLING_BYTES));
  if (!start) return true;
  const isPlaceholder = start.length === info.size && /^(?:\{\})?$/.test(decodeText(start).trim());
  return !isPlaceholder && recogniseOwnFile(start) !== kind;
}

function findLinkWithin(folders: readonly string[], path: string): string | undefined {
  for (let at = path; at !== dirname(at); at = dirname(at)) {
    const place = join(realPathOf(dirname(at)), basename(at));
    if (lookAt(at)?.isSymlink && isWithinAny(folders, place)) return at;
  }
  return undefined;
}

function isWithinAny(folders: readonly string[], path: string): boolean {
  return folders.some((folder) => path.startsWith(folder + sep));
}
