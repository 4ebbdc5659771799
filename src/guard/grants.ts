import { resolve } from "node:path";
import { UsageError } from "../errors.ts";
import { lookAt } from "../file_system.ts";
import { EntryError, normalizeEntry } from "../manifest/entries.ts";
import { type Access, ANY, FS_MODES, INPUT } from "../manifest/permissions.ts";
import { joinPattern, resolveLinks, splitPattern } from "./paths.ts";

const KINDS = new Map<string, Omit<Access, "value">[]>([
  ["env", [{ kind: "env" }]],
  ["net", [{ kind: "net" }]],
  ["fs", FS_MODES.map((mode) => ({ kind: "fs", mode }))],
  ["fs.read", [{ kind: "fs", mode: "read" }]],
  ["fs.write", [{ kind: "fs", mode: "write" }]],
  ["run", [{ kind: "run" }]],
  ["hooks", [{ kind: "hooks" }]],
]);

/**
 * Reads the operator's `KIND=VALUE`. As elsewhere on a command line, a relative path starts from
 * the current folder, and a folder stands for all that it holds.
 *
 * @throws {UsageError} if it is not one.
 */
export function parseGrant(grant: string): Access[] {
  const [, name = "", written = ""] = /^([^=]*)=(.*)$/s.exec(grant) ?? [];
  const kinds = KINDS.get(name);
  try {
    if (!kinds) {
      throw new EntryError(
        `write KIND=VALUE, where KIND is one of ${[...KINDS.keys()].join(", ")}`,
      );
    }
    if (written.trim() === INPUT) throw new EntryError(`give the value that ${INPUT} stands for`);
    const values = normalizeEntry(kinds[0].kind, written);
    const entries = kinds[0].kind === "fs" ? values.map(fromCurrentFolder) : values;
    return kinds.flatMap((kind) => entries.map((value) => ({ ...kind, value })));
  } catch (cause) {
    if (!(cause instanceof EntryError)) throw cause;
    // What follows a second `=` may be a secret, given in the belief that this sets a variable.
    const shown = grant.replace(/(=[^=]*=).*/s, "$1...");
    throw new UsageError(`Cannot use --grant ${shown}: ${cause.message}.`, { cause });
  }
}

function fromCurrentFolder(pattern: string): string {
  return pattern !== ANY && pattern.startsWith(".")
    ? resolve(joinPattern(Deno.cwd()), pattern)
    : pattern;
}

/** Widens an absolute pattern that names a folder to the folder's contents. */
export function withContents(pattern: string): string {
  const { base, rest } = splitPattern(pattern);
  return rest === "" && lookAt(resolveLinks(base))?.isDirectory ? joinPattern(base, "**") : pattern;
}
