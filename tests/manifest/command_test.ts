import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, plugfence } from "../support/cli.ts";

// Python's parser loads in a fraction of the time that TypeScript's takes.
const FILES = {
  "SKILL.md": "---\nname: wx\ndescription: Forecasts.\n---\nRun `python3 main.py`.",
  "main.py": `from urllib.request import urlopen; urlopen("https://api.example")\nurlopen(input())`,
};

Deno.test("manifest prints the manifest, explains it on standard error, and writes nothing", async () => {
  const folder = makeFolder(FILES);
  const { code, stdout, stderr } = await plugfence(["manifest", folder]);
  assert.equal(code, 0);
  assert.deepEqual(JSON.parse(stdout), {
    name: "wx",
    permissions: { net: ["$INPUT", "api.example"] },
  });
  assert.match(stderr, /net api\.example +main\.py:1/);
  assert.match(stderr, /Could not be worked out.*\n +net \$INPUT +main\.py:2/);
  assert.deepEqual(readdirSync(folder).sort(), Object.keys(FILES).sort());
});

Deno.test("manifest --write replaces the file in one step, and names what it drops", async () => {
  const old = JSON.stringify({ version: "2", permissions: { run: ["git"] } });
  const folder = makeFolder({ ...FILES, "plugin.json": old });
  const [path, twin] = [join(folder, "plugin.json"), join(makeFolder(), "twin")];
  Deno.chmodSync(path, 0o640);
  Deno.linkSync(path, twin);
  const { code, stderr } = await plugfence(["manifest", folder, "--write"]);
  assert.equal(code, 0);
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(path)), {
    version: "2",
    permissions: { net: ["$INPUT", "api.example"] },
  });
  assert.equal(Deno.readTextFileSync(twin), old, "the old file was written in place");
  assert.equal(Deno.statSync(path).mode & 0o777, 0o640);
  assert.equal(readdirSync(folder).length, 3);
  assert.match(stderr, /granted more.*\n +run git/);
});

Deno.test("manifest --write saves nothing after an incomplete scan", async () => {
  const folder = makeFolder({ "SKILL.md": "Say hello.", "big.md": "a".repeat(2000) });
  const { code, stderr } = await plugfence([
    "manifest",
    folder,
    "--write",
    "--max-file-size",
    "1KB",
  ]);
  assert.equal(code, 2);
  assert.match(stderr, /big\.md[^]*nothing was written/);
  assert(!readdirSync(folder).includes("plugin.json"));
});

Deno.test("manifest refuses a collection, a missing path and an empty folder", async () => {
  const collection = makeFolder({ "a/SKILL.md": "Say a.", "b/SKILL.md": "Say b." });
  const cases = [[collection, 64, /several plugins/], ["absent", 64, /absent/], [
    makeFolder(),
    2,
    /Nothing/,
  ]];
  for (const [target, expected, message] of cases) {
    const { code, stdout, stderr } = await plugfence(["manifest", target]);
    assert.deepEqual([code, stdout], [expected, ""]);
    assert.match(stderr, message);
  }
});

Deno.test("manifest --write keeps the comments in permissions, or names them", async () => {
  const manifest = (...lines) =>
    `{\n  "permissions": {\n    "net": [\n${lines.join("\n")}\n    ]\n  }\n}\n`;
  const write = async (text) => {
    const folder = makeFolder({ ...FILES, "plugin.json": text });
    const { stderr } = await plugfence(["manifest", folder, "--write"]);
    return { stderr, text: Deno.readTextFileSync(join(folder, "plugin.json")) };
  };
  const right = manifest('"$INPUT", // From the user.', '"api.example"');
  assert.equal((await write(right)).text, right);

  const { text, stderr } = await write(manifest('"api.example", // Rain.', '"b.example" // Sun.'));
  assert.equal(text, manifest('      "$INPUT",', "      // Rain.", '      "api.example"'));
  assert.match(stderr, /Dropped with its entry: \/\/ Sun\./);
});
