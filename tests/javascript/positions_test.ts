import { assertEveryHoleIsSeen } from "../support/positions.ts";

const JAVASCRIPT = [
  "[HOLE, ...HOLE]; ({ [HOLE]: HOLE, ...HOLE })",
  "({ [HOLE]() { HOLE }, get [HOLE]() { HOLE }, set [HOLE](v = HOLE) { HOLE } })",
  "({ a = HOLE, b: c = HOLE, [HOLE]: d[HOLE], ...e[HOLE] } = HOLE); [f = HOLE] = HOLE",
  "var { a = HOLE, [HOLE]: b } = HOLE, [c = HOLE] = HOLE",
  "HOLE?.[HOLE]?.(HOLE); new (HOLE)(HOLE); HOLE`${HOLE}`",
  "typeof HOLE; void HOLE; delete a[HOLE]; a[HOLE]++; a[HOLE] ??= HOLE",
  `import("node:fs", HOLE); require("node:fs", HOLE)`,
  "(function () { HOLE }).constructor",
  "class A extends HOLE { [HOLE]; static [HOLE]; [HOLE] = HOLE; static x = HOLE; static { HOLE } }",
  "class A { constructor(a = HOLE) { HOLE } static constructor() { HOLE } set [HOLE](v) {} }",
  "for (HOLE; HOLE; HOLE) HOLE; for (var x = HOLE in HOLE) HOLE; for ({ k = HOLE } of HOLE) HOLE",
  "switch (HOLE) { case HOLE: HOLE; default: HOLE }",
  "try { throw HOLE } catch ({ m = HOLE }) { HOLE } finally { HOLE }",
  "declare\nHOLE;\ntype\nx = HOLE;\nl: HOLE",
];

const TYPESCRIPT = [
  "@d(HOLE) class A { @d(HOLE) x; constructor(@d(HOLE) private y) {} m(@d(HOLE) z) {} }",
  "enum N { A = HOLE } namespace M.L { export const a = HOLE }",
  "typeof HOLE<T>; HOLE as any; <any> HOLE; HOLE!; export = HOLE",
];

const request = (address) => `fetch("${address}")`;

Deno.test("a call is seen wherever JavaScript lets one stand", async () => {
  await assertEveryHoleIsSeen(JAVASCRIPT, "js", request);
});

Deno.test("a call is seen wherever TypeScript lets one stand", async () => {
  await assertEveryHoleIsSeen(TYPESCRIPT, "ts", request);
});
