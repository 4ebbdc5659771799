import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { createSession } from "../../src/seal/session.ts";
import { makeFolder, plugfence } from "../support/cli.ts";
import { acceptedFolder, namesIn, shell, sign, startSession } from "./support.ts";

Deno.test("rotate leaves alone whatever a user keeps at KEY.next", async () => {
  const makers = [
    (path) => Deno.writeTextFileSync(path, "my notes"),
    (path) => Deno.mkdirSync(path),
    (path) => createSession(path),
    (path) => Deno.copyFileSync(startSession().keyFile, path),
    (path, keyFile) => Deno.copyFileSync(keyFile, path),
  ];
  for (const make of makers) {
    const { keyFile, seal } = await acceptedFolder();
    make(`${keyFile}.next`, keyFile);
    const before = namesIn(dirname(keyFile));
    assert.equal((await seal("rotate")).code, 0);
    assert.deepEqual(namesIn(dirname(keyFile)), before);
  }
});

Deno.test("rotate does not drop the entries that were carried over to KEY.next", async () => {
  const { keyFile, seal } = await acceptedFolder();
  const toNext = ["rotate", "--new-key-file", `${keyFile}.next`];
  await seal(...toNext);
  const { code, stderr } = await seal("rotate");
  assert.equal(code, 64);
  assert.match(stderr, /--new-key-file/);
  assert.match((await seal(...toNext)).stdout, /carried over: 1\. Left behind: 0/);
});

Deno.test("rotate goes on from a staged key, at whichever step the last one died", async () => {
  for (const damage of [": > key.pfnext; rm $l", "rm $l", ": > $l", ":"]) {
    const { keyFile, seal } = await acceptedFolder();
    createSession(`${keyFile}.pfnext`);
    shell(`l=key.pfnext.ledger; ${damage}`, { cwd: dirname(keyFile) });
    assert.match((await seal("rotate")).stdout, /carried over: 1\./);
    assert.deepEqual(namesIn(dirname(keyFile)), ["key", "key.ledger"]);
  }
  const { keyFile, ledgerFile } = startSession();
  const dir = makeFolder({ plan: await sign(createSession(`${keyFile}.pfnext`), "a") });
  Deno.renameSync(`${keyFile}.pfnext.ledger`, ledgerFile);
  const { stdout } = await plugfence(["seal", "rotate", dir, "--key-file", keyFile]);
  assert.match(stdout, /carried over: 1\./);
});

Deno.test("a file is not passed over for having the name of a staged key", async () => {
  const dir = makeFolder({ "key.next": "poison", "key.pfnext": "poison" });
  createSession(join(dir, "key"));
  const { stdout } = await plugfence(["seal", "audit", dir, "--key-file", join(dir, "key")]);
  assert.match(stdout, /^unsealed +key.next .*\nunsealed +key.pfnext /);
});

Deno.test("a rotation that runs out of room says that it must be run again", async () => {
  const { dir, flags, seal } = await acceptedFolder({ "a.md": "a", "b.md": "b".repeat(20_000) });
  const args = ["seal", "rotate", ...flags];
  const { stderr } = shell(`trap '' XFSZ; ulimit -f 8; exec "$@"`, { cwd: dir, args });
  assert.match(stderr, /b\.md\.pfseal.*wrong-key.*run it again/);
  assert.match((await seal("audit")).stdout, /^wrong-key +a.md/);
  assert.equal((await seal("rotate")).code, 0);
  assert.equal((await seal("audit")).code, 0);
});
