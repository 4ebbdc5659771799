import assert from "node:assert/strict";
import { join } from "node:path";
import { SealedStore } from "../../src/seal/store.ts";
import { makeFolder, REPOSITORY } from "../support/cli.ts";
import { openMemoryTable } from "./memory_table.ts";
import { sign, startSession, withFields } from "./support.ts";

function openStore() {
  const { keyFile } = startSession();
  const database = join(makeFolder(), "memory.db");
  const table = openMemoryTable(database);
  const startWriter = (role) =>
    new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", "--cached-only", "tests/seal/writer.ts", keyFile, database, role],
      cwd: REPOSITORY,
    }).spawn().status;
  return { keyFile, table, startWriter, store: new SealedStore(table, { keyFile }) };
}

Deno.test("SealedStore seals the shared namespaces and passes others through", async () => {
  const { store, table } = openStore();
  for (const namespace of ["collaboration", "patterns", "default"]) {
    assert.equal(await store.get(namespace, "a"), undefined);
    await store.set(namespace, "a", "\uFEFFé😀");
    assert.equal(await store.get(namespace, "a"), "\uFEFFé😀");
    assert.equal(table.get(namespace, "a") === "\uFEFFé😀", namespace === "default");
  }
});

Deno.test("SealedStore gives each kind of tampering its own error", async () => {
  const { store, table } = openStore();
  await store.set("patterns", "plan", "old");
  const old = table.get("patterns", "plan");
  await store.set("patterns", "plan", "new");
  await store.set("patterns", "other", "x");
  await store.set("collaboration", "plan", "x");
  const rows = {
    "edited": withFields(table.get("patterns", "plan"), { value: btoa("poison") }),
    "wrong-name": table.get("patterns", "other"),
    "wrong-namespace": table.get("collaboration", "plan"),
    "wrong-key": await sign(startSession().session, "poison"),
    "unsealed": "poison",
    "replayed": old,
  };
  for (const [reason, row] of Object.entries(rows)) {
    table.set("patterns", "plan", row);
    await assert.rejects(store.get("patterns", "plan"), { name: "SealError", reason });
  }
  table.delete("patterns", "plan");
  await assert.rejects(store.get("patterns", "plan"), { reason: "deleted" });
});

Deno.test("a value that was deleted on purpose cannot be brought back", async () => {
  const { store, table } = openStore();
  await store.set("patterns", "plan", "old");
  const old = table.get("patterns", "plan");
  await store.delete("patterns", "plan");
  assert.equal(await store.get("patterns", "plan"), undefined);
  table.set("patterns", "plan", old);
  await assert.rejects(store.get("patterns", "plan"), { reason: "replayed" });
});

Deno.test("a killed writer leaves the old value or the new, and no lock", async () => {
  const { store, table, startWriter } = openStore();
  await store.set("patterns", "plan", "old");
  const old = table.get("patterns", "plan");
  assert.equal((await startWriter("before-store")).signal, "SIGKILL");
  assert.equal(await store.get("patterns", "plan"), "old");
  assert.equal((await startWriter("after-store")).signal, "SIGKILL");
  assert.equal(await store.get("patterns", "plan"), "after-store");
  table.set("patterns", "plan", old);
  await assert.rejects(store.get("patterns", "plan"), { reason: "replayed" });
});

Deno.test("concurrent writers lose nothing and raise no false alarm", async () => {
  const { store, table, startWriter } = openStore();
  const writers = ["a", "b", "c"].map(startWriter);
  await Promise.all(["x", "y"].map((text) => store.set("patterns", "plan", text)));
  assert.deepEqual((await Promise.all(writers)).map(({ code }) => code), [0, 0, 0]);
  assert.deepEqual((await store.audit()).map(({ status }) => status), Array(46).fill("ok"));
  assert.equal(JSON.parse(table.get("patterns", "plan")).sequence, 47);
});

Deno.test("a rotation that was cut short is finished by the next, without the poison", async () => {
  const { store, table, keyFile } = openStore();
  for (const name of ["a", "b", "bad"]) await store.set("patterns", name, name);
  table.set("patterns", "bad", "poison");
  const failing = {
    get: table.get,
    set: (...row) => row[1] === "b" ? Promise.reject(new Error("disk full")) : table.set(...row),
  };
  await assert.rejects(new SealedStore(failing, { keyFile }).rotate(), /disk full/);
  const { carried, dropped } = await store.rotate();
  assert.deepEqual(carried, ["patterns/a", "patterns/b"]);
  assert.deepEqual(dropped, [{ location: "patterns/bad", status: "unsealed" }]);
  assert.equal(await store.get("patterns", "a"), "a");
  await assert.rejects(store.get("patterns", "bad"), { reason: "unsealed" });
});
