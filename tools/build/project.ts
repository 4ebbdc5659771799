import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));
export const DIST: string = join(ROOT, "dist");

/** A failure that we foresaw. Its message names the cause and the remedy. */
export class BuildError extends Error {}

/** Runs a program and gives its standard output. Throws with its complaint if it fails. */
export async function capture(program: string, options: Deno.CommandOptions): Promise<string> {
  const label = [program, ...options.args?.slice(0, 1) ?? []].join(" ");
  let output: Deno.CommandOutput;
  try {
    output = await new Deno.Command(program, { stdin: "null", ...options }).output();
  } catch (cause) {
    throw new BuildError(`Cannot start ${label}: ${(cause as Error).message}`, { cause });
  }
  const [stdout, stderr] = [output.stdout, output.stderr].map((bytes) =>
    new TextDecoder().decode(bytes)
  );
  if (output.success) return stdout;
  throw new BuildError(`${label} exited ${output.code}:\n${(stderr || stdout).trimEnd()}`);
}

/** Lends a temporary folder to `work`, and removes it afterwards. */
export async function withScratch<Result>(
  work: (folder: string) => Promise<Result>,
  parent?: string,
): Promise<Result> {
  if (parent) Deno.mkdirSync(parent, { recursive: true });
  const folder = Deno.makeTempDirSync({ dir: parent, prefix: ".plugfence-" });
  try {
    return await work(folder);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

/** Runs a tool's work, and reports a foreseen failure without a stack trace. */
export async function runTool(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    console.error(`error: ${error.message}`);
    Deno.exitCode = 1;
  }
}
