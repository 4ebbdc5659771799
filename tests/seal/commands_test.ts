import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { bindHash } from "../../src/seal/witness.ts";
import { makeFolder, plugfence } from "../support/cli.ts";
import { acceptedFolder, PLAN, sign, startSession } from "./support.ts";

const ENTRY = ["--namespace", PLAN.namespace, "--name", PLAN.name];

Deno.test("keygen makes a private key and ledger, and never overwrites", async () => {
  const keyFile = join(makeFolder(), "key");
  assert.equal((await plugfence(["seal", "keygen", "--key-file", keyFile])).code, 0);
  const key = Deno.readTextFileSync(keyFile);
  for (const file of [keyFile, `${keyFile}.ledger`]) {
    assert.equal(Deno.statSync(file).mode & 0o777, 0o600);
  }
  assert.equal((await plugfence(["seal", "keygen", "--key-file", keyFile])).code, 64);
  assert.equal(Deno.readTextFileSync(keyFile), key);
});

Deno.test("verify gives back the exact bytes, or nothing", async () => {
  const { keyFile, ledgerFile, session } = startSession();
  const seal = (verb, input) =>
    plugfence(["seal", verb, "--key-file", keyFile, ...ENTRY], { input });
  const old = await sign(session, "old");
  const bytes = Uint8Array.from({ length: 200_000 }, (_, at) => 255 - at % 256);
  const { stdout: envelope } = await seal("sign", bytes);
  assert.deepEqual((await seal("verify", `\uFEFF${envelope}\r\n`)).bytes, bytes);

  const replayed = await seal("verify", old);
  assert.deepEqual([replayed.code, replayed.stdout], [1, ""]);
  assert.match(replayed.stderr, /replayed/);
  Deno.writeTextFileSync(ledgerFile, Deno.readTextFileSync(ledgerFile).replace("2,2,", "2,1,"));
  assert.equal((await seal("verify", old)).code, 2);
  Deno.removeSync(ledgerFile);
  const unanswered = await seal("verify", envelope);
  assert.deepEqual([unanswered.code, unanswered.stdout], [2, ""]);
});

Deno.test("audit names what is wrong, and rotate leaves it behind", async () => {
  const { keyFile, session } = startSession();
  const folder = makeFolder({ "plan.json": await sign(session, "a"), "planted.json": "poison" });
  await sign(session, "b", { ...PLAN, name: "lost" });
  const seal = (verb, ...args) => plugfence(["seal", verb, folder, "--key-file", keyFile, ...args]);
  const audited = await seal("audit");
  assert.equal(audited.code, 1);
  assert.match(audited.stdout, /^unsealed +planted.json .*\ndeleted +patterns\/lost /);

  const key = Deno.readTextFileSync(keyFile);
  const { carried, dropped, ended } = JSON.parse((await seal("rotate", "--format", "json")).stdout);
  assert.deepEqual([carried, dropped.length, ended], [["plan.json"], 2, ["patterns/lost"]]);
  assert.notEqual(Deno.readTextFileSync(keyFile), key);
  Deno.removeSync(join(folder, "planted.json"));
  assert.equal((await seal("audit")).code, 0);

  const { stderr } = await plugfence(["seal", "rotate", "--key-file", keyFile]);
  assert.match(stderr, /lacks 1 of the ledger's entries, such as patterns\/plan, as no folder/);
});

Deno.test("witness stamps and verifies as dream-machine does", async () => {
  const cwd = makeFolder({ "report.md": "hello\n" });
  const witness = "f1b8d78da410278f6edfca13c3167599137fd92a46e33c961140eea345438e70";
  const hash = createHash("sha256").update("hello\n").digest("hex");
  const run = (verb, ...args) => plugfence(["witness", verb, "report.md", ...args], { cwd });

  const [lines, recipe] = (await run("stamp", " ABC1234 ")).stdout.split("\n\n");
  assert.equal(
    lines,
    `report_sha256 : ${hash}\nsession_commit: abc1234\nwitness       : ${witness}`,
  );
  const recomputed = new Deno.Command("sh", { args: ["-c", recipe], cwd }).outputSync().stdout;
  assert(new TextDecoder().decode(recomputed).startsWith(witness));

  assert.match((await run("verify", "abc1234", witness)).stdout, /^✓ witness VALID/);
  const invalid = await run("verify", "abc1234", "0".repeat(64));
  assert.deepEqual([invalid.code, invalid.stdout], [1, ""]);
  assert.match(invalid.stderr, new RegExp(`^✗ witness INVALID — .*\n  expected: ${witness}\n$`));
  assert.equal((await run("stamp", "main")).code, 64);
});

Deno.test("witness refuses a report that never ends", async () => {
  const { code, stderr } = await plugfence(["witness", "stamp", "/dev/zero", "abc1234"]);
  assert.equal(code, 64);
  assert.match(stderr, /has not ended after 500 MB\. Save the report as a file/);
});

Deno.test("bindHash() gives the witness of dream-machine's published report", () => {
  assert.equal(
    bindHash(
      "8984e0cf5bcd850e6122aaec2831b16b74307a2a51e4e0b708118513fe24d64a",
      "3de01079abe64e4a1f2d3fe3b758523705b3bf47",
    ),
    "ec2052aa3ce57068bba6f723ab0a00f9cde7b7a42e5abed71ea4388a43e4a4a4",
  );
});

Deno.test("accept says so when it is given a seal without its file", async () => {
  const { seal } = await acceptedFolder({ "a.md": "a", "b.md": "b" });
  const alone = await seal("accept", "a.md.pfseal");
  assert.equal(alone.code, 64);
  assert.match(alone.stderr, /"a.md.pfseal" is a seal.*"a.md"/);
  const globbed = await seal("accept", "a.md", "a.md.pfseal", "b.md.pfseal");
  assert.deepEqual([globbed.code, globbed.stdout], [0, "sealed  a.md\n"]);
  assert.match(globbed.stderr, /^warning: "b.md.pfseal" is a seal.*\n$/);
});
