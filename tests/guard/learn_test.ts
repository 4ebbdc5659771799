import assert from "node:assert/strict";
import { Recorder } from "../../src/guard/learn/recorder.ts";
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
