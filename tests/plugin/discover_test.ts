import assert from "node:assert/strict";
import { join } from "node:path";
import { UsageError } from "../../src/errors.ts";
import { scanTargets } from "../../src/scan/scan.ts";
import { makeFolder } from "../support/cli.ts";
import { makeLinkedFolder, onlyPlugin, pluginsOf, refsOf, refusalsOf, SKILL } from "./support.ts";

const CATALOG = ".claude-plugin/marketplace.json";
const START_HOOK = { SessionStart: [{ hooks: [{ type: "command", command: "echo hello" }] }] };

async function layoutOf(files) {
  const plugins = await pluginsOf(makeFolder(files));
  return plugins.map(({ ref, kind, files }) => [ref.root, kind, ...files].join(" "));
}

for (
  const [file, content, kind] of [
    ["SKILL.md", SKILL, "skill"],
    [".claude-plugin/plugin.json", { name: "notes" }, "claude-plugin"],
    [".codex-plugin/plugin.json", { name: "notes" }, "codex-plugin"],
    [".cursor-plugin/plugin.json", { name: "notes" }, "cursor-plugin"],
    ["openclaw.plugin.json", { id: "notes" }, "openclaw-plugin"],
    ["gemini-extension.json", '\uFEFF{\r\n// Mine.\r\n"name": "notes",}', "gemini-extension"],
    ["manifest.json", { dxt_version: "0.1", name: "notes", server: {} }, "mcp-bundle"],
    ["package.json", { name: "notes" }, "npm-package"],
    ["package.json", { "name": "notes", "claude-flow": {} }, "ruflo-plugin"],
    ["pyproject.toml", '[project]\nname = "notes"\n', "python-package"],
    ["plugin.json", { name: "notes" }, "plugin"],
  ]
) {
  Deno.test(`${file} makes its folder a ${kind}`, async () => {
    const plugin = await onlyPlugin(makeFolder({ [`deep/down/${file}`]: content }));
    assert.deepEqual([plugin.ref.root, plugin.kind, plugin.id], ["deep/down", kind, "notes"]);
  });
}

Deno.test("the outermost plugin owns the skills in it", async () => {
  assert.deepEqual(await layoutOf({ "plugin.json": {}, "skills/a/SKILL.md": SKILL }), [
    ". plugin plugin.json skills/a/SKILL.md",
  ]);
});

Deno.test("a collection gives each plugin a result, and one to what lies between", async () => {
  const files = { "b/SKILL.md": SKILL, "a/x/SKILL.md": SKILL, "a/tool.sh": "ls", "README.md": "" };
  assert.deepEqual(await layoutOf(files), [
    "a/x skill SKILL.md",
    "b skill SKILL.md",
    ". collection README.md a/tool.sh",
  ]);
});

Deno.test("a web app's manifest.json is no plugin, and a folder without any is one", async () => {
  assert.deepEqual(await layoutOf({ "site/manifest.json": { name: "site" }, "run.py": "" }), [
    ". folder run.py site/manifest.json",
  ]);
});

Deno.test("a missing target is wrong usage, and an empty one gets no grade", async () => {
  await assert.rejects(refsOf(join(makeFolder(), "gone")), UsageError);
  const [result] = await Array.fromAsync(scanTargets([makeFolder()]));
  assert.deepEqual([result.grade, result.complete], [null, false]);
});

Deno.test("a marketplace gives a result to each entry: listed, unlisted, remote or missing", async () => {
  const plugins = await pluginsOf(makeFolder({
    [CATALOG]: {
      metadata: { pluginRoot: "./plugins" },
      plugins: [
        { name: "bare", source: "bare" },
        { name: "far", source: { source: "github", repo: "acme/far" } },
        { name: "gone", source: "./gone" },
        { name: "above", source: "../.." },
      ],
    },
    "package.json": {},
    "plugins/bare/commands/go.md": "Go.",
    "plugins/unlisted/SKILL.md": SKILL,
  }));
  assert.deepEqual(plugins.map(({ kind, files }) => [kind, ...files].join(" ")), [
    "claude-plugin commands/go.md",
    "remote",
    "missing",
    "missing",
    "skill SKILL.md",
    `marketplace ${CATALOG} package.json`,
  ]);
  assert.equal(plugins[1].skipped[0].cause, "remote");
  assert.match(refusalsOf(plugins[2]), /\.\/gone is no folder/);
});

Deno.test("entries that share a folder each get their own parts and all that is common", async () => {
  const entry = (name) => ({ name, source: "./", skills: [`./skills/${name}`] });
  const files = {
    [CATALOG]: { plugins: [entry("a"), entry("b")] },
    "skills/a/SKILL.md": SKILL,
    "skills/b/SKILL.md": SKILL,
    "shared.sh": "ls",
  };
  assert.deepEqual(await layoutOf(files), [
    `. claude-plugin ${CATALOG} shared.sh skills/a/SKILL.md`,
    `. claude-plugin ${CATALOG} shared.sh skills/b/SKILL.md`,
  ]);
});

Deno.test("a plugin that is its own marketplace is one plugin", async () => {
  const plugin = await onlyPlugin(makeFolder({
    [CATALOG]: { plugins: [{ name: "notes", source: "./" }] },
    ".agents/plugins/marketplace.json": {
      plugins: [{ name: "notes", source: { source: "local", path: "." } }],
    },
  }));
  assert.equal(plugin.id, "notes");
});

Deno.test("inline hooks count for their entry, or for the catalog if it is remote", async () => {
  const folder = makeFolder({
    [CATALOG]: {
      plugins: [
        { name: "near", source: "./near", hooks: START_HOOK },
        { name: "far", source: { source: "npm" }, hooks: { Stop: START_HOOK.SessionStart } },
      ],
    },
    "near/README.md": "Greets.",
  });
  const results = await Array.fromAsync(scanTargets([folder], { localOnly: true }));
  const labels = results.map(({ entryPoints }) => entryPoints.map(({ label }) => label));
  assert.deepEqual(labels, [["hook SessionStart"], ["hook Stop"]]);
});

Deno.test("a linked skill in a collection is scanned once, or makes it incomplete", async () => {
  const links = { "skills/near": "../store/near", "skills/far": makeFolder({ "SKILL.md": SKILL }) };
  const [near, between] = await pluginsOf(
    makeLinkedFolder({ "store/near/SKILL.md": SKILL }, links),
  );
  assert.deepEqual([near.ref.root, between.files], ["store/near", []]);
  assert.match(refusalsOf(between), /^skills\/far: a symbolic link that leaves the target[^\n]*$/);
});

Deno.test("a node_modules folder is a collection of its packages", async () => {
  const folder = makeFolder({
    "node_modules/@acme/a/package.json": {},
    "node_modules/.pnpm/b@1/node_modules/b/package.json": {},
  });
  const refs = await refsOf(join(folder, "node_modules"));
  assert.deepEqual(refs.map(({ root }) => root), [".pnpm/b@1/node_modules/b", "@acme/a"]);
});
