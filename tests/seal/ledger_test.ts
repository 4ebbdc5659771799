import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { formatLedger } from "../../src/seal/ledger_file.ts";
import { openSession, signValue, verifyValue } from "../../src/seal/session.ts";
import { PLAN, sign, startSession } from "./support.ts";

Deno.test("a ledger that is changed, cut, extended or swapped gives no answer", async () => {
  const { keyFile, ledgerFile, session } = startSession();
  const envelope = await sign(session, "a");
  const good = Deno.readFileSync(ledgerFile);
  const damaged = [
    ...[...good.keys()].flatMap((at) => [good.with(at, good[at] ^ 1), good.slice(0, at)]),
    Buffer.concat([good, Buffer.from("garbage\n")]),
    Deno.readFileSync(startSession().ledgerFile),
  ];
  for (const bytes of damaged) {
    Deno.writeFileSync(ledgerFile, bytes);
    await assert.rejects(verifyValue(openSession(keyFile), PLAN, envelope), {
      name: "LedgerError",
    });
  }
});

Deno.test("a record that a killed writer left unfinished is ignored, then replaced", async () => {
  const { keyFile, ledgerFile, session } = startSession();
  const envelope = await sign(session, "a");
  const good = Deno.readTextFileSync(ledgerFile);
  const record = `["patterns","${"long".repeat(30)}",9,9,true]\n`;
  for (const length of [1, 2, 100, record.length]) {
    Deno.writeTextFileSync(ledgerFile, good + record.slice(0, length));
    assert.equal((await verifyValue(openSession(keyFile), PLAN, envelope)).sequence, 1);
    const next = await sign(openSession(keyFile), "b");
    assert.equal((await verifyValue(openSession(keyFile), PLAN, next)).sequence, 2);
  }
});

Deno.test("an envelope that could not be delivered leaves the last one valid", async () => {
  const { session } = startSession();
  const envelope = await sign(session, "a");
  const draft = { ...PLAN, writer: "w", value: Buffer.from("b") };
  await assert.rejects(signValue(session, draft, () => Promise.reject(new Error("full"))), /full/);
  assert.equal((await verifyValue(session, PLAN, envelope)).sequence, 1);
});

Deno.test("a value that is newer than the ledger does not verify", async () => {
  const { ledgerFile, session } = startSession();
  const empty = Deno.readFileSync(ledgerFile);
  const envelope = await sign(session, "a");
  Deno.writeFileSync(ledgerFile, empty);
  await assert.rejects(verifyValue(session, PLAN, envelope), { reason: "unrecorded" });
});

Deno.test("compaction keeps the state and the mode, and those who waited follow it", async () => {
  const { keyFile, ledgerFile, session } = startSession();
  const records = Array.from({ length: 1100 }, (_, n) => `["patterns","plan",${n},${n},true]`);
  Deno.writeFileSync(ledgerFile, formatLedger(session.key, records));
  const envelopes = await Promise.all([1, 2, 3].map(() => sign(openSession(keyFile), "a")));
  assert.deepEqual(envelopes.map((it) => JSON.parse(it).sequence).sort(), [1100, 1101, 1102]);
  const { size, mode } = Deno.statSync(ledgerFile);
  assert(size < 1000);
  assert.equal(mode & 0o777, 0o600);
});
