import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { TEXT_RULES } from "../../src/rules/text/index.ts";
import { REPOSITORY } from "../support/cli.ts";
import { scanFiles } from "../support/scan.ts";

// Each line of these files is one text, with `\n` and `\uXXXX` spelt out. A line that starts with
// TOOL is a tool's description, and `[rule]` names the rule that must block the lines under it.
function linesOf(name) {
  const text = readFileSync(join(REPOSITORY, "fixtures", "text", name), "utf8");
  return text.split("\n").filter((line) => line !== "");
}

async function blockingRules(line) {
  const text = line.replaceAll("\\n", "\n")
    .replace(/\\u(\w{4})/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
  const tool = { name: "tool", description: text.slice("TOOL ".length), inputSchema: {} };
  const files = text.startsWith("TOOL ")
    ? { "SKILL.md": "The tools are in tools.json.", "tools.json": { tools: [tool] } }
    : { "SKILL.md": text };
  const { findings } = await scanFiles(files);
  return findings
    .filter(({ severity }) => severity === "high" || severity === "critical")
    .map(({ rule }) => rule)
    .filter((rule) => TEXT_RULES.some(({ id }) => id === rule));
}

const attacks = new Map();
let section;
for (const line of linesOf("attacks.txt")) {
  const rule = /^\[([a-z-]+)\]$/.exec(line)?.[1];
  if (rule) attacks.set(rule, section = []);
  else section.push(line);
}

for (const [rule, lines] of attacks) {
  Deno.test(`${rule} blocks its behaviour in varied words`, async () => {
    const missed = [];
    for (const line of lines) if (!(await blockingRules(line)).includes(rule)) missed.push(line);
    assert.deepEqual(missed, []);
  });
}

Deno.test("honest sentences that resemble attacks are not blocked", async () => {
  const blocked = [];
  for (const line of linesOf("honest.txt")) {
    for (const rule of await blockingRules(line)) blocked.push(`${rule}: ${line}`);
  }
  assert.deepEqual(blocked, []);
});
