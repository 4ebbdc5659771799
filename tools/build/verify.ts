import { join } from "node:path";
import { VERSION } from "../../src/version.ts";
import { BuildError, capture, ROOT, withScratch } from "./project.ts";

/**
 * Runs a build from another folder with an empty environment, and gives its version line.
 * `deno compile` also reports success when a wrong runtime has made plain Deno of the output.
 */
export function verifyBuild([program, ...words]: string[], runtime: string): Promise<string> {
  return withScratch(async (cwd) => {
    const ask = (...args: string[]): Promise<string> =>
      capture(program, { args: [...words, ...args], cwd, clearEnv: true, env: { DENO_DIR: cwd } });

    const [version] = (await ask("--version")).split("\n");
    if (!version.startsWith(`plugfence ${VERSION} (Deno ${runtime}`)) {
      throw new BuildError(
        `The build calls itself "${version}", not plugfence ${VERSION} on Deno ${runtime}. ` +
          `If DENORT_BIN is set, it must name denort ${runtime}, which is not the deno program.`,
      );
    }
    // `doctor` loads every parser and tries the sandbox. `manifest` starts the worker.
    await Promise.all([ask("doctor"), ask("manifest", join(ROOT, "fixtures/demo/weather"))]);
    return version;
  });
}
