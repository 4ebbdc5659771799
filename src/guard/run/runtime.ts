import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import process from "node:process";
import { attempt } from "../../attempt.ts";
import { findProgram } from "../../exec/resolve.ts";
import { lookAt, readStart } from "../../file_system.ts";
import { ConfinementError } from "../errors.ts";
import { isInside, listFolder, resolveLinks } from "../paths.ts";
import { capture } from "./capture.ts";

/** What a sandbox needs in order to run some programs. */
export interface Runtime {
  /** The programs themselves, past any version manager's shim. */
  programs: string[];
  /** Files and folders to show. */
  paths: string[];
  /** Folders to put first on PATH, in place of the shims. */
  searchFirst: string[];
}

/** How to ask an interpreter where it is, by its name. These keep their libraries in `../lib`. */
const INTERPRETERS: readonly (readonly [RegExp, string[]])[] = [
  [/^(?:python|pypy)[\d.]*$/, ["-I", "-S", "-c", "import sys; print(sys.executable)"]],
  [/^node(?:js)?$/, ["--print", "process.execPath"]],
  [/^ruby[\d.]*$/, ["-e", "puts RbConfig.ruby"]],
  [/^perl[\d.]*$/, ["-e", "print $^X"]],
];

/** The program named on a script's `#!` line, past `env`. */
export function readInterpreter(script: string): string | undefined {
  const head = attempt(() => readStart(script, 256));
  if (!head) return undefined;
  const [, line = ""] = /^#!([^\n\0]*)/.exec(new TextDecoder().decode(head)) ?? [];
  const [program, ...words] = line.trim().split(/\s+/);
  return basename(program) === "env"
    ? words.find((word) => !/^-|=/.test(word))
    : program || undefined;
}

/** Finds the files of the given programs. A name that is not installed is passed over. */
export async function locateRuntime(
  names: string[],
  plugin: string,
  home: string,
): Promise<Runtime> {
  const runtime: Runtime = { programs: [], paths: [], searchFirst: [] };
  const add = async (name: string): Promise<string | undefined> => {
    const found = findProgram(name);
    if (!found) return undefined;
    const program = await passShim(found, plugin);
    if (program !== found) runtime.searchFirst.push(dirname(program));
    runtime.paths.push(program, ...listLibraries(program, home));
    return program;
  };
  for (const name of names) {
    const program = await add(name);
    const interpreter = program && readInterpreter(program);
    if (program) runtime.programs.push(program);
    if (interpreter) await add(interpreter);
  }
  return runtime;
}

function questionFor(program: string): string[] | undefined {
  return INTERPRETERS.find(([name]) => name.test(basename(program)))?.[1];
}

/** This runs the shim unconfined, so it has to be the operator's: on PATH, and not the plugin's. */
async function passShim(program: string, plugin: string): Promise<string> {
  const [folder, question] = [dirname(program), questionFor(program)];
  const isOperators =
    (process.env.PATH ?? "").split(delimiter).some((at) => join(at, ".") === folder) &&
    !isInside(resolveLinks(program), plugin);
  if (!question || basename(folder) !== "shims" || !isOperators) return program;
  const { output, complaint } = await capture(program, question, { env: Deno.env.toObject() });
  if (isAbsolute(output.trim())) return output.trim();
  throw new ConfinementError(
    `Cannot tell which interpreter ${program} stands for (${complaint || "it did not say"}). ` +
      "Give the interpreter's own path.",
  );
}

/** An interpreter's installation, its virtual environment and the user's Python packages. */
function listLibraries(program: string, home: string): string[] {
  if (!questionFor(program)) return [];
  const prefixes = [program, resolveLinks(program)].map(dirname)
    .filter((folder) => basename(folder) === "bin").map((folder) => resolveLinks(dirname(folder)));
  const parts = prefixes.flatMap((prefix) =>
    ["bin", "lib", "lib64", "ssl/cert.pem", "pyvenv.cfg"].map((name) => join(prefix, name))
      // A plugin may ship its environment, and so the links in it.
      .filter((path) => lookAt(path) && isInside(resolveLinks(path), prefix))
  );
  const userLibraries = join(home, ".local", "lib");
  const userPackages = listFolder(userLibraries)
    .filter(({ name }) => name.startsWith("python") && basename(program).startsWith("python"));
  return [...parts, ...userPackages.map(({ name }) => join(userLibraries, name))];
}
