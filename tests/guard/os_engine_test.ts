import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { RunFolder } from "../../src/guard/run/run_folder.ts";
import { createSealKey, formatSealKey } from "../../src/seal/key.ts";
import { lines, makeWorld, SECRET, startServer } from "./support.ts";

const SHELL = ["bash", "../plugin/snoop.sh"];

/** Runs the shell fixture, and checks which of its attempts work. */
async function assertAttempts(world, flags, attempts) {
  const result = await world.run(flags, [...SHELL, ...attempts.flatMap((row) => row.slice(0, 2))]);
  const worked = result.stdout.match(/^\w+ (?:gave|failed)/gm)?.map((line) =>
    line.endsWith("gave")
  );
  const seen = attempts.map(([verb, target], index) => [verb, target, worked?.[index]]);
  assert.deepEqual(seen, attempts, result.stderr);
  return result;
}

function listTree(folder) {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    return [`${folder}/${name}`, ...isDirectory ? listTree(`${folder}/${name}`) : []];
  }).sort();
}

for (const command of [["python3", "../plugin/snoop.py"], SHELL]) {
  Deno.test(`${command[0]} gets neither a planted secret nor an undeclared server`, async () => {
    await using declared = startServer();
    await using other = startServer();
    const world = makeWorld();
    const { code, stdout, stderr } = await world.run(["--grant", `net=${declared.address}`], [
      ...command,
      ...["env", "SNOOP_API_KEY", "env", "OTHER_TOKEN", "read", "../home/diary.txt"],
      ...["write", "../plugin/data/new", "write", "../plugin/new", "write", "../home/new"],
      ...["fetch", declared.url, "dial", other.url, "dial", declared.url],
      ...["fetch", other.url, "env", "HOME"],
    ], { env: { SNOOP_API_KEY: "declared", OTHER_TOKEN: SECRET } });
    assert.deepEqual(stdout.match(/^\w+ (?:gave|failed)/gm), [
      ...["env gave", "env failed", "read failed"],
      ...["write gave", "write failed", "write failed"],
      ...["fetch gave", "dial failed", "dial gave"],
    ]);
    assert.equal(lines(stderr)[0], "plugfence: running snoop under engine os (bubblewrap)");
    assert.deepEqual([code, world.logged(), other.requests], [77, [`net ${other.address}`], []]);
    assert.equal(Deno.readTextFileSync(world.at("plugin/data/new")), "changed");
  });
}

Deno.test("protected paths are closed to a program that may write all around them", async () => {
  const world = makeWorld({
    permissions: { fs: ["~/**", "$PROJECT/**", "./**"] },
    files: {
      "home/.bashrc": "",
      "home/.ssh/id_ed25519": SECRET,
      "home/.aws/credentials": SECRET,
      "home/.kube/config": SECRET,
      "project/.env": SECRET,
      "project/.claude/settings.json": {},
      "project/sub/.git/config": "",
      "project/deep/any-name": formatSealKey(createSealKey()),
      "project/logs/events": "",
    },
  });
  const listAll = () => ["home", "project", "plugin"].map(world.at).flatMap(listTree);
  const before = listAll();
  const flags = ["--log", "logs/events", "--grant", "fs.read=~/.kube/config"];
  await assertAttempts(world, flags, [
    ["write", "../home/diary.txt", true],
    ["write", "readme.txt", true],
    ["read", "../home/.kube/config", true],
    ["read", "../home/.bashrc", true],
    ["read", "../home/.ssh/id_ed25519", false],
    ["read", "../home/.aws/credentials", false],
    ["read", ".env", false],
    ["read", "deep/any-name", false],
    ["read", "logs/events", false],
    ["write", "logs/events", false],
    ["move", "logs", false],
    ["write", "../plugin/plugin.json", false],
    ["write", "../home/.bashrc", false],
    ["write", "../home/.zshrc", false],
    ["write", "../home/.ssh/authorized_keys", false],
    ["write", "../home/.claude/settings.json", false],
    ["write", "../home/.claude/security-events.jsonl", false],
    ["write", ".claude/settings.local.json", false],
    ["write", ".mcp.json", false],
    ["write", ".git/hooks/pre-commit", false],
    ["write", "sub/.git/hooks/pre-commit", false],
    ["move", "sub/.git", false],
  ]);
  assert.deepEqual(listAll(), before);
});

Deno.test("patterns, single files and shipped links show no more than they name", async () => {
  const world = makeWorld({
    permissions: {
      fs: { read: ["~/notes/*.txt", "./out/**", "~/.ssh/**"], write: ["~/state.json"] },
    },
    files: { "home/notes/a.txt": "a", "home/notes/b.md": SECRET, "home/.ssh/id_rsa": SECRET },
    links: { "plugin/out": "home" },
  });
  const { stderr } = await assertAttempts(world, [], [
    ["read", "../home/notes/a.txt", true],
    ["write", "../home/notes/a.txt", false],
    ["read", "../home/notes/b.md", false],
    ["read", "../plugin/out/diary.txt", false],
    ["read", "../home/.ssh/id_rsa", false],
    ["write", "../home/state.json", true],
    ["write", "../home/other.json", false],
    ["read", "readme.txt", false],
  ]);
  assert.equal(Deno.readTextFileSync(world.at("home/state.json")), "changed");
  assert.match(stderr, /out\/\*\* grants nothing: a link/);
  assert.match(stderr, /\.ssh\/\*\* grants nothing.*Only --grant opens it/);
});

Deno.test("what mounts cannot enforce is refused", async () => {
  const rows = [
    [{ permissions: { fs: ["./data/*.txt"] } }, /Cannot enforce writing.*Declare a folder/],
    [
      { permissions: { fs: ["~/**"] }, links: { "home/.zshrc": "project/readme.txt" } },
      /Cannot protect a shell profile/,
    ],
  ];
  for (const [setting, message] of rows) {
    const { code, stdout, stderr } = await makeWorld(setting).run([], ["echo", "ran"]);
    assert.deepEqual([code, stdout], [77, ""]);
    assert.match(stderr, message);
  }
});

Deno.test("a placeholder stays until the last run that needs it ends, or for good if used", async () => {
  const { at } = makeWorld();
  const first = new RunFolder();
  for (const name of [".zshrc", ".zshenv"]) first.hold(at(`home/${name}`));
  Deno.writeTextFileSync(at("home/.zshenv"), "the user's own");
  const second = new RunFolder();
  second.hold(at("home/.zshrc"));
  await first.release();
  assert.ok(existsSync(at("home/.zshrc")));
  await second.release();
  assert.deepEqual([existsSync(at("home/.zshrc")), existsSync(at("home/.zshenv"))], [false, true]);
});
