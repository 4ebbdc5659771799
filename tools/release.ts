// Writes the archives of a release to dist/, or with --local the archive of dist/plugfence.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundle } from "./build/bundle.ts";
import { compile } from "./build/compile.ts";
import { BuildError, capture, DIST, runTool, withScratch } from "./build/project.ts";
import { findObstacle, PINNED } from "./build/runtime.ts";
import { verifyBuild } from "./build/verify.ts";
import { assemble } from "./release/assemble.ts";
import { addressesOf } from "./release/formula.ts";
import { localPlatform, type Platform, PLATFORMS } from "./release/platforms.ts";

const { values: flags } = parseArgs({
  args: Deno.args,
  options: {
    "local": { type: "boolean" },
    "repository": { type: "string" },
    "runtime": { type: "string", default: "auto" },
    "v8-flags": { type: "string" },
  },
});

async function packLocalBuild(): Promise<void> {
  const binary = join(DIST, "plugfence");
  const [, runtime] = /\(Deno ([\d.]+)/.exec(await capture(binary, { args: ["--version"] }))!;
  await assemble(new Map([[localPlatform(), binary]]), runtime, addressesOf());
}

async function release(): Promise<void> {
  const addresses = addressesOf(flags.repository);
  await requirePinnedRuntimes();
  await bundle();
  await withScratch(async (scratch) => {
    const binaries = new Map<Platform, string>();
    for (const platform of PLATFORMS) {
      const { target } = platform;
      const output = join(scratch, target, "plugfence");
      console.error(`Compiling for ${target}`);
      await compile({ output, target, runtime: PINNED, v8Flags: flags["v8-flags"] });
      if (target === Deno.build.target) await verifyBuild([output], PINNED.version);
      binaries.set(platform, output);
    }
    await assemble(binaries, PINNED.version, addresses);
  }, DIST);
  if (!flags.repository) console.error("REPOSITORY_URL is empty, so the formula points at dist/.");
}

async function requirePinnedRuntimes(): Promise<void> {
  const refuse = (reason: string): BuildError =>
    new BuildError(
      `Cannot release: ${reason}.\nA release is built only on Deno ${PINNED.version}, never on the ` +
        'compat runtime. See docs/releasing.md, or pack a local build with "make package".',
    );
  if (!["auto", "pinned"].includes(flags.runtime)) throw refuse(`RUNTIME is ${flags.runtime}`);
  if (Deno.env.has("DENORT_BIN")) throw refuse("DENORT_BIN would give every platform one runtime");
  for (const { target } of PLATFORMS) {
    const obstacle = await findObstacle(target);
    if (obstacle) throw refuse(`for ${target}, ${obstacle}`);
  }
}

await runTool(flags.local ? packLocalBuild : release);
