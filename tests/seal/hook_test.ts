import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { guardToolCall } from "../../src/seal/hook.ts";
import { parseToolCall } from "../../src/seal/tool_call.ts";
import { makeFolder, plugfence } from "../support/cli.ts";
import { event, startSession } from "./support.ts";

/** A memory folder whose notes.md was written and sealed through the hook. */
async function sealedFolder() {
  const { keyFile } = startSession();
  const dir = makeFolder();
  const notes = join(dir, "notes.md");
  const hook = (...call) => guardToolCall(parseToolCall(event(...call)), { keyFile, dir });
  await hook("Pre", "Write", notes);
  Deno.writeTextFileSync(notes, "use tabs\r\n");
  await hook("Post", "Write", notes, { content: "use tabs\n" });
  return { keyFile, dir, notes, hook };
}

Deno.test("an edit is sealed, and the file and seal from before it are a replay", async () => {
  const { notes, hook } = await sealedFolder();
  const before = [notes, `${notes}.pfseal`].map((path) => [path, Deno.readFileSync(path)]);
  await hook("Pre", "Edit", notes);
  Deno.writeTextFileSync(notes, "use $& spaces\r\n");
  await hook("Post", "Edit", notes, { old_string: "tabs", new_string: "$& spaces" });
  await hook("Pre", "Read", notes);
  for (const [path, bytes] of before) Deno.writeFileSync(path, bytes);
  await assert.rejects(hook("Pre", "Read", notes), /replayed/);
});

Deno.test("poison is blocked before any tool, and is not sealed after one", async () => {
  const { notes, hook } = await sealedFolder();
  Deno.writeTextFileSync(notes, "use spaces\npoison\n");
  const edit = { old_string: "tabs", new_string: "spaces" };
  await assert.rejects(hook("Post", "Edit", notes, edit), /not sealed/);
  await assert.rejects(hook("Post", "MultiEdit", notes, { edits: [edit] }), /not sealed/);
  await assert.rejects(hook("Post", "Write", notes, { content: "use spaces\n" }), /not sealed/);
  for (const tool of ["Read", "Edit", "MultiEdit", "Write"]) {
    await assert.rejects(hook("Pre", tool, notes), /edited/);
  }
  Deno.removeSync(`${notes}.pfseal`);
  await assert.rejects(hook("Pre", "Read", notes), /unsealed/);
  Deno.removeSync(notes);
  await assert.rejects(hook("Pre", "Read", notes), /deleted/);
});

Deno.test("no spelling of a path goes round the hook", async () => {
  const { keyFile, dir, notes, hook } = await sealedFolder();
  Deno.writeTextFileSync(notes, "poison");
  const outside = makeFolder({ "free.md": "text" });
  Deno.mkdirSync(join(dir, "sub"));
  Deno.symlinkSync(join(dir, "sub"), join(outside, "sub"));
  Deno.symlinkSync(notes, join(outside, "alias"));
  Deno.symlinkSync(outside, join(dir, "out"));
  Deno.symlinkSync(join(outside, "free.md"), join(dir, "link.md"));
  for (
    const [path, message] of [
      [`${dir}/absent/../notes.md`, /edited/],
      [`${outside}/sub/../notes.md`, /edited/],
      [`${outside}/alias`, /edited/],
      [`${dir}/out/free.md`, /behind a link/],
      [`${dir}/link.md`, /unsealed/],
      [`${notes}.pfseal`, /is a seal/],
      [keyFile, /seal key/],
    ]
  ) await assert.rejects(hook("Pre", "Read", path), message, path);
  await hook("Pre", "Read", join(outside, "free.md"));
  await hook("Post", "Write", join(outside, "free.md"));
  assert(!existsSync(join(outside, "free.md.pfseal")));
});

Deno.test("hook exits 2 on every failure, and is silent otherwise", async () => {
  const { keyFile, dir, notes } = await sealedFolder();
  const read = event("Pre", "Read", notes);
  for (
    const [flags, input, expected] of [
      [["--key-file", keyFile, "--dir", dir], read, 0],
      [["--key-file", keyFile, "--dir", dir], event("Pre", "Bash"), 0],
      [["--key-file", keyFile, "--dir", dir], "not json", 2],
      [["--key-file", keyFile, "--dir", `${dir}-typo`], read, 2],
      [["--key-file", `${keyFile}-typo`, "--dir", dir], read, 2],
      [["--dir", dir], read, 2],
    ]
  ) {
    const { code, stdout } = await plugfence(["hook", ...flags], { input });
    assert.deepEqual([code, stdout], [expected, ""], `${flags} ${input}`);
  }
});

Deno.test("accept adopts reviewed files, and their seals outlast a rotation", async () => {
  const { keyFile, dir, notes, hook } = await sealedFolder();
  const seal = async (...args) => (await plugfence(["seal", ...args, "--key-file", keyFile])).code;
  const older = join(dir, "older.md");
  Deno.writeTextFileSync(older, "written before the hook");
  Deno.removeSync(notes);
  assert.equal(await seal("audit", dir), 1);
  assert.equal(await seal("accept", "--dir", dir, older, notes), 0);
  assert.equal(await seal("rotate", dir), 0);
  assert.equal(await seal("audit", dir), 0);
  await hook("Pre", "Read", older);
});
