import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { RULES } from "../src/rules/registry.ts";
import { scanPlugin } from "../src/scan/scan.ts";
import { makeFolder, REPOSITORY } from "./support/cli.ts";
import { findingsOf, summarize } from "./support/scan.ts";

// Each entry of fixtures/rules/RULE is a file or a folder, scanned alone. Its name begins with the
// worst severity that the rule must report, or with `ok` for a near miss. Options for a case, if
// any, are in CASE.options.json.
const FIXTURES = join(REPOSITORY, "fixtures", "rules");

function casesOf(rule) {
  const folder = join(FIXTURES, rule.id);
  return existsSync(folder)
    ? readdirSync(folder).filter((name) => !name.endsWith(".options.json"))
    : [];
}

function scanCase(rule, name) {
  const path = join(FIXTURES, rule.id, name);
  const options = `${path}.options.json`;
  // In place, a fixture's imports would find this project's own node_modules.
  const copy = join(makeFolder(), name);
  cpSync(path, copy, { recursive: true, verbatimSymlinks: true });
  return scanPlugin(copy, existsSync(options) ? JSON.parse(Deno.readTextFileSync(options)) : {});
}

for (const rule of RULES) {
  const cases = casesOf(rule);

  Deno.test(`${rule.id} has fixtures to flag and near misses`, () => {
    assert(cases.some((name) => name.startsWith("ok-")));
    assert(cases.some((name) => !name.startsWith("ok-")));
  });

  for (const name of cases) {
    Deno.test(`${rule.id}: ${name}`, async () => {
      const result = await scanCase(rule, name);
      const [expected] = name.split("-");
      const [worst] = findingsOf(result, rule.id);
      assert.equal(worst?.severity ?? "ok", expected, `found: ${summarize(result)}`);
      // A message follows the rule's name on one line, so it is no sentence of its own.
      for (const { message } of result.findings) {
        assert.doesNotMatch(message, /^[A-Z][a-z]* |\w\.$/);
      }
      if (expected === "ok") assert(result.passed, `found: ${summarize(result)}`);
    });
  }
}

Deno.test("every fixture folder belongs to a rule", () => {
  assert.deepEqual(readdirSync(FIXTURES).sort(), RULES.map((rule) => rule.id));
});
