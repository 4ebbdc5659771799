import assert from "node:assert/strict";
import { findRule, RULES } from "../../src/rules/registry.ts";
import { plugfence } from "../support/cli.ts";

Deno.test("explain lists every rule", async () => {
  const { code, stdout } = await plugfence(["explain"]);
  assert.equal(code, 0);
  assert.deepEqual(stdout.match(/^[a-z][\w-]+(?= {2})/gm), RULES.map(({ id }) => id));
});

Deno.test("explain prints a rule's docs, as text and as JSON", async () => {
  const { check: _check, ...rule } = findRule("undeclared-net");
  const text = (await plugfence(["explain", "high[undeclared-net]"])).stdout.replace(/\s+/g, " ");
  for (const part of [rule.summary, rule.details, rule.why, rule.fix, ...rule.owasp]) {
    assert(text.includes(part), part);
  }
  const { stdout } = await plugfence(["explain", rule.id, "--format", "json"]);
  assert.deepEqual(JSON.parse(stdout), { schemaVersion: 1, ...rule });
});

Deno.test("explain suggests a rule for a near miss", async () => {
  const { code, stdout, stderr } = await plugfence(["explain", "undeclared-hooks"]);
  assert.deepEqual([code, stdout], [64, ""]);
  assert.match(stderr, /Did you mean undeclared-hook\?/);
});
