import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, PLUGFENCE, REPOSITORY, testEnvironment } from "../support/cli.ts";

export const DIST = join(REPOSITORY, "dist");
export const DEMO = join(REPOSITORY, "fixtures", "demo");

/** Runs any program to its end, in a test's environment. */
export async function run([program, ...args], { cwd = makeFolder(), env = {} } = {}) {
  const options = { args, cwd, clearEnv: true, env: testEnvironment(env), stdin: "null" };
  const output = await new Deno.Command(program, options).output();
  const [stdout, stderr] = [output.stdout, output.stderr].map((bytes) =>
    new TextDecoder().decode(bytes)
  );
  return { code: output.code, stdout, stderr };
}

/** Runs a program that must succeed, and gives its output. */
export async function succeed(words, options) {
  const { code, stdout, stderr } = await run(words, options);
  assert.equal(code, 0, `${words.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

/** Runs one of the scripts in tools/. */
export function runTool(name, args, env) {
  const script = join(REPOSITORY, "tools", name);
  return run([Deno.execPath(), "run", "--allow-all", script, ...args], { env });
}

/** A PATH on which `plugfence` is the one under test. */
export function pathWithPlugfence() {
  const folder = makeFolder();
  const script = `#!/bin/sh\nexec ${PLUGFENCE.map((word) => `'${word}'`).join(" ")} "$@"\n`;
  Deno.writeTextFileSync(join(folder, "plugfence"), script, { mode: 0o755 });
  return `${folder}:${Deno.env.get("PATH")}`;
}

/** A proxy that refuses everything, so that no download leaves the machine. */
export function closedNetwork() {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  (async () => {
    for await (const connection of listener) connection.close();
  })();
  return {
    env: { HTTPS_PROXY: `http://127.0.0.1:${listener.addr.port}`, DENO_DIR: makeFolder() },
    [Symbol.dispose]: () => listener.close(),
  };
}

/** The archive that `make package` wrote. */
export function packedArchive() {
  const archives = readdirSync(DIST).filter((name) => name.endsWith(".tar.gz"));
  assert.equal(archives.length, 1, 'Run "make package" first.');
  return join(DIST, archives[0]);
}

/** Unpacks that archive, and gives the folder with its files. */
export async function unpackArchive() {
  const cwd = makeFolder();
  await succeed(["tar", "-xzf", packedArchive(), "--strip-components", "1"], { cwd });
  return cwd;
}
