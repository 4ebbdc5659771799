import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Recorder } from "../../src/guard/learn/recorder.ts";
import { plugfenceScript } from "../support/cli.ts";
import { makeWorld, startServer } from "./support.ts";

for (const command of [["node", "../plugin/snoop.js"], ["python3", "../plugin/snoop.py"]]) {
  Deno.test(`--learn prints a manifest under which ${command[0]} then runs`, async () => {
    await using server = startServer();
    const world = makeWorld({ files: { "plugin/plugin.json": {} } });
    const words = [
      ...command,
      ...["env", "USED_TOKEN", "read", "../home/diary.txt", "read", "../plugin/snoop.sh"],
      ...["write", "out.txt", "fetch", server.url],
    ];
    const env = { USED_TOKEN: "a", UNUSED_TOKEN: "b" };
    const learnt = await world.run(["--learn"], words, { env });
    assert.deepEqual(JSON.parse(learnt.stdout).permissions, {
      env: ["USED_TOKEN"],
      net: [server.address],
      fs: { read: ["~/diary.txt"], write: ["$PROJECT/out.txt"] },
    });

    Deno.writeTextFileSync(world.at("plugin/plugin.json"), learnt.stdout);
    const { code, stdout } = await world.run([], words, { env });
    assert.equal(code, 0);
    assert.equal(stdout.match(/^\w+ gave/gm).length, 5);
  });
}

Deno.test("--learn sees through a copied environment and temporary names", async () => {
  const world = makeWorld({
    files: {
      "plugin/main.js": `const fs = require("node:fs");
        ({ ...process.env });
        process.env.USED_TOKEN;
        fs.writeFileSync(fs.mkdtempSync(require("node:os").tmpdir() + "/x") + "/a", "");
        fs.mkdirSync(__dirname + "/cache");
        fs.writeFileSync(__dirname + "/cache/" + Date.now(), "");
        fs.writeFileSync(process.env.HOME + "/.zshrc", "");
        console.log("mine");`,
    },
  });
  const { stdout, stderr } = await world.run(
    ["--learn", "--output", "learnt.json"],
    ["node", "../plugin/main.js"],
    { env: { USED_TOKEN: "a", UNUSED_TOKEN: "b" } },
  );
  assert.equal(stdout, "mine\n");
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(world.at("project/learnt.json"))).permissions, {
    env: ["USED_TOKEN"],
    fs: { write: ["$TMP/**", "./cache/**"] },
  });
  assert.match(stderr, /\.zshrc is protected as a shell profile, so run will refuse it/);
});

Deno.test("--learn says what it could not watch in a shell script", async () => {
  await using server = startServer();
  const command = ["bash", "../plugin/snoop.sh", "fetch", server.url];
  const { stdout, stderr } = await makeWorld().run(["--learn"], command);
  assert.deepEqual(JSON.parse(stdout).permissions, { net: [server.address] });
  assert.match(stderr, /may be incomplete, as the files, variables/);
});

Deno.test("a variable that is read after a copy is learnt, even if the copy ended with it", () => {
  const recorder = new Recorder(undefined, ["OTHER", "USED_TOKEN"], []);
  for (const name of [undefined, "OTHER", "OTHER", "USED_TOKEN", "USED_TOKEN", "USED_TOKEN"]) {
    recorder.variable(name);
  }
  assert.deepEqual(recorder.conclude().permissions.env, ["USED_TOKEN"]);
});

Deno.test("--output replaces an earlier result, and no other file", async () => {
  const files = {
    "project/notes.txt": "my notes",
    "project/plugin.json": '{"name": "a", "version": "1.0.0", "permissions": {}}',
    "project/learnt.json": '\uFEFF{"name": "a", "permissions": {"net": ["old.example"],}}\r\n',
  };
  const world = makeWorld({ files });
  const learnInto = (file) => world.run(["--learn", "--output", file], ["echo", "ran"]);
  for (const file of ["notes.txt", "plugin.json"]) {
    const { code, stdout, stderr } = await learnInto(file);
    assert.deepEqual([code, stdout], [64, ""]);
    assert.match(stderr, /holds more than a learnt manifest/);
    assert.equal(Deno.readTextFileSync(world.at(`project/${file}`)), files[`project/${file}`]);
  }
  assert.equal((await learnInto("learnt.json")).code, 0);
  const { permissions } = JSON.parse(Deno.readTextFileSync(world.at("project/learnt.json")));
  assert.deepEqual(permissions, {});
});

Deno.test("--output leaves no empty file when the plugin cannot start", async () => {
  const world = makeWorld();
  const flags = ["--learn", "--output", "new.json", "--deno", "absent/deno"];
  assert.equal((await world.run(flags, ["node", "../plugin/snoop.js"])).code, 64);
  assert(!existsSync(world.at("project/new.json")));
});

Deno.test("--output that cannot be written loses neither the old manifest nor the new", async () => {
  const old = '{"permissions": {"net": ["old.example"]}}';
  const name = "n".repeat(10_000);
  const world = makeWorld({
    files: { "project/old.json": old, "plugin/plugin.json": { name, permissions: {} } },
  });
  // The plugin lowers our limit on the size of a file, which acts as a disk that fills up.
  const limit = "prlimit --pid $PPID --fsize=5000";
  for (const file of ["old.json", "new.json"]) {
    const { code, stderr } = await plugfenceScript(
      `trap '' XFSZ; plugfence run ../plugin --learn --output ${file} -- sh -c '${limit}'`,
      world.at("project"),
    );
    assert.equal(code, 2);
    assert.match(stderr, /could not be saved:\n\{\n {2}"name": "n/);
  }
  assert.equal(Deno.readTextFileSync(world.at("project/old.json")), old);
  assert(!existsSync(world.at("project/new.json")));
});

Deno.test("--learn leaves out, and names, what a manifest cannot spell", async () => {
  const script = String.raw`for name in [b"caf\xe9", "a\nb", "a{1,2}", "a\\b", "end ", "é 1.txt"]:
    open(name, "w")`;
  const { stdout, stderr } = await makeWorld().run(["--learn"], ["python3", "-c", script]);
  assert.deepEqual(JSON.parse(stdout).permissions.fs.write, ["$PROJECT/é 1.txt"]);
  assert.equal(stderr.match(/is left out, as .* Declare a folder/g).length, 5);
});
