import { join } from "node:path";
import { BUNDLE } from "./bundle.ts";
import { capture, withScratch } from "./project.ts";
import type { Runtime } from "./runtime.ts";

/** What the bundle needs wherever it runs. Each command gives up the permissions that it can. */
const RUN_FLAGS = ["--allow-all", "--no-prompt", "--no-config", "--unstable-worker-options"];

/** The words that start the bundle under the pinned Deno. */
export const BUNDLE_COMMAND = [Deno.execPath(), "run", ...RUN_FLAGS, join(BUNDLE, "main.js")];

interface Compilation {
  output: string;
  runtime: Runtime;
  /** As `deno compile` names it. The default is this machine. */
  target?: string;
  /** Separated by spaces or commas. */
  v8Flags?: string;
}

/** Runs `deno compile`. Both runtimes get this one command. */
export async function compile(job: Compilation): Promise<void> {
  const { compiler, denort, flags, unknownV8Flags } = job.runtime;
  const given =
    job.v8Flags?.split(/[\s,]+/).filter((flag) => flag && !unknownV8Flags?.test(flag)) ?? [];
  const v8Flags = [...given, ...job.runtime.v8Flags ?? []].join(",");
  const args = [
    ...["compile", "--no-check", "--no-npm", ...RUN_FLAGS, ...flags],
    ...v8Flags ? [`--v8-flags=${v8Flags}`] : [],
    ...job.target ? ["--target", job.target] : [],
    ...["--include", join(BUNDLE, "worker.js"), "--output", job.output],
    join(BUNDLE, "main.js"),
  ];
  await withScratch(async (scratch) => {
    // An old Deno must not write to the pinned one's cache.
    const env = denort ? { DENORT_BIN: denort, DENO_DIR: scratch } : undefined;
    await capture(compiler, { args, env });
  });
}
