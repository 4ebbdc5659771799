import assert from "node:assert/strict";
import { basename } from "node:path";
import { attempt } from "../../src/attempt.ts";
import { spawnPlugfence } from "../support/cli.ts";
import { acceptedFolder, namesIn } from "./support.ts";

Deno.test("a signal during a write leaves no draft", async () => {
  const names = ["a.md", "b.md", "c.md"];
  const large = "text ".repeat(1_000_000);
  const { dir, flags, seal } = await acceptedFolder(
    Object.fromEntries(names.map((name) => [name, large])),
  );
  const before = namesIn(dir);
  for (const [signal, args] of [["SIGTERM", ["accept", ...names]], ["SIGINT", ["rotate"]]]) {
    using watcher = Deno.watchFs(dir);
    const child = spawnPlugfence(["seal", ...args, ...flags], { cwd: dir });
    const ended = child.output();
    const drafted = (async () => {
      for await (const { paths } of watcher) if (basename(paths[0]).startsWith(".")) return true;
    })();
    if (await Promise.race([drafted, ended.then(() => false)])) {
      attempt(() => child.kill(signal));
    }
    const { code, signal: killedBy, stderr } = await ended;
    assert.deepEqual(namesIn(dir), before);
    // On a busy machine, the writing may be over before the signal is sent.
    if (code === 0 || killedBy) continue;
    assert.equal(code, signal === "SIGINT" ? 130 : 143);
    assert.match(new TextDecoder().decode(stderr), /^Interrupted.*run it again/i);
  }
  assert.equal((await seal("rotate")).code, 0);
  assert.equal((await seal("audit")).code, 0);
});
