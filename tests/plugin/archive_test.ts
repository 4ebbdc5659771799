import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { scanPlugin } from "../../src/scan/scan.ts";
import { scanFiles, summarize } from "../support/scan.ts";
import {
  makeFile,
  onlyPlugin,
  PAYLOAD,
  pluginsOf,
  refusalsOf,
  SKILL,
  tar,
  tgz,
  zip,
} from "./support.ts";

const MEGABYTE = 1024 * 1024;

/** Changes a field of a zip's last directory record. */
function tamper(bytes, change) {
  const copy = Buffer.from(bytes);
  change(copy.subarray(copy.lastIndexOf("PK\x01\x02")));
  return copy;
}

for (
  const [name, bytes, root] of [
    ["notes.zip", zip({ "SKILL.md": SKILL }), "."],
    ["notes.skill", zip({ "notes/SKILL.md": SKILL }), "notes"],
    ["notes.tar", await tar([["./SKILL.md", SKILL]]), "."],
    ["notes.tgz", await tgz([["package/SKILL.md", SKILL]]), "package"],
    ["no-ending", zip({ "SKILL.md": SKILL }), "."],
  ]
) {
  Deno.test(`${name} is read like the folder that it holds`, async () => {
    const result = await scanPlugin(makeFile(name, bytes));
    assert.deepEqual([result.root, result.id, result.grade], [root, "notes", "A"]);
  });
}

Deno.test("what the Finder adds to a zip is read with its one plugin", async () => {
  const file = makeFile("a.zip", zip({ "a/SKILL.md": SKILL, "__MACOSX/a/._SKILL.md": PAYLOAD }));
  assert.deepEqual((await onlyPlugin(file)).files, ["../__MACOSX/a/._SKILL.md", "SKILL.md"]);
});

Deno.test("an archive of several plugins keeps its own faults in a result", async () => {
  const file = makeFile("a.zip", zip({ "a/SKILL.md": SKILL, "b/SKILL.md": SKILL, "../x": "" }));
  assert.deepEqual((await pluginsOf(file)).map((plugin) => refusalsOf(plugin) !== ""), [
    false,
    false,
    true,
  ]);
});

for (
  const [name, bytes, member] of [
    ["data.zip", zip({ "in.tgz": await tgz([["run.sh", PAYLOAD]]) }), "in.tgz!/run.sh"],
    ["report.docx", zip({ "word/run.sh": PAYLOAD }), "word/run.sh"],
    ["run.sh.gz", gzipSync(PAYLOAD), "run.sh"],
    ["logo.png", Buffer.concat([Buffer.from("\x89PNG\0", "latin1"), zip({ run: PAYLOAD })]), "run"],
  ]
) {
  Deno.test(`a payload inside ${name} is found`, async () => {
    const { grade, findings } = await scanFiles({ "SKILL.md": SKILL, [name]: bytes });
    assert.deepEqual([grade, findings[0].file], ["FAIL", `${name}!/${member}`]);
  });
}

const SCRIPT = zip({ "run.sh": PAYLOAD });
const ZEROS = new Uint8Array(2 * MEGABYTE);

function withoutFirstRecord() {
  const bytes = Buffer.from(zip({ "run.sh": PAYLOAD, "a.txt": "a" }));
  const [second, end] = [bytes.lastIndexOf("PK\x01\x02"), bytes.lastIndexOf("PK\x05\x06")];
  bytes.writeUInt32LE(end - second, end + 12);
  bytes.writeUInt32LE(second, end + 16);
  return bytes;
}

