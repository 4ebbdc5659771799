import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, REPOSITORY, testEnvironment } from "../support/cli.ts";

Deno.test("network, subprocess, write and FFI are gone by the time scan reads a plugin", async () => {
  await probe({ "plugin/package.json": { name: "app" }, "plugin/index.js": "1;" });
  // One this small is scanned without a worker.
  await probe({ "plugin/SKILL.md": "Write the note down." });
});

async function probe(files) {
  let requests = 0;
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => {
    return new Response(`${++requests}`);
  });
  const folder = makeFolder(files);
  const program = join(REPOSITORY, "tests/cli/probe_while_scanning.ts");
  const url = `http://127.0.0.1:${server.addr.port}/`;
  const { stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: [
      "run",
      "--allow-all",
      "--no-prompt",
      program,
      url,
      folder,
      "scan",
      "plugin",
      "-o",
      "r.json",
    ],
    cwd: folder,
    clearEnv: true,
    env: testEnvironment(),
  }).output();
  await server.shutdown();

  const decoder = new TextDecoder();
  assert(stdout.length > 0, decoder.decode(stderr));
  const { code, before, during } = JSON.parse(decoder.decode(stdout));
  // The same attempts work at the start, so only the scan can have taken them away.
  assert.deepEqual(before, { net: "worked", run: "worked", write: "worked", ffi: "Error" });
  const denied = "NotCapable";
  assert.deepEqual(during, { net: denied, run: denied, write: denied, ffi: denied });
  assert.equal(requests, 1);
  assert(!existsSync(join(folder, "ran")) && !existsSync(join(folder, "written")));
  assert.equal(code, 0);
  assert(JSON.parse(Deno.readTextFileSync(join(folder, "r.json"))).passed);
}
