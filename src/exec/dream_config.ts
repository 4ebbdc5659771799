import type { Node } from "jsonc-parser";
import { dirname, resolve } from "node:path";
import { ExitCode, PlugfenceError, UsageError } from "../errors.ts";
import { fieldsOf, readDocument } from "../manifest/document.ts";
import { findProgram } from "./resolve.ts";

/** A command to check, split into its words. */
export interface Entrypoint {
  label: string;
  words: string[];
  cwd?: string;
}

/**
 * Reads the `evaluatorEntrypoints` of a dream.config.json. They run in that file's folder.
 *
 * @param split Turns a command into words.
 * @param allowed The programs that the operator lets the file start.
 * @throws {UsageError} if any entry is malformed or not allowed, so that none is run.
 */
export function readEntrypoints(
  file: string,
  split: (command: string) => string[],
  allowed: readonly string[],
): Entrypoint[] {
  const cwd = dirname(resolve(file));
  const entrypoints = readDocument(file, "configuration", listCommands).map(([label, command]) => {
    try {
      if (typeof command !== "string") throw new UsageError("A command must be a string.");
      return { label, words: split(command), cwd };
    } catch (cause) {
      if (!(cause instanceof UsageError)) throw cause;
      throw new UsageError(`Cannot use "${label}" in ${file}. ${cause.message}`, { cause });
    }
  });
  if (entrypoints.length === 0) {
    const message = `${file} lists no evaluatorEntrypoints, so nothing was checked. Add one.`;
    throw new PlugfenceError(message, ExitCode.noAnswer);
  }
  const programs = new Set(entrypoints.map(({ words }) => words[0]));
  const refused = [...programs].filter((program) => !isAllowed(program, cwd, allowed));
  if (refused.length > 0) {
    const flags = refused.map((program) => `--allow ${program}`).join(" ");
    throw new UsageError(
      `${file} starts programs that are not allowed, so nothing was run. ` +
        `Read its commands and, if you trust them, add: ${flags}`,
    );
  }
  return entrypoints;
}

function listCommands(root: Node): [string, unknown][] {
  const node = fieldsOf(root, "the file").get("evaluatorEntrypoints");
  const commands = node ? [...fieldsOf(node, "evaluatorEntrypoints")] : [];
  return commands.filter(([, { type }]) => type !== "null").map((
    [label, { value }],
  ) => [label, value]);
}

/** `--allow node` covers the node on PATH by its full path too, but no other file named node. */
function isAllowed(program: string, cwd: string, allowed: readonly string[]): boolean {
  if (allowed.includes(program)) return true;
  const path = findProgram(program, cwd);
  return path !== undefined && allowed.some((word) => findProgram(word) === path);
}
