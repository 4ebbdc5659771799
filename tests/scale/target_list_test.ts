import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { parseShard, planScan } from "../../src/cli/scan_sweep.ts";
import { parseTargetList } from "../../src/cli/target_list.ts";
import { isInShard } from "../../src/scan/shard.ts";
import { makeFolder } from "../support/cli.ts";

const PATHS = ["skills/a", "my skills/café", "c#/b.zip"];
/** Of r/a to r/f among 4, worked out with another SHA-256. */
const SHARDS = [3, 1, 3, 2, 1, 3];
const CLEAN = `${PATHS.join("\n")}\n`;
const targetsIn = (content) => [...parseTargetList(Buffer.from(content)).lines.keys()];
const eachLine = (change) => PATHS.map(change).join("\n");

for (
  const [name, content] of Object.entries({
    "a byte-order mark": `\uFEFF${CLEAN}`,
    "UTF-16": Buffer.from(`\uFEFF${CLEAN}`, "utf16le"),
    "UTF-16 without a mark": Buffer.from(CLEAN, "utf16le").swap16(),
    "CRLF": CLEAN.replaceAll("\n", "\r\n"),
    "lone CR": CLEAN.replaceAll("\n", "\r"),
    "NUL for line ends": CLEAN.replaceAll("\n", "\0"),
    "comments and blank lines": `# Mine\n\n${eachLine((path) => `  ${path}\t# why\n`)}`,
    "trailing commas": eachLine((path) => `${path},`),
    "quotes": eachLine((path) => `"${path}", # copied`),
    "repeats": CLEAN + CLEAN,
  })
) {
  Deno.test(`a target list with ${name} reads like a clean one`, () => {
    assert.deepEqual(targetsIn(content), PATHS);
  });
}

Deno.test("a list in a wide or mixed encoding is refused, and not cut up at its NULs", () => {
  const utf32 = (text) => Buffer.from(Uint32Array.from(text, (unit) => unit.charCodeAt(0)).buffer);
  const appended = (text) => Buffer.concat([Buffer.from(CLEAN), Buffer.from(text, "utf16le")]);
  for (const content of [utf32(`\uFEFF${CLEAN}`), utf32("a/b"), appended("a/b"), appended("a\n")]) {
    assert.throws(() => targetsIn(content), /UTF-32.*Save it as UTF-8/);
  }
});

Deno.test("lines of UTF-8 that were added to a wide list are named as the cause", () => {
  const wide = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
  for (const added of ["skills/b\n", "skills/bc\n", "skills/b\r\nskills/c\r\n"]) {
    const content = Buffer.concat([wide(CLEAN), Buffer.from(added)]);
    assert.throws(() => targetsIn(content), /UTF-16 with lines of UTF-8 added/);
  }
  // In UTF-16 these four characters hold six ASCII letters and a line end.
  const path = join(makeFolder({ "慢慢慢上/x": "" }), "慢慢慢上");
  assert.deepEqual(targetsIn(wide(`${path}\n`)), [path]);
  assert.deepEqual(targetsIn(wide("技能/天气\n")), ["技能/天气"]);
});

Deno.test("a path that really ends in a comma or a space is taken as it is", () => {
  const folder = makeFolder({ "a,/x": "", "b /x": "", "c # d/x": "" });
  const paths = ["a,", "b ", "c # d"].map((name) => join(folder, name));
  assert.deepEqual(targetsIn(paths.join("\n")), paths);
  const broken = join(makeFolder({ "a\nb/x": "" }), "a\nb");
  assert.deepEqual(targetsIn(`${broken}\0`), [broken]);
});

Deno.test("a path's shard never changes, since sweeps that are under way depend on it", () => {
  const shardOf = (...path) =>
    [1, 2, 3, 4].find((index) => isInShard({ index, count: 4 }, ...path));
  assert.deepEqual([..."abcdef"].map((name) => shardOf(`r/${name}`)), SHARDS);
  assert.deepEqual([..."abcdef"].map((name) => shardOf("./r/", name)), SHARDS);
});

Deno.test("--shard counts from 1", () => {
  assert.deepEqual(parseShard("8/8"), { index: 8, count: 8 });
  for (const text of ["0/4", "5/4", "1/0", "1", "a/b", "-1/2", "1.5/2"]) {
    assert.throws(() => parseShard(text), /I from 1 to N/);
  }
});

Deno.test("--resume finds its file, before or after a target", () => {
  const plan = (flags, ...args) => {
    const { named, resumed, reports } = planScan(flags, args);
    return [named.join(), resumed, reports.length];
  };
  assert.deepEqual(plan({ resume: true, output: ["r.jsonl"] }, "a"), ["a", "r.jsonl", 1]);
  assert.deepEqual(plan({ resume: "a", output: ["r.jsonl"] }, "b"), ["a,b", "r.jsonl", 1]);
  assert.deepEqual(plan({ resume: "r.jsonl", format: ["jsonl"] }, "a"), ["a", "r.jsonl", 1]);
  assert.deepEqual(plan({ resume: "r", output: ["jsonl=r", "r.html"] }, "a"), ["a", "r", 2]);
  assert.throws(() => plan({ resume: true, output: ["r.json"] }), /JSONL file/);
  assert.throws(() => plan({ resume: "r.jsonl", receipt: "x" }), /one whole scan/);
});
