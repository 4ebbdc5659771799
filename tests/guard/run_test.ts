import assert from "node:assert/strict";
import { join } from "node:path";
import { readCommand } from "../../src/guard/run/command_line.ts";
import { ENFORCEMENT, probeEngines, SETUPS } from "../../src/guard/support.ts";
import { plugfence, plugfenceScript, REPOSITORY, spawnPlugfence } from "../support/cli.ts";
import { makeWorld, pathWithout, SECRET } from "./support.ts";

const ECHOES = {
  "plugin/echo.js": `console.error(process.argv.slice(2).join());
    process.stdout.write(require("node:fs").readFileSync("/dev/stdin"));
    process.exitCode = 3;`,
  "plugin/echo.sh": 'echo "$1,$2" >&2; cat; exit 3',
  "plugin/wait.js": `process.on("SIGINT", () => process.exit(5));
    setInterval(() => {}, 1000);
    console.log("ready");`,
  "plugin/wait.sh": 'trap "exit 5" INT; echo ready; sleep 60 & wait',
};

for (const [program, extension] of [["node", "js"], ["sh", "sh"]]) {
  Deno.test(`streams, arguments and the exit code of ${program} pass through`, async () => {
    const input = Uint8Array.from({ length: 300_000 }, (_, index) => index % 251);
    const command = [program, `../plugin/echo.${extension}`, "--log", "a b"];
    const { code, bytes, stderr } = await makeWorld({ files: ECHOES }).run([], command, { input });
    assert.deepEqual([code, bytes], [3, input]);
    assert.match(stderr, /^--log,a b$/m);
  });

  Deno.test(`a signal reaches the handler in ${program}`, async () => {
    const words = ["run", "../plugin", "--", program, `../plugin/wait.${extension}`];
    const child = spawnPlugfence(words, makeWorld({ files: ECHOES }).options());
    const reader = child.stdout.getReader();
    await reader.read();
    reader.releaseLock();
    child.kill("SIGINT");
    assert.equal((await child.output()).code, 5);
  });
}

Deno.test("a plugin that a signal ends gives 128 plus its number", async () => {
  assert.equal((await makeWorld().run([], ["sh", "-c", "kill -TERM $$; sleep 9"])).code, 143);
});

Deno.test("nothing runs without a sound manifest, policy and sandbox", async () => {
  const broken = pathWithout("#!/bin/sh\necho 'No permissions to create a namespace' >&2; exit 1");
  const node = ["node", "../plugin/snoop.js", "env", "HOME"];
  const rows = [
    [{ files: { "plugin/plugin.json": { name: "x" } } }, 77, /plugfence manifest .* --write/],
    [{ files: { "plugin/plugin.json": '{"permissions":' } }, 77, /Correct it/],
    [{ flags: ["--manifest", "absent.json"] }, 77, /absent\.json/],
    [{ flags: ["--policy", "absent.json"] }, 64, /absent\.json/],
    [{ flags: ["--policy", "../tmp/.keep"] }, 64, /empty/],
    [{ flags: ["--deno", "absent/deno"], command: node }, 64, /does not exist/],
    [{ PATH: pathWithout() }, 77, /apt install bubblewrap/],
    [{ PATH: broken }, 77, /No permissions to create a namespace.*user namespaces/],
    [{ PATH: broken, permissions: { run: ["git"] }, command: node }, 77, /may run \(git\)/],
  ];
  for (const [setting, expected, message] of rows) {
    const { flags = [], command = ["sh", "-c", "echo ran"], PATH } = setting;
    const result = await makeWorld(setting).run(flags, command, { env: PATH && { PATH } });
    assert.deepEqual([result.code, result.stdout], [expected, ""], result.stderr);
    assert.match(result.stderr, message);
  }
  assert.equal((await plugfence(["run", "."])).code, 64);
});

