import assert from "node:assert/strict";
import { join } from "node:path";
import { appendEvent, readEventLog } from "../../src/guard/event_log.ts";
import { makeFolder, plugfence, plugfenceScript } from "../support/cli.ts";
import { lines, makeWorld } from "./support.ts";

const EVENTS = [
  { timestamp: "2020-01-01T00:00:00.000Z", pluginId: "a", type: "net", resource: "old.example" },
  { timestamp: "2024-01-01T00:00:00.000Z", pluginId: "a", type: "net", resource: "new.example" },
  { timestamp: "2024-01-02T00:00:00.000Z", pluginId: "a", type: "env", resource: "A_TOKEN" },
  { timestamp: "2024-01-03T00:00:00.000Z", pluginId: "b", type: "net", resource: "\u001b[2J##[x" },
];
const TORN = `${EVENTS.map((event) => `${JSON.stringify(event)}\n`).join("")}{"timestamp":"20`;

Deno.test("appendEvent() never tears a line between concurrent processes", async () => {
  const log = join(makeFolder(), "new/log");
  const writer = `
    import { appendEvent } from "${import.meta.resolve("../../src/guard/event_log.ts")}";
    const event = { ...${JSON.stringify(EVENTS[0])}, resource: "x".repeat(1000) };
    for (let count = 0; count < 500; count++) appendEvent(Deno.args[0], event);`;
  const write = () => new Deno.Command(Deno.execPath(), { args: ["eval", writer, log] }).output();
  await Promise.all([write(), write(), write()]);
  const { events, damagedLines } = readEventLog(log);
  assert.deepEqual([events.length, damagedLines], [1500, []]);
  assert.equal(Deno.statSync(log).mode & 0o777, 0o600);
});

Deno.test("appendEvent() starts a new line after a torn one", () => {
  const log = join(makeFolder({ log: TORN }), "log");
  appendEvent(log, EVENTS[0]);
  assert.deepEqual(readEventLog(log), { events: [...EVENTS, EVENTS[0]], damagedLines: [5] });
});

Deno.test("events lists the default log, escaped, and survives a torn last line", async () => {
  const HOME = makeFolder({ ".claude/security-events.jsonl": TORN });
  const { code, stdout, stderr } = await plugfence(["events"], { env: { HOME } });
  assert.equal(code, 0);
  assert.equal(lines(stdout).length, 4);
  assert.equal(lines(stdout)[3], "2024-01-03T00:00:00.000Z  b  net \\u{1b}[2J##\\[x");
  assert.match(stderr, /skipped line 5/);
});

Deno.test("events filters by plugin, type, time and number", async () => {
  const log = join(makeFolder({ log: TORN }), "log");
  const select = async (...flags) =>
    JSON.parse((await plugfence(["events", "--log", log, "--format", "json", ...flags])).stdout);
  const filtered = await select("--plugin", "a", "--type", "net", "--since", "2021-01-01");
  assert.deepEqual(filtered, { schemaVersion: 1, events: [EVENTS[1]], damagedLines: [5] });
  assert.deepEqual((await select("--last", "2", "--since", "99999d")).events, EVENTS.slice(2));
});

Deno.test("events counts a line that is nested without end as damaged", async () => {
  const deep = `,"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
  const line = JSON.stringify(EVENTS[0]);
  const log = join(makeFolder({ log: `${line.slice(0, -1)}${deep}\n${line}\n` }), "log");
  const { stdout } = await plugfence(["events", "--log", log, "--format", "json"]);
  const { events, damagedLines } = JSON.parse(stdout);
  assert.deepEqual([events, damagedLines], [[EVENTS[0]], [1]]);
});

Deno.test("events tells a clean record from a mistyped path or filter", async () => {
  const clean = await plugfence(["events"]);
  assert.deepEqual([clean.code, clean.stdout], [0, ""]);
  assert.equal((await plugfence(["events", "--log", "nowhere"])).code, 64);
  for (const since of ["soon", "2026-02-31", "2026-13-01"]) {
    assert.equal((await plugfence(["events", "--since", since])).code, 64, since);
  }
});

Deno.test("events does not call a log clean when it could read none of it", async () => {
  const odd = JSON.stringify({ ...EVENTS[0], reason: { toString: 1 } });
  for (const log of ['{"timestamp":"20', "my notes\n", odd]) {
    const cwd = makeFolder({ log });
    const { code, stderr } = await plugfence(["events", "--log", "log"], { cwd });
    assert.equal(code, 2);
    assert.match(stderr, /^error: No line of log holds an event/);
  }
});

Deno.test("events refuses a log that is huge or has no end, and says why it waits", async () => {
  const { stderr } = await plugfenceScript(
    `truncate -s 600M huge; plugfence events --log huge
    mkfifo pipe; head -c 600M /dev/zero > pipe & plugfence events --log pipe`,
    makeFolder(),
  );
  assert.equal(stderr.match(/over the limit of 500 MB/g).length, 2);
  assert.match(stderr, /pipe is a named pipe: waiting for its writer/);
});

Deno.test("a violation is not called logged when nothing keeps it", async () => {
  const world = makeWorld();
  new Deno.Command("mkfifo", { args: [world.at("project/pipe")] }).outputSync();
  const command = ["node", "../plugin/snoop.js", "env", "A_TOKEN"];
  const { code, stderr } = await world.run(["--log", "pipe"], command);
  assert.equal(code, 77);
  assert.match(stderr, /Sent to \S+pipe, which is not a file/);
});

Deno.test("--log refuses a file that the run starts from", async () => {
  const world = makeWorld({ files: { "project/policy.json": { permissions: {} } } });
  for (const log of ["../plugin/plugin.json", "../plugin/snoop.js", "policy.json"]) {
    const command = ["node", "../plugin/snoop.js", "env", "A_TOKEN"];
    const { code, stderr } = await world.run(["--policy", "policy.json", "--log", log], command);
    assert.equal(code, 64);
    assert.match(stderr, /an event would spoil it/);
  }
});