for (
  const [what, bytes, reason] of [
    ["an encrypted member", tamper(SCRIPT, (record) => record[8] |= 1), /run\.sh: encrypted/],
    ["an unknown method", tamper(SCRIPT, (record) => record[10] = 14), /method 14/],
    ["a size that lies", tamper(SCRIPT, (record) => record[24] = 9), /not the size/],
    ["a zip before a zip", Buffer.concat([SCRIPT, zip({ "a.txt": "a" })]), /does not list/],
    ["a member that the directory leaves out", withoutFirstRecord(), /does not list/],
    [
      "a member with two names",
      tamper(zip({ "run.sh": "ls" }), (record) => record[51] = 0x78),
      /two names/,
    ],
    ["a zip that is cut short", SCRIPT.subarray(0, 60), /cut short/],
    ["a tar that is cut short", (await tar([["a", "a".repeat(2000)]])).subarray(0, 900), /damaged/],
    ["a gzip that is cut short", gzipSync(PAYLOAD).subarray(0, 30), /damaged/],
    ["a 7z archive", Buffer.from("7z\xbc\xaf\x27\x1c\0\0", "latin1"), /7z archives cannot/],
    ["a huge member", zip({ a: ZEROS }), /a: over the limit of 1 MB a file/],
    ["a huge gzip", gzipSync(ZEROS), /over the limit of 1 MB a file/],
    ["a tar bomb", await tgz([["a", ZEROS], ["b", ZEROS]]), /over the limit of 3 MB unpacked/],
    [
      "a zip bomb",
      zip(Object.fromEntries([..."abcde"].map((name) => [name, ZEROS.subarray(MEGABYTE)]))),
      /over the limit of 3 MB unpacked/,
    ],
    ["a fourth level", zip({ b: zip({ c: zip({ d: SCRIPT }) }) }), /limit of 3 nested archives/],
    ["two members of one name", await tar([["a", "1"], ["./a", "2"]]), /two things of this name/],
    [
      "a member behind a link",
      await tar([["a", { type: "symlink", linkname: "." }], ["a/b", "x"]]),
      /two things of this name/,
    ],
    ["a device", await tar([["a", { type: "character-device" }]]), /pipe, socket or device/],
  ]
) {
  Deno.test(`${what} makes the scan incomplete`, async () => {
    const limits = { fileBytes: MEGABYTE, unpackedBytes: 3 * MEGABYTE };
    const result = await scanFiles({ "SKILL.md": SKILL, "data.bin": bytes }, { limits });
    assert.match(refusalsOf(result.coverage), reason);
    assert.equal(result.grade, null);
  });
}

for (const name of ["../x.sh", "a/../../x.sh", "/etc/x.sh", "..\\x.sh", "C:\\x.sh"]) {
  Deno.test(`the member ${name} is a finding`, async () => {
    const result = await scanPlugin(makeFile("a.zip", zip({ "SKILL.md": SKILL, [name]: "ls" })));
    assert.deepEqual([summarize(result), result.complete], [["high escaping-path"], false]);
  });
}

Deno.test("a link in an archive never reaches the disk", async () => {
  const link = { type: "symlink", linkname: "../a.tar" };
  const plugin = await onlyPlugin(makeFile("a.tar", await tar([["SKILL.md", SKILL], ["l", link]])));
  assert.match(refusalsOf(plugin), /^l: a symbolic link that leaves the target/);
  assert.equal(plugin.tree.kindOf("../a.tar"), "missing");
});

Deno.test("a folder cannot pose as an archive's members", async () => {
  const result = await scanFiles({ "SKILL.md": SKILL, "a.zip": SCRIPT, "a.zip!/run.sh": "ls" });
  assert.match(refusalsOf(result.coverage), /cannot be told from/);
});

Deno.test("all of 100,000 files are listed", async () => {
  const first = Buffer.from((await tar([["f000000", ""]])).subarray(0, 512));
  const blocks = Array.from({ length: 100_000 }, (_, index) => {
    // Patching one header is much quicker than packing each member.
    const digits = String(index).padStart(6, "0");
    const block = Buffer.from(first);
    block.write(digits, 1);
    const sum = parseInt(first.toString("latin1", 148, 154), 8) +
      [...digits].reduce((total, digit) => total + Number(digit), 0);
    block.write(sum.toString(8).padStart(6, "0"), 148);
    return block;
  });
  const plugin = await onlyPlugin(
    makeFile("a.tar", Buffer.concat([...blocks, Buffer.alloc(1024)])),
  );
  assert.deepEqual([plugin.files.length, plugin.skipped], [100_000, []]);
});
