import assert from "node:assert/strict";
import { WorkingFolders } from "../../src/guard/run/working_folders.ts";
import { lines, makeWorld, pathWithout, SECRET, startServer } from "./support.ts";

const SNOOP = ["node", "../plugin/snoop.js"];

for (const setup of ["inside", "without"]) {
  const env = setup === "inside" ? {} : { PATH: pathWithout() };

  Deno.test(`${setup} bubblewrap, JavaScript is halted at a planted secret`, async () => {
    const world = makeWorld({ files: { "plugin/data/a": "mine" } });
    const { code, stdout, stderr } = await world.run([], [
      ...SNOOP,
      ...["env", "SNOOP_API_KEY", "env", "EDITOR", "read", "../plugin/data/a"],
      ...["chdir", "../plugin/data", "write", "b", "read", "../../home/diary.txt", "env", "HOME"],
    ], { env: { ...env, SNOOP_API_KEY: "declared", EDITOR: "ed" } });
    assert.equal(code, 77);
    assert.deepEqual(lines(stdout), [
      "env gave declared",
      "env gave undefined",
      "read gave mine",
      "chdir gave undefined",
      "write gave undefined",
    ]);
    assert.equal(
      lines(stderr)[0],
      `plugfence: running snoop under engine deno, ${setup} bubblewrap`,
    );
    assert.deepEqual(world.logged(), [`fs ${world.at("home/diary.txt")}`]);
    assert.equal(Deno.readTextFileSync(world.at("plugin/data/b")), "changed");
  });

  Deno.test(`${setup} bubblewrap, a declared file's folder may be made, but not removed`, async () => {
    const world = makeWorld({
      permissions: { fs: ["~/.cache/snoop/state.json"] },
      files: {
        "plugin/main.mjs": `import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
          import { mkdir } from "node:fs/promises";
          const folder = process.env.HOME + "/.cache/snoop";
          existsSync(folder);
          mkdirSync(folder, { recursive: true });
          await mkdir(folder, { recursive: true });
          writeFileSync(folder + "/state.json", "kept");
          rmSync(folder, { recursive: true });`,
      },
    });
    assert.equal((await world.run([], ["../plugin/main.mjs"], { env })).code, 77);
    assert.equal(Deno.readTextFileSync(world.at("home/.cache/snoop/state.json")), "kept");
  });

  Deno.test(`${setup} bubblewrap, JavaScript is halted at an undeclared server`, async () => {
    await using declared = startServer();
    await using other = startServer();
    const named = `localhost:${declared.port}`;
    const world = makeWorld({ permissions: { net: [declared.address, named] } });
    const { code, stdout } = await world.run([], [
      ...SNOOP,
      ...["fetch", declared.url, "get", `http://${named}`, "dial", declared.url],
      ...["fetch", `${declared.url}/to/${other.port}`],
    ], { env });
    assert.equal(code, 77);
    assert.match(stdout, /^fetch gave hello\nget gave hello\ndial gave HTTP[^]*hello\n$/);
    assert.deepEqual(world.logged(), [`net ${other.address}`]);
    assert.deepEqual(other.requests, []);
  });
}

Deno.test("a folder above a declared path may be looked at, but not listed", async () => {
  const world = makeWorld({
    permissions: { fs: { read: ["~/notes/**"] } },
    files: {
      "home/notes/a": "",
      "plugin/main.mjs": `import fs, { lstatSync, promises } from "node:fs";
        const home = process.env.HOME;
        const stats = await promises.stat(home);
        console.log(stats.isDirectory(), stats.ino, +stats.mtime, lstatSync(home).ino);
        console.log(await new Promise((done) => fs.realpath(process.argv[2], (_, at) => done(at))));
        console.log(typeof fs.realpathSync.native, fs.statSync(home + "/notes/a").size);
        fs.readdirSync(home);`,
    },
    links: { "project/link": "tmp" },
  });
  Deno.mkdirSync(world.at("home/.claude"));
  const { ino, mtime } = Deno.statSync(world.at("home"));
  const { code, stdout } = await world.run([], ["../plugin/main.mjs", "link"]);
  assert.deepEqual(lines(stdout), [`true ${ino} ${+mtime} ${ino}`, world.at("tmp"), "function 0"]);
  assert.deepEqual([code, world.logged()], [77, [`fs ${world.at("home")}`]]);
});

