import assert from "node:assert/strict";
import { parseGrant } from "../../src/guard/grants.ts";
import { PermissionViolationError } from "../../src/guard/violation.ts";
import { readPolicyFile } from "../../src/manifest/policy.ts";
import { createSealKey, formatSealKey } from "../../src/seal/key.ts";
import { makeWorld } from "./support.ts";

const WEATHER = {
  env: ["WEATHER_API_KEY"],
  net: ["api.weather.example:443", "*.cdn.example"],
  fs: { read: ["~/notes/*.txt"], write: ["./data/**", "~/out/**"] },
  hooks: ["pre-task"],
  run: ["git"],
};

function assertPaths(world, guard, rows) {
  for (const [mode, path, expected] of rows) {
    const value = `${world.at("")}/${path}`;
    assert.equal(guard.allows({ kind: "fs", mode, value }), expected, `${mode} ${path}`);
  }
}

Deno.test("the guard lets declared requests through and logs nothing", () => {
  const world = makeWorld({ permissions: WEATHER });
  const guard = world.guard();
  guard.readEnv("WEATHER_API_KEY");
  guard.readEnv("PATH");
  guard.checkNet("https://api.weather.example/today");
  guard.checkNet("eu.cdn.example:8080");
  guard.checkFs(world.at("plugin/data/new/file"), "write");
  guard.checkFs(world.at("plugin/snoop.js"), "read");
  guard.checkRun("/usr/bin/git");
  guard.checkHook("hook:pre-task-execute");
  assert.deepEqual(world.events(), []);
});

Deno.test("a violation of each kind is emitted and logged once, and halts the plugin", () => {
  const rows = [
    ["env OTHER_TOKEN", (guard) => guard.readEnv("OTHER_TOKEN")],
    ["net api.weather.example:80", (guard) => guard.checkNet("http://api.weather.example")],
    ["net cdn.example:443", (guard) => guard.checkNet("https://u:pw@cdn.example/?key=abc")],
    ["net an invalid address", (guard) => guard.checkNet("not a host")],
    ["fs /plugfence-absent", (guard) => guard.checkFs("/plugfence-absent", "read")],
    ["run curl", (guard) => guard.checkRun("curl")],
    ["hooks session-start", (guard) => guard.checkHook("session-start")],
  ];
  for (const [logged, violate] of rows) {
    const world = makeWorld({ permissions: WEATHER });
    const guard = world.guard();
    const emitted = [];
    guard.on("plugin:permission-violation", (event) => emitted.push(event));
    assert.throws(() => violate(guard), PermissionViolationError);
    assert.throws(() => guard.checkRun("git"), PermissionViolationError);
    assert.throws(() => violate(guard), PermissionViolationError);
    assert.deepEqual(world.logged(), [logged]);
    assert.deepEqual(emitted, world.events());
    assert.equal(emitted[0].pluginId, "snoop");
    assert.match(emitted[0].timestamp, /^\d{4}-.*Z$/);
  }
});

Deno.test("neither a log that cannot be written nor a failing listener lets a call through", () => {
  const world = makeWorld({ permissions: WEATHER });
  const guard = world.guard({ logFile: world.at("home/diary.txt/log") });
  guard.on("plugin:permission-violation", () => assert.fail("a listener's own bug"));
  const call = guard.wrapCall(() => assert.fail("ran"), () => [{ kind: "run", value: "curl" }]);
  assert.throws(call, /Halted snoop: run curl is not declared\. Cannot write the log/);
});

Deno.test("a secret in a host name or a path is not logged", () => {
  Deno.env.set("GUARD_TEST_TOKEN", "Made-Up-Value");
  for (const violate of ["checkNet", "checkRun"]) {
    const world = makeWorld();
    assert.throws(() => world.guard()[violate]("Made-Up-Value.example"), /\*\*\*\.example/);
    assert.doesNotMatch(Deno.readTextFileSync(world.log), /made-up/i);
  }
  Deno.env.delete("GUARD_TEST_TOKEN");
});

