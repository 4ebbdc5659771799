import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packProgram, unpackProgram } from "../../src/cache/packed_form.ts";
import { languageOfName } from "../../src/plugin/languages.ts";
import { dialectOf, loadParser } from "../../src/scan/parsers.ts";
import { runSteps } from "../../src/steps.ts";
import { REPOSITORY } from "../support/cli.ts";

/** A field that is absent, false or an empty list means the same to the engine. */
function withoutDefaults(program) {
  const isDefault = (key, value) => value === false || (key === "locals" && value?.length === 0);
  return JSON.parse(
    JSON.stringify(program, (key, value) => isDefault(key, value) ? undefined : value),
  );
}

/** The engine is far slower on nodes of one kind whose fields differ, or stand in another order. */
function assertOneShape(programs, shapes) {
  JSON.stringify(programs, (_, node) => {
    if (!node?.kind) return node;
    if (!shapes.has(node.kind)) shapes.set(node.kind, Object.keys(node));
    assert.deepEqual(Object.keys(node), shapes.get(node.kind));
    return node;
  });
}

async function roundTrip(language, text) {
  await runSteps(loadParser(language));
  const program = dialectOf(language).lower(text, false);
  const packed = packProgram(program, text);
  return [program, packed && unpackProgram(packed, text)];
}

Deno.test("the form of every fixture, and of the engine itself, survives packing", async () => {
  const [languages, shapes] = [new Set(), new Map()];
  for (const folder of ["fixtures", "src/flow"]) {
    for (
      const entry of readdirSync(join(REPOSITORY, folder), { recursive: true, withFileTypes: true })
    ) {
      const language = languageOfName(entry.name)?.language;
      if (!entry.isFile() || !language || language === "other") continue;
      const text = readFileSync(join(entry.parentPath, entry.name), "utf8");
      const [program, copy] = await roundTrip(language, text);
      assert.deepEqual(withoutDefaults(copy), withoutDefaults(program), entry.name);
      assertOneShape([program, copy], shapes);
      languages.add(language);
    }
  }
  assert.equal(languages.size, 4);
});

Deno.test("odd texts and syntax errors survive packing", async () => {
  const text = `a = "\\ud800\\0${"é\\n".repeat(5000)}"; for (k in a) b(...k); try { c( }`;
  const [program, copy] = await roundTrip("javascript", text);
  assert(program.error);
  assert.deepEqual(withoutDefaults(copy), withoutDefaults(program));
});

Deno.test("a function that stands in two places stays one", async () => {
  const code = "class A(g(lambda: 1)):\n  def m(self): super().m()\n";
  const [, copy] = await roundTrip("python", code);
  const [method, type] = copy.body[0].value.parts;
  const [base] = method.value.body[0].args[0].object.parts;
  assert.equal(base.args[0].kind, "function");
  assert.equal(base.args[0], type.bases[0].args[0]);
});

Deno.test("a form that is too deep to read back is not packed", async () => {
  const [, copy] = await roundTrip("javascript", `a${".b".repeat(600)}`);
  assert.equal(copy, undefined);
});