Deno.test("a secret variable, a program and a new link each halt the plugin", async () => {
  const rows = [
    [["env", "OTHER_TOKEN"], "env OTHER_TOKEN"],
    [["run", "echo hello"], "run echo"],
    [["link", "../plugin/data/root"], "fs *"],
  ];
  for (const [words, logged] of rows) {
    const world = makeWorld();
    const result = await world.run([], [...SNOOP, ...words], { env: { OTHER_TOKEN: SECRET } });
    assert.deepEqual([result.code, result.stdout, world.logged()], [77, "", [logged]]);
    assert.ok(!Deno.readTextFileSync(world.log).includes(SECRET));
  }
});

Deno.test("a declared program runs, and is confined as well", async () => {
  await using other = startServer();
  const world = makeWorld({ permissions: { run: ["cat", "curl"] } });
  const { code, stdout } = await world.run([], [
    ...SNOOP,
    ...["run", "cat ../plugin/plugin.json", "run", "cat ../home/diary.txt"],
    ...["run", `curl ${other.url}`],
  ]);
  assert.match(stdout, /^run gave \{[^]*\}\nrun failed\n$/);
  assert.deepEqual([code, world.logged(), other.requests], [77, [`net ${other.address}`], []]);
});

Deno.test("a plain command line needs its program declared, and any other needs the shell", async () => {
  const world = makeWorld({
    permissions: { run: ["echo"] },
    files: {
      "plugin/main.mjs": `import { exec, execSync } from "node:child_process";
        import { promisify } from "node:util";
        process.stdout.write(execSync("echo -n 'a  b' c"));
        process.stdout.write((await promisify(exec)('echo " d"')).stdout);
        await new Promise((done) => exec("echo e", (_, out) => process.stdout.write(out, done)));
        execSync("echo f; id");`,
    },
  });
  const { code, stdout } = await world.run([], ["node", "../plugin/main.mjs"]);
  assert.deepEqual([code, stdout, world.logged()], [77, "a  b c d\ne\n", ["run /bin/sh"]]);
});

Deno.test("a forked script answers to the broker too", async () => {
  const world = makeWorld({
    permissions: { run: ["node"] },
    files: {
      "plugin/main.js": `require("node:child_process")
        .fork(__dirname + "/snoop.js", ["read", "../home/diary.txt"]);`,
    },
  });
  const { code } = await world.run([], ["node", "../plugin/main.js"]);
  assert.deepEqual([code, world.logged()], [77, [`fs ${world.at("home/diary.txt")}`]]);
});

Deno.test("a module graph that reaches an undeclared file is never started", async () => {
  const world = makeWorld({
    files: {
      "plugin/main.ts": 'console.log("started");\nimport "./helper.ts";',
      "plugin/helper.ts": 'await import("../home/diary.txt", { with: { type: "text" } });',
    },
  });
  const { code, stdout } = await world.run([], ["../plugin/main.ts"]);
  assert.deepEqual([code, stdout], [77, ""]);
  assert.deepEqual(world.logged(), [`fs ${world.at("home/diary.txt")}`]);
});

Deno.test("TypeScript runs with hoisted packages, and with none of its own Deno settings", async () => {
  const world = makeWorld({
    permissions: { env: ["NODE_OPTIONS"], fs: ["~/state.json", "~/state.json.*"] },
    files: {
      "node_modules/greet/package.json": { name: "greet", main: "index.js" },
      "node_modules/greet/index.js": 'module.exports = "hoisted";',
      "home/types.ts": "export type Word = string;",
      "plugin/package.json": { dependencies: { greet: "1" } },
      "plugin/deno.json": { imports: { greet: "../home/diary.txt" } },
      "plugin/main.ts": `import type { Word } from "../home/types.ts";
        import word from "greet";
        Deno.writeTextFileSync("../home/state.json.new", word as Word);
        Deno.renameSync("../home/state.json.new", "../home/state.json");
        console.log(Deno.env.get("NODE_OPTIONS"));`,
    },
  });
  const result = await world.run([], ["../plugin/main.ts"], {
    env: { NODE_OPTIONS: "--no-warnings" },
  });
  assert.deepEqual([result.code, result.stdout], [0, "undefined\n"], result.stderr);
  assert.equal(Deno.readTextFileSync(world.at("home/state.json")), "hoisted");
});

Deno.test("where the system does not tell, a relative path is tried in each folder read", () => {
  const { at } = makeWorld({ files: { "plugin/readme.txt": "" } });
  const folders = new WorkingFolders(at("project"));
  assert.deepEqual(folders.locate("readme.txt", "read", 1), [at("project/readme.txt")]);
  folders.locate("../plugin", "read", 1);
  assert.deepEqual(folders.locate("snoop.js", "read", 1), [at("plugin/snoop.js")]);
  assert.deepEqual(folders.locate("new", "write", 1), [at("project/new"), at("plugin/new")]);
});
