import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { acceptedFolder, shell } from "./support.ts";

Deno.test("a name that is not UTF-8 is unreadable, even beside a sealed twin", async () => {
  const { dir, seal } = await acceptedFolder({ "caf\uFFFD.md": "a", "twin\uFFFD/b.md": "b" });
  assert.equal((await seal("audit")).code, 0);
  const script = `e=$(printf '\\351'); echo poison > caf$e.md; mkdir d$e twin$e`;
  assert.equal(shell(script, { cwd: dir }).code, 0);

  const { code, stdout } = await seal("audit");
  assert.equal(code, 2);
  for (const name of ["caf\uFFFD.md", "d\uFFFD", "twin\uFFFD"]) {
    assert.match(stdout, new RegExp(`^unreadable +${name} .*UTF-8`, "m"));
  }
  assert.match(stdout, /verified: 2 of 5/);
  const rotated = await seal("rotate");
  assert.equal(rotated.code, 2);
  assert.match(rotated.stderr, /"caf\uFFFD.md" cannot be read.*UTF-8/);
});

Deno.test("the hook says why it cannot read a path", async () => {
  const { dir, hook } = await acceptedFolder();
  Deno.symlinkSync("loop", join(dir, "loop"));
  for (const name of ["loop/x", "n".repeat(300), "a.md\0"]) {
    const { code, stderr } = await hook("Pre", "Read", name);
    assert.equal(code, 2);
    assert.match(stderr, /^error: Cannot read ".*" in shared memory: .*\n$/);
  }
});

Deno.test("a path through a file is absent: free if it is new, and deleted if not", async () => {
  const { dir, seal, hook } = await acceptedFolder({ "a.md": "a", "sub/b.md": "b" });
  assert.equal((await hook("Pre", "Read", "a.md/x")).code, 0);
  Deno.removeSync(join(dir, "sub"), { recursive: true });
  Deno.writeTextFileSync(join(dir, "sub"), "now a file");
  assert.match((await hook("Pre", "Read", "sub/b.md")).stderr, /\(deleted\)/);
  assert.match((await seal("accept", "sub/b.md")).stdout, /^forgotten/);
});

Deno.test("a link in the place of a seal blocks a new file until accept clears it", async () => {
  const { dir, seal, hook } = await acceptedFolder();
  Deno.symlinkSync("nowhere", join(dir, "new.md.pfseal"));
  assert.equal((await hook("Pre", "Write", "new.md")).code, 2);
  assert.match((await seal("accept", "new.md")).stdout, /^forgotten/);
  assert.equal((await hook("Pre", "Write", "new.md")).code, 0);
});

Deno.test("a named pipe is refused as a key, a ledger, a memory file or a seal", async () => {
  const { keyFile, ledgerFile, dir, seal, hook } = await acceptedFolder();
  const notes = join(dir, "a.md");
  for (const path of [keyFile, ledgerFile, notes, `${notes}.pfseal`]) {
    const bytes = Deno.readFileSync(path);
    assert.equal(shell(`rm '${path}' && mkfifo '${path}'`, { cwd: dirname(path) }).code, 0);
    using pipe = Deno.openSync(path, { read: true, write: true });
    for (const run of [() => seal("audit"), () => hook("Pre", "Read", "a.md")]) {
      // A command that wrongly reads the key gets it, so this fails rather than hangs.
      pipe.writeSync(bytes);
      const { code, stdout, stderr } = await run();
      assert.notEqual(code, 0);
      assert.match(stdout + stderr, /not a regular file|unsealed/);
    }
    Deno.removeSync(path);
    Deno.writeFileSync(path, bytes);
  }
});
