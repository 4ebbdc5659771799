import assert from "node:assert/strict";
import { join } from "node:path";
import { readMetafile } from "../../tools/build/bundle.ts";
import { BUNDLE_COMMAND, compile } from "../../tools/build/compile.ts";
import { PINNED } from "../../tools/build/runtime.ts";
import { verifyBuild } from "../../tools/build/verify.ts";
import { makeFolder, REPOSITORY } from "../support/cli.ts";
import { closedNetwork, DIST, run, succeed } from "./support.ts";

Deno.test("a Markdown skill is scanned without the JavaScript and Python parsers", async () => {
  const parsers = Object.entries(readMetafile().outputs)
    .filter(([, { inputs }]) => Object.keys(inputs).some((file) => /@ts-morph|@lezer/.test(file)))
    .map(([chunk]) => chunk.replace(/^dist\//, ""));
  assert(parsers.length >= 2);
  const copy = makeFolder();
  await succeed(["cp", "-R", join(DIST, "bundle"), copy]);
  for (const chunk of parsers) Deno.writeTextFileSync(join(copy, chunk), "Deno.exit(99);");
  const scan = (files) =>
    run([...BUNDLE_COMMAND.slice(0, -1), join(copy, "bundle/main.js"), "scan", makeFolder(files)]);

  const skill = { "SKILL.md": "---\nname: notes\ndescription: Notes\n---\n```sh\ngit log\n```\n" };
  assert.equal((await scan(skill)).code, 0);
  assert.equal((await scan({ ...skill, "a.js": "1" })).code, 99);
  assert.equal((await scan({ ...skill, "a.py": "1" })).code, 99);
});

Deno.test("the pinned compiler takes the command, and plain Deno is not taken for a build", async () => {
  const output = join(makeFolder(), "plugfence");
  await compile({ output, runtime: { ...PINNED, denort: Deno.execPath() }, v8Flags: "--no-opt" });
  await assert.rejects(verifyBuild([output], PINNED.version), /calls itself "deno /);
});

Deno.test("without the pinned runtime, the build says why and takes the compat one", async () => {
  using network = closedNetwork();
  const script = `import { chooseRuntime } from "./tools/build/runtime.ts";
    console.log((await chooseRuntime("auto")).version);`;
  const words = [Deno.execPath(), "eval", script];
  const { stdout, stderr } = await run(words, { cwd: REPOSITORY, env: network.env });
  assert.equal(stdout, "1.41.0\n");
  assert.match(stderr, /cannot be downloaded[^]*compat build[^]*lacks security fixes/);
});
