import assert from "node:assert/strict";
import { join } from "node:path";
import { makeFolder, plugfence } from "../support/cli.ts";
import { acceptedFolder, namesIn, shell } from "./support.ts";

Deno.test("keygen on a full disk leaves nothing behind", async () => {
  const cwd = makeFolder();
  const args = ["seal", "keygen", "--key-file", "key"];
  const { stderr } = shell(`trap '' XFSZ; ulimit -f 0; exec "$@"`, { cwd, args });
  assert.match(stderr, /Cannot create "key"/);
  assert.deepEqual(namesIn(cwd), []);
  assert.equal((await plugfence(args, { cwd })).code, 0);
});

Deno.test("the hook seals a long name, and blocks one that leaves no room for a seal", async () => {
  const { dir, hook } = await acceptedFolder();
  const name = "n".repeat(248);
  Deno.writeTextFileSync(join(dir, name), "text");
  assert.equal((await hook("Post", "Write", name, { content: "text" })).code, 0);
  assert.equal((await hook("Pre", "Read", name)).code, 0);
  assert.match((await hook("Pre", "Write", `${name}n`)).stderr, /too long/);
});

Deno.test("a draft that a killed writer left fails the audit, and is named as one", async () => {
  const { dir, seal } = await acceptedFolder();
  const envelope = Deno.readTextFileSync(join(dir, "a.md.pfseal"));
  for (const content of [envelope, envelope.slice(0, 60), "poison"]) {
    Deno.writeTextFileSync(join(dir, `.plugfence-draft.${crypto.randomUUID()}`), content);
  }
  const { code, stdout } = await seal("audit");
  assert.equal(code, 1);
  assert.equal(stdout.match(/^unsealed +\.plugfence-draft.*cut short.*delete it$/gm)?.length, 3);
});

Deno.test("a seal, a key and a ledger keep their owner when root replaces them", {
  ignore: Deno.uid() !== 0,
}, async () => {
  const { keyFile, ledgerFile, dir, seal } = await acceptedFolder();
  const paths = [keyFile, ledgerFile, join(dir, "a.md.pfseal")];
  for (const path of paths) Deno.chownSync(path, 1234, 5678);
  assert.equal((await seal("rotate")).code, 0);
  for (const path of paths) {
    const { uid, gid } = Deno.statSync(path);
    assert.deepEqual([uid, gid], [1234, 5678], path);
  }
});