Deno.test("the operator's manifest, policy, grants and log are used", async () => {
  const world = makeWorld({
    files: {
      "project/mine.json": { permissions: { env: ["A_TOKEN", "B_TOKEN"] } },
      "project/policy.json": { permissions: { env: ["A_TOKEN"], fs: ["$INPUT"] } },
    },
  });
  const { code, stdout, stderr } = await world.run(
    ["--manifest", "mine.json", "--policy", "policy.json", "--grant", "fs=../home", "--log", "log"],
    ["node", "../plugin/snoop.js", "env", "A_TOKEN", "read", "../home/diary.txt", "env", "B_TOKEN"],
    { env: { A_TOKEN: "a", B_TOKEN: "b" } },
  );
  assert.deepEqual([code, stdout], [77, `env gave a\nread gave ${SECRET}\n`]);
  assert.match(stderr, /the policy withholds all or part of: env B_TOKEN/);
  assert.equal(JSON.parse(Deno.readTextFileSync(world.at("project/log"))).resource, "B_TOKEN");
  assert.deepEqual(world.events(), []);
});

Deno.test("the command picks the engine", () => {
  const { at } = makeWorld({
    files: { "plugin/a.ts": "", "plugin/package.json": { main: "snoop" } },
  });
  Deno.writeTextFileSync(at("node"), "", { mode: 0o755 });
  const script = at("plugin/snoop.js");
  const rows = [
    [["node", script], undefined, "deno", script],
    [["/absent/node", "--no-warnings", at("plugin")], undefined, "deno", script],
    [[at("plugin/a.ts")], undefined, "deno", at("plugin/a.ts")],
    [["/bin/sh", script], undefined, "os", "/bin/sh"],
    [[at("node"), "-e", "1"], undefined, "os", at("node")],
    [[at("node"), script], "os", "os", at("node")],
  ];
  for (const [words, chosen, ...expected] of rows) {
    const { engine, path } = readCommand(words, chosen);
    assert.deepEqual([engine, path], expected);
  }
  assert.throws(() => readCommand(["sh"], "deno"), /only JavaScript/);
  assert.throws(() => readCommand(["node", "-r", "x", script]), /Node's -r\. Use --engine os/);
  assert.throws(() => readCommand(["node", at("absent.js")]), /no such file/);
});

Deno.test("probeEngines() finds both engines on a machine that can run these tests", async () => {
  assert.deepEqual((await probeEngines()).map(({ setup }) => setup), ["deno+os", "os"]);
});

Deno.test("the manual shows the table that doctor prints", () => {
  const manual = Deno.readTextFileSync(join(REPOSITORY, "docs/run.md")).replace(/ +/g, " ");
  for (const { access, outcomes } of ENFORCEMENT) {
    const row = `| ${access} | ${SETUPS.map(({ id }) => outcomes[id]).join(" | ")} |`;
    assert.ok(manual.includes(row), row);
  }
});

Deno.test("a named pipe in place of package.json is passed over", () => {
  const world = makeWorld({ files: { "plugin/app/index.js": "" } });
  new Deno.Command("mkfifo", { args: [world.at("plugin/app/package.json")] }).outputSync();
  assert.equal(readCommand(["node", world.at("plugin/app")]).path, world.at("plugin/app/index.js"));
});

Deno.test("a folder whose name is not UTF-8 is refused, as its secrets cannot be covered", async () => {
  const world = makeWorld({
    permissions: { fs: { read: ["$PROJECT/**"] } },
    files: { "project/é\uFFFD/.env": SECRET },
  });
  const { stdout, stderr } = await plugfenceScript(
    `show() { plugfence run ../plugin -- sh -c 'cat */.env'; echo "exit $?"; }
    show; mv é* $'caf\\xe9'; show; rm -r caf*`,
    world.at("project"),
  );
  assert.equal(stdout, "exit 1\nexit 77\n");
  assert.match(stderr, /caf\uFFFD is not UTF-8/);
});

Deno.test("a current folder or an argument that is not UTF-8 is named as the cause", async () => {
  const { stdout, stderr } = await plugfenceScript(
    `bad=$'caf\\xe9'; mkdir $bad; (cd $bad; plugfence run ../../plugin -- true; echo "exit $?")
    # The compat runtime dies of such an argument, so this gives what the other makes of it.
    rmdir $bad; bad='caf\uFFFD'
    plugfence run ../plugin -- true $bad; plugfence verify-entrypoint a -- true $bad`,
    makeWorld().at("project"),
  );
  assert.match(stdout, /^exit 64$/m);
  assert.match(stderr, /Cannot use the current folder/);
  assert.equal(stderr.match(/warning: the command holds U\+FFFD/g).length, 2);
});
