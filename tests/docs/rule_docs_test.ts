import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { RULES } from "../../src/rules/registry.ts";
import { generatePages } from "../../tools/rule_docs.ts";
import { REPOSITORY } from "../support/cli.ts";

const DOCS = join(REPOSITORY, "docs");
const OWASP_PAGE = readFileSync(join(DOCS, "security/owasp-genai-top10-mapping.md"), "utf8");
const ENTRIES = Array.from({ length: 10 }, (_, n) => `LLM${`${n + 1}`.padStart(2, "0")}:2025`);

Deno.test("the generated pages are in step with the rules", () => {
  const pages = generatePages();
  const written = readdirSync(join(DOCS, "rules")).map((name) => `rules/${name}`);
  const expected = [...pages.keys()].filter((path) => path.startsWith("rules/"));
  assert.deepEqual(written.sort(), expected.sort(), "Run `make docs`.");
  for (const [path, text] of pages) {
    assert.equal(readFileSync(join(DOCS, path), "utf8"), text, `Run \`make docs\` for ${path}.`);
  }
});

Deno.test("every rule has its documentation, OWASP entries and CWE ids", () => {
  for (const { id, summary, details, why, fix, owasp, cwe } of RULES) {
    assert(summary && details && why && fix, id);
    assert(owasp.length > 0 && owasp.every((entry) => ENTRIES.includes(entry)), id);
    assert(cwe.length > 0 && cwe.every(Number.isInteger), id);
  }
});

for (const entry of ENTRIES) {
  Deno.test(`the OWASP page gives ${entry} a status that fits its rules`, () => {
    const row = OWASP_PAGE.split("\n").find((line) => line.startsWith(`| ${entry}`));
    const [, , , status, component, in2023, in2026] = row.split("|").map((cell) => cell.trim());
    assert.match(status, /^(Covered|Partial|Gap)$/);
    assert.match(in2023, /^none$|:2023$/);
    assert.match(in2026, /^LLM\d\d:2026$/);
    assert.equal(component === "none", status === "Gap");

    const section = OWASP_PAGE.split("\n## ").find((text) => text.startsWith(entry));
    assert(section.includes(`\n**${status}`) && section.includes("**Open task:**"));
    const rules = RULES.filter(({ owasp }) => owasp.includes(entry)).map(({ id }) => id);
    assert(status !== "Gap" || rules.length === 0, `${rules} claim an entry that is called a gap`);
  });
}
