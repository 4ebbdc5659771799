import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { resolveExecutable, resolveProgram, traceExecutable } from "../../src/exec/resolve.ts";
import { probeExecutable } from "../../src/exec/verify.ts";
import { makeFolder, plugfence } from "../support/cli.ts";
import { makePrograms } from "./support.ts";

const GOOD = makePrograms({ claude: "echo ready", other: "echo other" });

/** A folder whose `claude` is whatever `make` puts there. */
function folderWith(make) {
  const folder = makeFolder();
  make(join(folder, "claude"));
  return folder;
}

const linkTo = (target) => (path) => Deno.symlinkSync(target, path);
const UNUSABLE = [
  ["nothing", "missing", () => {}],
  ["a folder", "not-a-file", (path) => Deno.mkdirSync(path)],
  ["a plain file", "not-executable", (path) => Deno.writeTextFileSync(path, "")],
  ["a broken link", "broken-link", linkTo("nowhere")],
  ["a link to itself", "broken-link", linkTo("claude")],
  ["a link to a folder", "not-a-file", linkTo(GOOD)],
  ["a link to a plain file", "not-executable", linkTo(join(makeFolder({ a: "" }), "a"))],
  ["a link to env", "env-in-disguise", linkTo("/usr/bin/env")],
  ["a copy of env", "env-in-disguise", (path) => Deno.copyFileSync("/usr/bin/env", path)],
];

for (const [what, reason, make] of UNUSABLE) {
  Deno.test(`${what} is an error as an explicit path, and is skipped on PATH`, () => {
    const folder = folderWith(make);
    const path = join(folder, "claude");
    assert.throws(() => resolveExecutable("claude", { path, searchPath: GOOD }), { reason });
    assert.deepEqual(traceExecutable("claude", { searchPath: `${folder}:${GOOD}` }).candidates, [
      { path, rejected: reason },
      { path: join(GOOD, "claude"), rejected: undefined },
    ]);
  });
}

Deno.test("an empty or misnamed explicit path never falls back to PATH", () => {
  const resolve = (path) => () => resolveExecutable("claude", { path, searchPath: GOOD });
  assert.throws(resolve(""), { name: "ResolveError", reason: "empty-path" });
  assert.throws(resolve(join(GOOD, "other")), { reason: "wrong-name" });
});

Deno.test("the first usable entry wins, and a link is returned by its own path", () => {
  const linked = folderWith(linkTo(join(GOOD, "other")));
  const searchPath = `:${relative(Deno.cwd(), GOOD)}:${linked}:${GOOD}`;
  assert.equal(resolveExecutable("claude", { searchPath }), join(linked, "claude"));
});

Deno.test("env resolves under its own name", () => {
  assert.equal(resolveExecutable("env", { searchPath: "/usr/bin" }), "/usr/bin/env");
});

Deno.test("a word with a slash is a path for resolveProgram(), and no name at all", () => {
  assert.equal(resolveProgram("./claude", { cwd: GOOD }), join(GOOD, "claude"));
  assert.throws(() => resolveExecutable("../claude"), { reason: "bad-name" });
});

Deno.test("a failed probe reaches the caller, and no other runtime is tried", async () => {
  const broken = makePrograms({ ollama: "echo 'model not pulled' >&2; exit 3" });
  const spare = makePrograms({ ollama: 'touch "$0.ran"; echo ok' });
  await assert.rejects(probeExecutable("ollama", [], { searchPath: `${broken}:${spare}` }), (e) => {
    assert.equal(e.name, "ProbeError");
    assert.deepEqual([e.probe.code, e.probe.reason], [3, "model not pulled"]);
    return true;
  });
  assert(!existsSync(join(spare, "ollama.ran")));
});

Deno.test("resolve finds nothing on a PATH with /usr/bin but no such program", async () => {
  const folder = makeFolder();
  const env = { PATH: `${folder}:/usr/bin` };
  const name = existsSync("/usr/bin/claude") ? "claude-absent" : "claude";
  const quiet = await plugfence(["resolve", name, "--format", "json"], { env });
  assert.equal(quiet.code, 1);
  assert.equal(JSON.parse(quiet.stdout).error.reason, "not-found");
  assert(!(quiet.stdout + quiet.stderr).includes(folder));
  const explained = await plugfence(["resolve", name, "--explain"], { env });
  assert.deepEqual([explained.code, explained.stdout], [1, ""]);
  assert(explained.stderr.includes(`"${folder}/${name}": it does not exist`));
});

Deno.test("resolve prints the path only once the probe is live", async () => {
  const env = { PATH: makePrograms({ tool: '[ "$2" = "a b" ] && echo ready; exit 0' }) };
  const resolve = async (...args) => {
    const { code, stdout } = await plugfence(["resolve", "tool", ...args], { env });
    return [code, stdout];
  };
  assert.deepEqual(await resolve("--probe", "--show 'a b'"), [0, `${env.PATH}/tool\n`]);
  assert.deepEqual(await resolve("--probe", "--show"), [2, ""]);
  assert.deepEqual(await resolve("--path", ""), [1, ""]);
});
