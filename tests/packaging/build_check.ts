import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { readMetafile } from "../../tools/build/bundle.ts";
import { BUNDLE_COMMAND, compile } from "../../tools/build/compile.ts";
import { PINNED } from "../../tools/build/runtime.ts";
import { verifyBuild } from "../../tools/build/verify.ts";
import { makeFolder, PLUGFENCE, REPOSITORY } from "../support/cli.ts";
import { closedNetwork, DIST, run, succeed } from "./support.ts";

Deno.test("a Markdown skill is scanned without the JavaScript and Python parsers", async () => {
  const parsers = Object.entries(readMetafile().outputs)
    .filter(([, { inputs }]) => Object.keys(inputs).some((file) => /@ts-morph|@lezer/.test(file)))
    .map(([chunk]) => chunk.replace(/^dist\//, ""));
  assert(parsers.length >= 2);
  const copy = makeFolder();
  await succeed(["cp", "-R", join(DIST, "bundle"), copy]);
  for (const chunk of parsers) Deno.writeTextFileSync(join(copy, chunk), "");
  const scan = (files) =>
    run([...BUNDLE_COMMAND.slice(0, -1), join(copy, "bundle/main.js"), "scan", makeFolder(files)]);

  const skill = { "SKILL.md": "---\nname: notes\ndescription: Notes\n---\n```sh\ngit log\n```\n" };
  assert.equal((await scan(skill)).code, 0);
  assert.equal((await scan({ ...skill, "a.js": "1" })).code, 2);
  assert.equal((await scan({ ...skill, "a.py": "1" })).code, 2);
});

Deno.test("both builds give the report that the source gives, on every rule's fixtures", async () => {
  // In a copy, their imports do not lead into our own node_modules.
  const rules = makeFolder();
  await succeed(["cp", "-R", `${REPOSITORY}/fixtures/rules/.`, rules]);
  const cases = readdirSync(rules).flatMap((rule) =>
    readdirSync(join(rules, rule)).map((name) => join(rule, name))
  );
  // Each parser of settings is a chunk that is loaded late.
  const settings = makeFolder({
    ".codex/config.toml": '[mcp_servers.a]\ncommand = "npx"\nargs = ["b"]\n',
    "openclaw.json5": "{ a: 1 }",
    "config.yaml": "a: 1\n",
  });
  const archives = makeFolder();
  await succeed(["tar", "-czf", join(archives, "a.tgz"), "-C", settings, "."]);
  Deno.writeFileSync(join(archives, "a.zip"), zipSync({ "SKILL.md": strToU8("# Notes") }));

  const words = ["scan", "--format", "jsonl", "--timeout", "600", ...cases, settings, archives];
  const [source, ...builds] = await Promise.all(
    [PLUGFENCE, BUNDLE_COMMAND, [join(DIST, "plugfence")]].map(async (command) =>
      (await run([...command, ...words], { cwd: rules })).stdout.split("\n")
    ),
  );
  assert(source.length > cases.length);
  for (const lines of builds) source.forEach((line, index) => assert.equal(lines[index], line));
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