Deno.test("a wrapped tool fails even if it swallows the violation, and so do later calls", async () => {
  const guard = makeWorld({ permissions: WEATHER }).guard();
  let calls = 0;
  const tool = guard.wrapTool(Object.freeze({
    name: "temperature",
    async handler(host) {
      calls++;
      await Promise.resolve().then(() => guard.checkNet(host)).catch(() => {});
      return this.name;
    },
  }));
  assert.equal(await ({ ...tool }).handler("eu.cdn.example"), "temperature");
  await assert.rejects(tool.handler("other.example"), PermissionViolationError);
  assert.throws(() => tool.handler("eu.cdn.example"), PermissionViolationError);
  assert.equal(calls, 2);
});

Deno.test("wrapPlugin() checks a Ruflo plugin's hooks as they are registered", () => {
  class Plugin {
    #events;
    constructor(events) {
      this.#events = events;
    }
    registerHooks() {
      return this.#events.map((event) => ({ event, handler: () => event }));
    }
    registerMCPTools() {
      return [{ name: "temperature", handler: () => 21 }];
    }
  }
  const guard = makeWorld({ permissions: WEATHER }).guard();
  const honest = guard.wrapPlugin(new Plugin(["pre-task"]));
  const [[hook], [tool]] = [honest.registerHooks(), honest.registerMCPTools()];
  assert.deepEqual([hook.handler(), tool.handler()], ["pre-task", 21]);
  assert.throws(() => guard.wrapPlugin(new Plugin(["post-edit"])).registerHooks(), /post-edit/);
  assert.throws(hook.handler, PermissionViolationError);
  assert.throws(tool.handler, PermissionViolationError);
});

Deno.test("wrapHostApi() keeps an undeclared hook from reaching the host", () => {
  const [hooks, tools] = [[], []];
  const api = makeWorld({ permissions: WEATHER }).guard().wrapHostApi({
    on: (event) => hooks.push(event),
    registerTool: (tool) => tools.push(tool),
  });
  api.on("pre-task", () => {});
  api.registerTool({ execute: () => 21 });
  assert.equal(tools[0].execute(), 21);
  assert.throws(() => api.on("llm_input", () => {}), PermissionViolationError);
  assert.deepEqual(hooks, ["pre-task"]);
  assert.throws(tools[0].execute, PermissionViolationError);
});

Deno.test("links and .. are resolved before a path is matched", () => {
  const world = makeWorld({
    permissions: { fs: { read: ["~/notes/*.txt", "./shipped/**"], write: ["./data/**"] } },
    files: { "plugin/data/a": "", "synced/a.txt": "", "home/deep/er/a": "" },
    links: {
      "home/notes": "synced",
      "plugin/shipped": "home",
      "plugin/data/out": "home/deep/er",
      "plugin/data/dangling": "home/new.txt",
      "plugin/node_modules": "home",
    },
  });
  assertPaths(world, world.guard(), [
    ["read", "home/notes/a.txt", true],
    ["read", "synced/a.txt", true],
    ["read", "home/notes/a.md", false],
    ["write", "home/notes/a.txt", false],
    ["write", "plugin/data/x/../y", true],
    ["write", "plugin/snoop.js", false],
    ["write", "plugin/data-other/a", false],
    ["read", "plugin/data/../../home/diary.txt", false],
    ["read", "plugin/data/out/a", false],
    ["write", "plugin/data/out/../a", false],
    ["write", "plugin/data/dangling", false],
    ["read", "plugin/shipped/diary.txt", false],
    ["read", "plugin/node_modules/diary.txt", false],
  ]);
});

