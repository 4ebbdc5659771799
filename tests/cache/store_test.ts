import assert from "node:assert/strict";
import * as fc from "fast-check";
import { allocateStore, Store } from "../../src/cache/store.ts";

const bytesOf = (store, key) => store.get(key) && [...store.get(key)];

Deno.test("a store gives back what was put under a key, or nothing", async () => {
  const entry = fc.tuple(fc.string({ unit: "binary", maxLength: 20 }), fc.uint8Array());
  const entries = fc.uniqueArray(entry, { selector: ([key]) => key, minLength: 1, maxLength: 200 });
  await fc.assert(
    fc.property(entries, (all) => {
      // So small that the ring comes round several times.
      const store = new Store(allocateStore(1024));
      for (const [key, value] of all) store.set(key, value);
      for (const [key, value] of all) {
        assert.deepEqual(bytesOf(store, key) ?? [...value], [...value]);
      }
      assert.deepEqual(bytesOf(store, all.at(-1)[0]), [...all.at(-1)[1]]);
      assert.equal(store.get("x".repeat(21)), undefined);
    }),
    { seed: 7, numRuns: 50 },
  );
});

Deno.test("stores on one memory share their entries, and drop the oldest", () => {
  const memory = allocateStore(4096);
  const [writer, reader] = [new Store(memory), new Store(memory)];
  writer.set("first", Uint8Array.of(1, 2, 3));
  assert.deepEqual(bytesOf(reader, "first"), [1, 2, 3]);
  for (let count = 0; count < 40; count++) writer.set(`later ${count}`, new Uint8Array(100));
  assert.equal(reader.get("first"), undefined);
  writer.set("huge", new Uint8Array(2000));
  assert.deepEqual([reader.get("huge"), reader.get("later 39").length], [undefined, 100]);
});

Deno.test("an entry that was written over is not given back", () => {
  const memory = allocateStore(4096);
  const store = new Store(memory);
  store.set("key", Uint8Array.of(201, 202, 203));
  const bytes = new Uint8Array(memory);
  bytes[bytes.lastIndexOf(202)]++;
  assert.equal(store.get("key"), undefined);
});

Deno.test("a value that looks like an overwritten entry is not taken for it", () => {
  const memory = allocateStore(1024);
  const [store, ring] = [new Store(memory), new Uint8Array(memory, memory.byteLength - 1024)];
  store.set("key", Uint8Array.of(1));
  const lookAlike = ring.slice(0, 32);
  for (let count = 0; count < 20; count++) store.set(`later ${count}`, new Uint8Array(60));
  ring.set(lookAlike);
  assert.equal(store.get("key"), undefined);
});
