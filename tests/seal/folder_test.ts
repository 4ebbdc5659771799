import assert from "node:assert/strict";
import { join } from "node:path";
import { auditMemory } from "../../src/seal/audit.ts";
import { folderMemory } from "../../src/seal/folder.ts";
import { rotateSession } from "../../src/seal/rotate.ts";
import { createSession, openSession } from "../../src/seal/session.ts";
import { makeFolder } from "../support/cli.ts";
import { sign, startSession } from "./support.ts";

async function audit(session, folder, options) {
  const entries = await session.hold((ledger) =>
    auditMemory(ledger, folderMemory(folder, options))
  );
  return entries.filter(({ status }) => status !== "ok").map((it) => `${it.status} ${it.location}`);
}

Deno.test("an audit finds each kind of fault, in each layout", async () => {
  const { session } = startSession();
  const seal = (name) => sign(session, name, { namespace: "patterns", name });
  const [stale, a, b] = [await seal("a"), await seal("a"), await seal("b")];
  for (
    const [files, expected, options] of [
      [{ "a.json": a, "b.json": b }, []],
      [{ "patterns/a": a, "patterns/b.sealed.json": b }, []],
      [{ "1.json": a, "2.json": b }, []],
      [{ "a.json": a }, ["deleted patterns/b"]],
      [{}, ["deleted patterns/a", "deleted patterns/b"]],
      [{}, [], { namespace: "collaboration" }],
      [{ a: stale, b }, ["replayed a"]],
      [{ a: "poison", b }, ["unsealed a"]],
      [{ a, b, c: "poison" }, ["unsealed c"]],
      [{ a, b, c: b }, ["wrong-name c"]],
      [{ 1: a, 2: b, 3: b }, ["wrong-name 3"]],
      [{ a, c: b }, ["wrong-name c", "deleted patterns/b"]],
      [{ "patterns/a": a, "other/b": b }, ["wrong-namespace other/b", "deleted patterns/b"]],
      [{ a }, ["wrong-namespace a"], { namespace: "collaboration" }],
    ]
  ) assert.deepEqual(await audit(session, makeFolder(files), options), expected);
});

Deno.test("a rotation can leave the old key alone, but never reuses it", async () => {
  const { keyFile, session } = startSession();
  const folder = makeFolder({ plan: await sign(session, "a") });
  await assert.rejects(rotateSession(keyFile, folderMemory(folder), keyFile), /old key/);
  await rotateSession(keyFile, folderMemory(folder), `${keyFile}2`);
  assert.deepEqual(await audit(openSession(`${keyFile}2`), folder), []);
  assert.deepEqual(await audit(openSession(keyFile), folder), ["wrong-key plan"]);
});

Deno.test("a rotation that died between its two renames is finished by the next", async () => {
  const { keyFile, ledgerFile } = startSession();
  const folder = makeFolder();
  Deno.writeTextFileSync(join(folder, "plan"), await sign(createSession(`${keyFile}.next`), "a"));
  Deno.renameSync(`${keyFile}.next.ledger`, ledgerFile);
  assert.deepEqual((await rotateSession(keyFile, folderMemory(folder))).carried, ["plan"]);
});
