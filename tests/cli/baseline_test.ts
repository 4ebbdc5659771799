import assert from "node:assert/strict";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { makeFolder, ON_LINUX, plugfence, plugfenceScript } from "../support/cli.ts";

const REWRITE = ["--baseline", "b.json", "--write-baseline"];
const calls = (...hosts) => hosts.map((host) => `curl https://${host}.example\n`).join("");

/** Two plugins, and a baseline with a reason for each host that they contact. */
async function reviewed() {
  const plugin = (name, script) => ({
    [`m/${name}/SKILL.md`]: "Run `sh a.sh`.",
    [`m/${name}/plugin.json`]: { name, permissions: {} },
    [`m/${name}/a.sh`]: `${script}# ${"-".repeat(100)}\n`,
  });
  const cwd = makeFolder({ ...plugin("p", calls("one", "two")), ...plugin("q", calls("three")) });
  await plugfence(["scan", "m", "--write-baseline", "b.json", "--reason", "Ours"], { cwd });
  const path = join(cwd, "b.json");
  return { cwd, path, read: () => Deno.readTextFileSync(path) };
}

Deno.test("a full disk leaves the baseline as it was", ON_LINUX, async () => {
  const { cwd, read } = await reviewed();
  const before = read();
  Deno.writeTextFileSync(join(cwd, "m/p/a.sh"), calls("two", "four", "five"));
  const script = `trap '' XFSZ; ulimit -f 1; plugfence scan m ${REWRITE.join(" ")}`;
  const { code, stderr } = await plugfenceScript(script, cwd);
  assert.equal(code, 2, stderr);
  assert.equal(read(), before);
});

Deno.test("a baseline keeps the entries of what the scan did not read", async () => {
  const { cwd, read } = await reviewed();
  const reasons = () => JSON.parse(read()).accepted.map(({ reason }) => reason);
  const before = reasons();
  for (const words of [["m", "--max-file-size", "100"], ["m/p"]]) {
    const { stderr } = await plugfence(["scan", ...words, ...REWRITE], { cwd });
    assert.deepEqual(reasons(), before);
    assert.match(stderr, /Kept \d findings? /);
  }
});

Deno.test("a baseline keeps comments and added fields, and names what it drops", async () => {
  const { cwd, path, read } = await reviewed();
  const noted = read()
    .replace(/"message": .*one\.example.*/, "$& // Until May.")
    .replace(/"message": .*two\.example.*/, '"ticket": 7,\n/* Agreed. */\n$&');
  Deno.writeTextFileSync(path, `// Ask the owners first.\n${noted}`);
  Deno.writeTextFileSync(join(cwd, "m/p/a.sh"), calls("two"));
  const { stderr } = await plugfence(["scan", "m", ...REWRITE], { cwd });
  assert.match(read(), /^\/\/ Ask the owners first\.\n[^]*Agreed\. \*\/\n +"message": .*two\./);
  assert(!read().includes("one.example"));
  assert.equal(parse(read()).accepted.filter(({ ticket }) => ticket === 7).length, 1);
  assert.match(stderr, /Dropped undeclared-net of p.*Ours\n[^]*Until May/);
  assert.equal((await plugfence(["scan", "m", "--baseline", "b.json"], { cwd })).code, 0);
});
