// Makes dist/bundle/ and, from it, dist/plugfence. Each is run before it counts as built.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundle } from "./build/bundle.ts";
import { BUNDLE_COMMAND, compile } from "./build/compile.ts";
import { DIST, runTool, withScratch } from "./build/project.ts";
import { chooseRuntime, PINNED } from "./build/runtime.ts";
import { verifyBuild } from "./build/verify.ts";

async function buildBundle(): Promise<void> {
  await bundle();
  console.log(`Built dist/bundle/main.js: ${await verifyBuild(BUNDLE_COMMAND, PINNED.version)}`);
}

async function buildBinary(wanted: string, v8Flags?: string): Promise<void> {
  const runtime = await chooseRuntime(wanted);
  await bundle();
  await withScratch(async (scratch) => {
    const output = join(scratch, "plugfence");
    await compile({ output, runtime, v8Flags });
    const version = await verifyBuild([output], runtime.version);
    // Deno 1.41 lets everyone write to its output.
    Deno.chmodSync(output, 0o755);
    Deno.renameSync(output, join(DIST, "plugfence"));
    console.log(`Built dist/plugfence: ${version}`);
  }, DIST);
}

const { values } = parseArgs({
  args: Deno.args,
  options: {
    "bundle-only": { type: "boolean" },
    "runtime": { type: "string", default: "auto" },
    "v8-flags": { type: "string" },
  },
});
await runTool(() =>
  values["bundle-only"] ? buildBundle() : buildBinary(values.runtime, values["v8-flags"])
);
