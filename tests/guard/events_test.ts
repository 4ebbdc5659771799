import assert from "node:assert/strict";
import { join } from "node:path";
import { appendEvent, readEventLog } from "../../src/guard/event_log.ts";
import { makeFolder, plugfence } from "../support/cli.ts";
import { lines } from "./support.ts";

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
  assert.equal((await plugfence(["events", "--since", "soon"])).code, 64);
});
