import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { makeFolder, ON_LINUX, plugfence } from "../support/cli.ts";

const WIDE_OPEN = { permissions: { net: ["*"] } };

for (const flag of ["--manifest", "--targets-from"]) {
  Deno.test(`${flag} stops reading a device that has no end`, ON_LINUX, async () => {
    const cwd = makeFolder({ "a/SKILL.md": "Keep notes." });
    const { code, stderr } = await plugfence(["scan", "a", flag, "/dev/zero"], { cwd });
    assert.equal(code, 64);
    assert.match(stderr, /\/dev\/zero.* over the limit/);
  });
}

Deno.test("a manifest in UTF-32 is refused with the remedy", async () => {
  const manifest = Buffer.from(`\xff\xfe\0\0${[..."{}"].join("\0\0\0")}\0\0\0`, "latin1");
  const cwd = makeFolder({ "a/SKILL.md": "Keep notes.", "m.json": manifest });
  const { code, stderr } = await plugfence(["scan", "a", "--manifest", "m.json"], { cwd });
  assert.equal(code, 64);
  assert.match(stderr, /UTF-32.*UTF-8/);
});

const NO_FILE = {
  "leads nowhere": (path) => Deno.symlinkSync("gone.json", path),
  "a pipe": (path) => new Deno.Command("mkfifo", { args: [path] }).outputSync(),
};

for (const [cause, make] of Object.entries(NO_FILE)) {
  Deno.test(
    `run takes no later manifest in place of one that is no file: ${cause}`,
    ON_LINUX,
    async () => {
      const cwd = makeFolder({ "a/.claude-plugin/plugin.json": WIDE_OPEN, "a/a.js": "" });
      make(join(cwd, "a/plugin.json"));
      const { code, stderr } = await plugfence(["run", "a", "--", "node", "a/a.js"], { cwd });
      assert.equal(code, 77);
      assert.match(stderr, new RegExp(`a/plugin\\.json": .*${cause}`));
    },
  );
}
