import { basename, join, resolve } from "node:path";
import { UsageError } from "../../errors.ts";
import { ResolveError, resolveProgram } from "../../exec/resolve.ts";
import { findScriptProblem } from "../../exec/script.ts";
import { lookAt } from "../../file_system.ts";
import { decodeText } from "../../text/decode.ts";
import { ConfinementError } from "../errors.ts";
import { resolveLinks } from "../paths.ts";
import type { Engine } from "../support.ts";
import { readInterpreter } from "./runtime.ts";

/** A script for Deno to run. */
export interface ScriptCommand {
  engine: "deno";
  /** Absolute, with its links as they were named. */
  path: string;
  args: string[];
  /** Deno's equivalents of the flags that were given to Node. */
  flags: string[];
}

/** Any program, for bubblewrap alone. */
export interface ProgramCommand {
  engine: "os";
  path: string;
  args: string[];
}

export type PluginCommand = ScriptCommand | ProgramCommand;

const SCRIPT = /\.(?:[cm]?[jt]s|[jt]sx)$/i;
const NODE = /^node(?:js)?$/;
const INLINE_CODE = /^(?:-[ep]$|--(?:eval|print)\b)/;

/** Node's flags that ask for what Deno does anyway, or only quieten warnings. */
const NEEDLESS_FLAG =
  /^--(?:no-warnings|no-deprecation|disable-warning=.*|enable-source-maps|experimental-(?:strip-types|transform-types|modules|json-modules|detect-module|require-module|sqlite|fetch))$/;
const V8_FLAG = /^--(?:max[-_](?:old|semi)[-_]space[-_]size=\d+|stack-size=\d+|expose[-_]gc)$/;

/** Reads the words after `--`. They alone pick the engine, unless the operator has. */
export function readCommand(words: string[], chosen?: Engine): PluginCommand {
  const [first, ...args] = words;
  const isNode = NODE.test(basename(first));
  const runsScript = isNode ? !INLINE_CODE.test(args[0] ?? "") : SCRIPT.test(first);
  const engine = chosen ?? (runsScript ? "deno" : "os");
  if (engine === "os") return { engine, path: findStartable(first), args };
  if (isNode) return readNodeCommand(args);
  if (SCRIPT.test(first)) return { engine, path: findScript(first), args, flags: [] };
  const path = findProgram(first);
  if (NODE.test(basename(readInterpreter(path) ?? ""))) return { engine, path, args, flags: [] };
  throw new ConfinementError(
    `Cannot run "${first}" under the deno engine: it runs only JavaScript and TypeScript. ` +
      "Use --engine os.",
  );
}

function readNodeCommand(words: string[]): ScriptCommand {
  const scriptAt = words.findIndex((word) => !word.startsWith("-"));
  const given = scriptAt < 0 ? words : words.slice(0, scriptAt);
  const flags = given.filter((flag) => flag !== "--" && !NEEDLESS_FLAG.test(flag));
  const foreign = flags.find((flag) => !V8_FLAG.test(flag));
  if (foreign !== undefined || scriptAt < 0) {
    const problem = foreign ? `has no equivalent of Node's ${foreign}` : "needs a script file";
    throw new ConfinementError(
      `Cannot run this command: the deno engine ${problem}. Use --engine os to run Node itself.`,
    );
  }
  return {
    engine: "deno",
    path: findScript(words[scriptAt]),
    args: words.slice(scriptAt + 1),
    flags: flags.length > 0 ? [`--v8-flags=${flags.join(",")}`] : [],
  };
}

/** As Node does: the file, the file with `.js`, or a folder's main file. */
function findScript(word: string): string {
  const path = resolve(word);
  const found = [path, resolve(path, readMainField(path))]
    .flatMap((start) => [start, `${start}.js`, join(start, "index.js")])
    .find((candidate) => lookAt(resolveLinks(candidate))?.isFile);
  if (found) return found;
  throw new UsageError(
    `Cannot run "${word}": there is no such file. ` +
      "A relative path starts from the current folder, not from the plugin's.",
  );
}

function readMainField(folder: string): string {
  const path = join(folder, "package.json");
  try {
    // Reading a named pipe would wait for a writer.
    if (!Deno.statSync(path).isFile) return "";
    return String(JSON.parse(decodeText(Deno.readFileSync(path))).main ?? "");
  } catch {
    return "";
  }
}

function findStartable(word: string): string {
  const path = findProgram(word);
  const problem = findScriptProblem(path);
  if (problem) throw new UsageError(`Cannot run "${word}": ${problem}.`);
  return path;
}

function findProgram(word: string): string {
  try {
    return resolveProgram(word);
  } catch (cause) {
    throw cause instanceof ResolveError ? new UsageError(cause.message, { cause }) : cause;
  }
}
