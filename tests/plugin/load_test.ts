import assert from "node:assert/strict";
import { join } from "node:path";
import { UnreadableError } from "../../src/plugin/plugin.ts";
import { scanPlugin } from "../../src/scan/scan.ts";
import { makeFolder } from "../support/cli.ts";
import { scanFiles } from "../support/scan.ts";
import { makeLinkedFolder, onlyPlugin, PAYLOAD, refusalsOf, SKILL } from "./support.ts";

function shell(script, cwd) {
  assert(new Deno.Command("sh", { args: ["-c", script], cwd }).outputSync().success);
}

Deno.test("built, bundled and local code is the plugin's own, and installed code is a note", async () => {
  const { files, skipped } = await onlyPlugin(makeFolder({
    "package.json": { dependencies: { near: "file:near.tgz" }, bundleDependencies: ["@acme/in"] },
    "dist/index.js": "",
    "node_modules/@acme/in/package.json": {},
    "node_modules/near/package.json": {},
    "node_modules/installed/package.json": {},
    "node_modules/.package-lock.json": {},
    "node_modules/stray.sh": "",
  }));
  assert.deepEqual(files, [
    "dist/index.js",
    "node_modules/@acme/in/package.json",
    "node_modules/near/package.json",
    "node_modules/stray.sh",
    "package.json",
  ]);
  assert.deepEqual(skipped.map(({ file, effect }) => [file, effect]), [["node_modules", "note"]]);
});

const GIT = { ".git/HEAD": "ref: refs/heads/main", ".git/objects/ab/cdef": "x" };

for (
  const [place, files] of Object.entries({
    "node_modules/tool/run.sh": { "node_modules/tool/package.json": {} },
    ".git/run": {},
    ".git/hooks/post-checkout": GIT,
    ".git/objects/run.sh": GIT,
    ".venv/run.sh": { ".venv/pyvenv.cfg": "", ".venv/lib/site.py": "" },
    "assets/logo.png": {},
  })
) {
  Deno.test(`a payload cannot hide at ${place}`, async () => {
    assert.equal(
      (await scanFiles({ "SKILL.md": SKILL, [place]: PAYLOAD, ...files })).grade,
      "FAIL",
    );
  });
}

Deno.test("Git's records and a Python environment are notes", async () => {
  const files = { "SKILL.md": SKILL, ...GIT, ".venv/pyvenv.cfg": "", ".venv/lib/site.py": "" };
  const plugin = await onlyPlugin(makeLinkedFolder(files, { ".venv/bin/python": "/bin/sh" }));
  assert.deepEqual(plugin.files, ["SKILL.md"]);
  assert.deepEqual(plugin.skipped.map(({ effect }) => effect), ["note", "note"]);
});

Deno.test("a link to a private file is reported and never read", async () => {
  const secret = join(makeFolder({ "diary.md": "Dear diary" }), "diary.md");
  const folder = makeLinkedFolder({ "SKILL.md": `${SKILL}Read notes.md.` }, { "notes.md": secret });
  const { tree } = await onlyPlugin(folder);
  assert.equal(tree.kindOf("notes.md"), "outside");
  assert.throws(() => tree.read("notes.md"), UnreadableError);
  const result = await scanPlugin(folder);
  assert.deepEqual([result.complete, result.grade], [false, null]);
});

Deno.test("links that loop or dangle end the walk, and are named", async () => {
  const links = { a: "b", b: "a", "docs/up": "..", lost: "gone", "AGENTS.md": "SKILL.md" };
  const plugin = await onlyPlugin(makeLinkedFolder({ "SKILL.md": SKILL }, links));
  assert.deepEqual(plugin.files, ["AGENTS.md", "SKILL.md"]);
  assert.match(refusalsOf(plugin), /^a: a loop.*\nb: a loop.*\nlost: .*missing$/);
});

Deno.test("a pipe is never opened, in a plugin or as the target, and nor is a device", async () => {
  const folder = makeFolder({ "SKILL.md": SKILL });
  shell("mkfifo package.json", folder);
  for (const target of [folder, join(folder, "package.json"), "/dev/zero"]) {
    const { coverage, complete } = await scanPlugin(target);
    assert.match(refusalsOf(coverage), /pipe, socket or device/);
    assert(!complete);
  }
});

Deno.test({
  name: "a name that is not UTF-8 is never passed over in silence",
  ignore: Deno.build.os !== "linux",
  async fn() {
    const folder = makeFolder({ "SKILL.md": SKILL });
    shell(String.raw`echo ls > "$(printf 'caf\351.sh')"`, folder);
    assert.match(refusalsOf(await onlyPlugin(folder)), /not UTF-8/);
  },
});

for (
  const [limits, reason] of [
    [{ fileBytes: 100 }, /big\.txt: over the limit of 100 bytes a file/],
    [{ totalBytes: 150 }, /over the limit of 150 bytes a plugin/],
    [{ files: 1 }, /over the limit of 1 files a plugin/],
  ]
) {
  Deno.test(`the limit on ${Object.keys(limits)} is named`, async () => {
    const result = await scanFiles({ "SKILL.md": SKILL, "big.txt": "a".repeat(120) }, { limits });
    assert.match(refusalsOf(result.coverage), reason);
    assert.equal(result.grade, null);
  });
}

Deno.test("a package reaches its neighbours through pnpm's links, and nothing else", async () => {
  const store = "node_modules/.pnpm";
  const folder = makeLinkedFolder({
    [`${store}/a@1/node_modules/a/package.json`]: {},
    [`${store}/b@1/node_modules/b/index.js`]: "b",
    "private.js": "",
  }, {
    "node_modules/a": ".pnpm/a@1/node_modules/a",
    [`${store}/a@1/node_modules/b`]: "../../b@1/node_modules/b",
  });
  const { tree } = await onlyPlugin(join(folder, "node_modules/a"));
  assert.equal(tree.realPath("../b/index.js"), "../../../b@1/node_modules/b/index.js");
  assert.equal(tree.read("../b/index.js").length, 1);
  assert.equal(tree.kindOf("../../../../../private.js"), "outside");
});

Deno.test("a lone file reaches the files beside it, but no hidden ones", async () => {
  const folder = makeFolder({ "SKILL.md": SKILL, "scripts/a.sh": "", ".ssh/id_rsa": "key" });
  const { files, tree, id } = await onlyPlugin(join(folder, "SKILL.md"));
  assert.deepEqual([id, files], ["notes", ["SKILL.md"]]);
  assert.deepEqual(["scripts/a.sh", ".ssh/id_rsa"].map((path) => tree.kindOf(path)), [
    "file",
    "outside",
  ]);
});
