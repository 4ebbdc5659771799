import assert from "node:assert/strict";
import * as fc from "fast-check";
import { lowerProgram } from "../../src/extract/python/statements.ts";

const VALID = {
  "a bare yield": "def f():\n  yield\n  x = yield\n  y = (yield)\n",
  "with and a pair": "async def f():\n  async with a() as (x, y), b as s.z, c as d[0]:\n    pass\n",
  "with and a bracketed receiver": "with (p / 'x').open() as c:\n  pass\n",
  "with and a list of items":
    "def f():\n  with (\n    a(')') as b,  # (\n    c,\n  ):\n    g()\n  h()\n",
  "with and no space": "with(open(x)) as f:\n  g()\nh()\n",
  "a number that ends in its point": "x = 1.\ny = f(2., 3.*4)\n",
  "stars": "x[*a]\nfor x in *a, *b:\n  x += *a, b\n[x for *a, b in c]\ndef f(*a: *T): pass\n",
  "empty patterns": "match a, b:\n  case A() | [] | {}:\n    f()\n  case {a.b: 1}:\n    g()\n",
  "type parameters": "def f[T = int](x: T): pass\ntype A[T] = list[T]\n",
  "a template string": "x = t'a{b}'\n",
  "a continued line with CRLF": "x = 'a' \\\r\n  'b'\r\nif a:\r\n  b()\r\n\r\n  c()\r\n",
  "print as a name": "print = f(print, 1)\n",
  "formats": "f'{x!r:>{w}} {y=} {a:=^10} {d['k']}'\nrf'\\{{([^}}]*)\\}}'\n",
  "with in a docstring": 'def f():\n  """\n  with (a,\n  """\n  with (a, b):\n    g()\n  h()\n',
  "a form feed": "\f\nx = 1\n",
  "several exceptions": "try:\n  a()\nexcept A, B, C:\n  b()\n",
  "an empty file": "",
  "a starred target after another": "[a for a, *_ in b]\nf(a for a, b, *c in d)\n",
  "a grouped number that ends in its point": "x = f(a / 1_000., 2)\n",
  "with and a list that begins with a bracket": "with ((p / 'a').open() as a,\n  b as c):\n  g()\n",
  "a long module of short statements": "name = make(base, 1)\n\n\n".repeat(1000),
};

Deno.test("lowerProgram() reads a sum that is longer than it nests, and names the first error", () => {
  const { body, error } = lowerProgram(`x = ${Array(400).fill("'a'").join(" + ")}\n`);
  assert.deepEqual([error, body[0].value.args.length], [undefined, 400]);
  assert.equal(lowerProgram("a = 1\nb = $\nc = $\n").error.start, 10);
});

for (const [name, code] of Object.entries(VALID)) {
  Deno.test(`lowerProgram() accepts ${name}`, () => {
    assert.equal(lowerProgram(code).error, undefined);
  });
}

Deno.test("lowerProgram() places a syntax error and keeps what follows it", () => {
  const { error, imports } = lowerProgram("x = 1\ny = = 2\nimport os\n");
  assert(error.start >= 6 && error.start < 14);
  assert.deepEqual(imports.map(({ specifier }) => specifier.text), ["os"]);
});

Deno.test("lowerProgram() reports nesting that it cannot follow", () => {
  for (const code of ["[".repeat(5000) + "]".repeat(5000), "a" + ".b()".repeat(5000)]) {
    assert(lowerProgram(code).error);
  }
});

Deno.test("lowerProgram() never throws on broken code", async () => {
  const words = `def class lambda for in if else with as import from match case return yield global
    try except not await async @ ( ) [ ] { } : , . = := += * ** / % ' " f' x y 1 ; -> ...`.split(
    /\s+/,
  );
  const token = fc.constantFrom(...words, "\n", "\n  ");
  await fc.assert(
    fc.property(fc.array(token, { maxLength: 30, size: "max" }), (tokens) => {
      assert(Array.isArray(lowerProgram(tokens.join(" ")).body));
    }),
    { seed: 1, numRuns: 400 },
  );
});
