import assert from "node:assert/strict";
import contract from "./contract.json" with { type: "json" };
import { commandFlags, exportedNames, jsonFields } from "./surface.ts";

// contract.json lists what users may rely on. Additions pass; removals fail.

function assertKept(promised, present) {
  const lost = Object.entries(promised).flatMap(([owner, names]) =>
    names.filter((name) => !present[owner]?.includes(name))
      .map((name) => `${owner}: ${name}`)
  );
  assert.deepEqual(lost, []);
}

Deno.test("the library keeps its public names", () => {
  assertKept(contract.library, exportedNames());
});

Deno.test("every command keeps its flags", async () => {
  assertKept(contract.flags, await commandFlags());
});

Deno.test("every JSON result keeps its fields", async () => {
  assertKept(contract.fields, await jsonFields(Object.keys(contract.fields)));
});