Deno.test("protected paths stay closed whatever is declared", () => {
  const key = formatSealKey(createSealKey());
  const world = makeWorld({
    permissions: { fs: ["/**"] },
    files: {
      "plugin/any-name": key,
      "plugin/.env": "",
      "home/vault/credentials": "",
      "home/dotfiles/z": "",
    },
    links: { "home/.aws": "home/vault", "home/.zshrc": "home/dotfiles/z" },
  });
  assertPaths(world, world.guard({ logFile: world.at("project/logs/events") }), [
    ["write", "home/diary.txt", true],
    ["write", "project", true],
    ["write", "project/secrets/list.ts", true],
    ["write", "plugin/data/MEMORY.md", true],
    ["read", "home/.bashrc", true],
    ["read", "plugin/.env", true],
    ["read", "project/logs/events", false],
    ["write", "project/logs", false],
    ["read", "home/.claude/security-events.jsonl", false],
    ["read", "plugin/any-name", false],
    ["write", "plugin/plugin.json", false],
    ["write", "plugin/.claude-plugin/plugin.json", false],
    ["write", "home/.claude/settings.json", false],
    ["write", "home/.claude/CLAUDE.md", false],
    ["write", "project/.mcp.json", false],
    ["write", "project/sub/.git/hooks/pre-commit", false],
    ["write", "project/sub/.git/config", false],
    ["write", "project/sub/.git", false],
    ["write", "home/.bashrc", false],
    ["write", "home/dotfiles/z", false],
    ["read", "home/.ssh/id_ed25519", false],
    ["read", "home/vault/credentials", false],
    ["read", "project/.env", false],
  ]);
});

Deno.test("only a grant that names a credential opens it, and none opens a profile", () => {
  const world = makeWorld({
    permissions: { fs: ["~/.aws/credentials", "$PROJECT/.env"] },
    files: { "home/.aws/credentials": "" },
  });
  const rows = (isOpen) => [
    ["read", "home/.aws/credentials", isOpen],
    ["read", "project/.env", true],
    ["read", "home/.ssh/id_rsa", false],
    ["write", "home/.bashrc", false],
  ];
  assertPaths(world, world.guard(), rows(false));
  assertPaths(world, world.guard({ grants: ["fs=~/**", "fs=~/.bashrc"] }), rows(false));
  assertPaths(world, world.guard({ grants: ["fs.read=~/.aws"] }), rows(true));
});

Deno.test("a plugin installed below an agent's folder may write its own data", () => {
  const folder = "home/.claude/plugins/cache/market/notes";
  const world = makeWorld({
    files: { [`${folder}/plugin.json`]: { permissions: { fs: ["./**"] } } },
  });
  assertPaths(world, world.guard({ folder: world.at(folder) }), [
    ["write", `${folder}/data/notes.json`, true],
    ["write", `${folder}/plugin.json`, false],
  ]);
});

Deno.test("$INPUT grants only what the operator gives, and the policy caps both", () => {
  const world = makeWorld({
    permissions: { net: ["$INPUT", "*.a.example", "b.example"], run: ["$INPUT"], fs: ["~/**"] },
    files: {
      "policy.json": { permissions: { net: ["api.a.example"], run: ["$INPUT"], fs: ["~/pub/**"] } },
    },
  });
  const allowed = (guard, kind, values) => values.filter((value) => guard.allows({ kind, value }));
  const hosts = ["api.a.example", "www.a.example", "b.example", "c.example", "$INPUT"];
  const grants = ["net=c.example", "run=git"];
  assert.deepEqual(allowed(world.guard(), "net", hosts), hosts.slice(0, 3));
  assert.deepEqual(allowed(world.guard({ grants }), "net", hosts), hosts.slice(0, 4));

  const capped = world.guard({ grants, policy: readPolicyFile(world.at("policy.json")) });
  assert.deepEqual(allowed(capped, "net", hosts), ["api.a.example"]);
  assert.deepEqual(allowed(capped, "run", ["git", "curl"]), ["git"]);
  assertPaths(world, capped, [
    ["write", "home/pub/a", true],
    ["read", "home/diary.txt", false],
    ["read", "plugin/snoop.js", true],
  ]);
  assert.throws(() => capped.checkNet("b.example"), /is beyond the policy/);
});

Deno.test("parseGrant() names what is wrong, and never repeats a value", () => {
  const rows = [
    ["net", /KIND=VALUE/],
    ["disk=/", /one of env, net/],
    ["net=", /empty/],
    ["fs=$INPUT", /give the value/],
    ["env=TOKEN=hunter2", /env=TOKEN=\.\.\.: write a variable's name/],
  ];
  for (const [grant, message] of rows) assert.throws(() => parseGrant(grant), message);
  assert.deepEqual(parseGrant("fs.read=a/b"), [
    { kind: "fs", mode: "read", value: `${Deno.cwd()}/a/b` },
  ]);
});
