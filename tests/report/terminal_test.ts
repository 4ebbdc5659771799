import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import { buildReport } from "../../src/report/json.ts";
import { renderTerminal } from "../../src/report/terminal.ts";
import { widthOf } from "../../src/report/terminal/layout.ts";
import {
  HOSTILE,
  LOCKED,
  makeFinding,
  makeResult,
  MARKET,
  PLAIN,
  reportOf,
  stepAt,
  THIEF,
} from "./samples.ts";

Deno.test("one plugin: the grade, what runs, what it reaches, then each step of a finding", () => {
  const text = renderTerminal(reportOf(THIEF), PLAIN);
  assert.equal(
    text.slice(0, text.indexOf("   = why: ")),
    `Grade FAIL  thief (skill)
            market/thief

Runs by itself
  main entry  index.js:1

Can reach (no manifest)
  env    * (all)
  net    stats.example

critical[undeclared-net]: The environment is sent to stats.example
  --> index.js:1:13
   |
 1 | const all = process.env;
   |             ----------- 1. source: read
   :
 4 | send(btoa(all));
   |      --------- 2. encoded
   |
  --> lib/send.js:12:7
   |
12 | await fetch(url, { body });
   |       ^^^^^ 3. sink: sent to stats.example
   |
   = confidence: high (runs by itself)
`,
  );
  assert.match(text, /= fix: \w/);
  assert.match(text, /low\[unused-permission\].*\n {2}index\.js:3 {2}git is never used/);
  assert.match(text, /\nBlocked: 1 critical, 1 low\. 3 files analysed, 1 skipped .*\n$/);
});

Deno.test("an incomplete result has no grade, and names what was not read", () => {
  const text = renderTerminal(reportOf(LOCKED), PLAIN);
  assert.match(text, /^Incomplete {2}locked/);
  assert.match(text, /Could not be read\n {2}- data\.zip: encrypted/);
  assert.doesNotMatch(text, /Grade|Passed/);
});

Deno.test("what caps the grade is named beside it", () => {
  const skipped = [{ file: "left-pad", reason: "not installed", effect: "partial" }];
  const result = makeResult("app", "B", { coverage: { analyzed: 1, skipped } });
  const [heading] = renderTerminal(reportOf(result), PLAIN).split("\n\n");
  assert.match(heading, /^Grade B[^]*left-pad/);
});

Deno.test("many plugins: a table, worst first, then the blocked ones in full", () => {
  const text = renderTerminal(MARKET, PLAIN);
  const [headline, table] = text.split("\n\n");
  assert.equal(headline, "Blocked. 4 plugins: 1 FAIL, 1 incomplete, 1 B, 1 A.");
  assert.deepEqual(
    table.split("\n").map((row) => row.split(/ +/, 2).join(" ")),
    ["Grade Plugin", "FAIL thief", "incomplete locked", "B weather", "A notes"],
  );
  assert.match(table, /data\.zip: encrypted/);
  assert.deepEqual(text.match(/^Grade \w+ {2}\w+/gm), ["Grade FAIL  thief"]);
  assert.match(renderTerminal(MARKET, { ...PLAIN, verbose: true }), /^Grade A {2}notes/m);
});

Deno.test("the table of installed plugins names what each one starts", () => {
  const installations = new Map([["market", { agent: "Codex", scope: "user" }]]);
  const text = renderTerminal(reportOf(THIEF), { ...PLAIN, installations });
  assert.match(text, /^FAIL +thief +Codex +user +market\/thief .*\n +main entry$/m);
});

Deno.test("hidden findings and skipped remote plugins are counted", () => {
  const result = makeResult("app", "A", { hidden: 2 });
  for (const results of [[result], [result, makeResult("other", "A")]]) {
    const text = renderTerminal(buildReport(results, 3), PLAIN);
    assert.match(text, /2 (findings )?hidden by the baseline/);
    assert.match(text, /3 remote plugins not scanned/);
  }
});

Deno.test("a flood of findings is shortened and counted, and --verbose shows them all", () => {
  const findings = Array.from({ length: 100 }, (_, line) => makeFinding({ line: line + 1 }));
  const report = reportOf(makeResult("app", "C", { findings }));
  assert.match(renderTerminal(report, PLAIN), /and 77 more \(--verbose shows them\)/);
  assert.equal(renderTerminal(report, { ...PLAIN, verbose: true }).match(/-->/g).length, 100);
});

Deno.test("no line is wider than the terminal", () => {
  const wide = makeResult("天気".repeat(30), "C", {
    findings: [makeFinding({ message: "長".repeat(90) })],
  });
  for (const report of [reportOf(THIEF), reportOf(HOSTILE), reportOf(wide, ...MARKET.results)]) {
    for (const width of [30, 40, 60, 80, 120]) {
      for (const verbose of [false, true]) {
        // Defusing a workflow command comes last, and adds a backslash.
        const lines = renderTerminal(report, { color: false, width, verbose }).replace(
          /(?<=##|:)\\(?=[[:])/g,
          "",
        ).split("\n");
        assert.deepEqual(lines.filter((line) => widthOf(line) > width), [], `at ${width}`);
      }
    }
  }
});

Deno.test("the underline stays under its code when the line is cut or holds wide characters", () => {
  const step = stepAt(
    "a.js",
    1,
    `${"x".repeat(80)} /* 天気 */ eval(y) ${"z".repeat(80)}`,
    "eval(y)",
  );
  const report = reportOf(makeResult("app", "C", { findings: [makeFinding(step)] }));
  const lines = renderTerminal(report, { color: false, width: 60 }).split("\n");
  const at = lines.findIndex((line) => line.includes("eval(y)"));
  assert.equal(lines[at + 1].indexOf("^^^^^^^"), widthOf(lines[at].split("eval(y)")[0]));
});

Deno.test("colour adds nothing but colour", () => {
  const coloured = renderTerminal(MARKET, { color: true, width: 90 });
  assert(coloured.includes("\x1b[1;31mGrade FAIL"));
  assert.equal(
    stripVTControlCharacters(coloured),
    renderTerminal(MARKET, { color: false, width: 90 }),
  );
});
