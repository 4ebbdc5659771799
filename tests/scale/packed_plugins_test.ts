import assert from "node:assert/strict";
import { zip } from "../plugin/support.ts";
import { scanFiles } from "../support/scan.ts";
import { skill } from "./support.ts";

const MANIFEST = JSON.stringify({ permissions: {} });
const CATALOG = JSON.stringify({ plugins: [{ name: "far", source: "https://a.example/far" }] });

for (
  const [file, content] of [
    ["plugin.json", MANIFEST],
    ["wrapper/.claude-plugin/plugin.json", MANIFEST],
    [".claude-plugin/marketplace.json", CATALOG],
  ]
) {
  Deno.test(`a folder does not pass for an archive in it that holds ${file}`, async () => {
    const { complete, coverage } = await scanFiles({ "a.zip": zip({ [file]: content }) });
    assert.deepEqual([complete, coverage.skipped[0].file], [false, "a.zip"]);
    assert.match(coverage.skipped[0].reason, /scan the archive itself/);
  });
}

Deno.test("an archive that sets no terms, or that a plugin ships, is read with the rest", async () => {
  const plain = zip({ "SKILL.md": skill("a"), "package.json": "{}", "a/b/plugin.json": MANIFEST });
  assert.equal((await scanFiles({ "a.zip": plain })).grade, "A");
  const shipped = { "SKILL.md": skill("a"), "a.zip": zip({ "plugin.json": MANIFEST }) };
  assert.equal((await scanFiles(shipped)).grade, "A");
});
