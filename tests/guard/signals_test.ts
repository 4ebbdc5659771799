import assert from "node:assert/strict";
import { makeLingerer, openOnceHeld } from "../exec/support.ts";
import { spawnPlugfence } from "../support/cli.ts";
import { makeWorld } from "./support.ts";

async function awaitOutput(stream) {
  const reader = stream.getReader();
  await reader.read();
  reader.releaseLock();
}

for (const flags of [[], ["--learn", "--output", "learnt.json"]]) {
  Deno.test(`Ctrl-C reaches the program that a script waits for: run ${flags}`, async () => {
    // A `sleep` that began after the word could miss the signal, and be waited for.
    const inner = "sh -c 'sleep 20 | { echo ready; cat; }; echo survived'; :";
    const words = ["run", "../plugin", ...flags, "--", "sh", "-c", inner];
    const child = spawnPlugfence(words, makeWorld().options());
    await awaitOutput(child.stdout);
    child.kill("SIGINT");
    const { code, stdout } = await child.output();
    assert.deepEqual([code, stdout.length], [130, 0]);
  });
}

Deno.test("a plugin that is learnt from does not get the terminal's Ctrl-C and ours too", async () => {
  const script = "import os; print(os.getpgrp() == os.getpgid(os.getppid()))";
  const { stdout } = await makeWorld()
    .run(["--learn", "--output", "learnt.json"], ["python3", "-c", script]);
  assert.equal(stdout, "False\n");
});

Deno.test("a signal during the set-up leaves no placeholders", async () => {
  // The warning about the bare folder comes while the sandbox is laid out.
  const world = makeWorld({ permissions: { fs: { write: ["$PROJECT/**"], read: ["~"] } } });
  const words = ["run", "../plugin", "--", "sleep", "20"];
  const child = spawnPlugfence(words, world.options());
  await awaitOutput(child.stderr);
  child.kill("SIGTERM");
  const { code, signal } = await child.output();
  assert.deepEqual([code, signal], [143, null]);
  assert.deepEqual([...Deno.readDirSync(world.at("project"))].map(({ name }) => name), [
    "readme.txt",
  ]);
});

Deno.test("--learn ends what the plugin leaves running", async () => {
  const { program, pipe } = makeLingerer();
  const child = spawnPlugfence(
    ["run", "../plugin", "--learn", "--", program],
    makeWorld().options(),
  );
  const held = await openOnceHeld(pipe, child.status);
  child.kill("SIGTERM");
  assert.equal((await child.output()).code, 143);
  assert.equal(await new Response(held.readable).text(), "");
});

Deno.test("--learn does not wait for a daemon that holds the output", async () => {
  const world = makeWorld();
  const daemon = "setsid sh -c 'echo $$ > pid; exec sleep 600' 2> /dev/null &";
  const script = `${daemon} until [ -s pid ]; do sleep 0.05; done; echo started`;
  const { code, stderr } = await world.run(["--learn"], ["sh", "-c", script]);
  Deno.kill(Number(Deno.readTextFileSync(world.at("project/pid"))));
  assert.equal(code, 0);
  assert.match(stderr, /^started$/m);
});
