import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, REPOSITORY } from "../support/cli.ts";
import { DEMO, run, succeed } from "../packaging/support.ts";

const DENO_RUN = [Deno.execPath(), "run", "--no-prompt", "--config", join(REPOSITORY, "deno.json")];

/** The `ts` blocks of a page or of a file's comments. */
function examplesIn(path) {
  const text = Deno.readTextFileSync(join(REPOSITORY, path)).replace(/^ \* ?/gm, "");
  return [...text.matchAll(/^```ts\n([^]*?)^```$/gm)].map(([, code]) => code);
}

Deno.test("the documented examples print what their comments say", async () => {
  const examples = ["src/mod.ts", "docs/library.md"].flatMap(examplesIn);
  const cwd = makeFolder({
    ...Object.fromEntries(examples.map((code, index) => [`${index}.ts`, code])),
    "all.ts": examples.map((_, index) => `await import("./${index}.ts");`).join("\n"),
  });
  cpSync(DEMO, join(cwd, "plugins"), { recursive: true });
  const expected = examples.join("").match(/(?<=console\.log\(.*; \/\/ ).*/g);
  assert(expected.length > examples.length);
  const printed = await succeed([...DENO_RUN, "--allow-all", "all.ts"], {
    cwd,
    env: { NO_COLOR: "1" },
  });
  assert.deepEqual(printed.trimEnd().split("\n"), expected);
});

Deno.test("importing the library needs no permission, and does nothing", async () => {
  const cwd = makeFolder({ "main.ts": 'import "@plugfence/plugfence";' });
  assert.deepEqual(await run([...DENO_RUN, "main.ts"], { cwd }), {
    code: 0,
    stdout: "",
    stderr: "",
  });
});

Deno.test("importing and scanning leave permissions, globals and the environment alone", async () => {
  const main = `
    import process from "node:process";
    const { env } = process;
    const observe = () => JSON.stringify([
      ["read", "write", "net", "run", "env", "sys", "ffi"]
        .map((name) => Deno.permissions.querySync({ name }).state),
      // Deno adds that one name by itself, when it first loads CommonJS.
      Object.keys(globalThis).filter((name) => name !== "nodeBootstrap"),
      Object.entries(Deno.env.toObject()).sort(), Deno.cwd(), process.env === env,
    ]);
    console.log(observe());
    await (await import("@plugfence/plugfence")).scanPlugin(Deno.args[0]);
    console.log(observe());`;
  const words = [...DENO_RUN, "--allow-all", "main.ts", join(DEMO, "thief")];
  const [before, after] = (await succeed(words, { cwd: makeFolder({ "main.ts": main }) })).split(
    "\n",
  );
  assert.equal(after, before);
});
