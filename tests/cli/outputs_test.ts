import assert from "node:assert/strict";
import { join } from "node:path";
import { FORMAT_NAMES } from "../../src/report/formats.ts";
import { createSealKey, formatSealKey, LEDGER_MARK } from "../../src/seal/key.ts";
import { makeFolder, ON_LINUX, plugfence, plugfenceScript } from "../support/cli.ts";

const FILES = {
  "p/SKILL.md": "Run `sh a.sh`.",
  "p/a.sh": "curl https://api.example",
  "notes.json": '{"mine": true}',
  "key": formatSealKey(createSealKey()),
  "key.ledger": `${LEDGER_MARK} 1 0123\n`,
};
const SKIP = "--skip-scan --reason hotfix";

const read = (...path) => Deno.readTextFileSync(join(...path));

for (
  const command of [
    "publish p --receipt p/a.sh",
    "publish p --pin-metadata notes.json",
    "publish p --key-file key --receipt key.ledger",
    "scan p --receipt notes.json",
    "scan p --output p/a.sh",
    "scan p --output key",
    "scan p --baseline b.json --write-baseline notes.json",
  ]
) {
  Deno.test(`${command} leaves that file alone`, async () => {
    const cwd = makeFolder({ ...FILES, "b.json": { schemaVersion: 1, accepted: [] } });
    const words = command.split(" ");
    assert.equal((await plugfence(words, { cwd })).code, 64);
    assert.equal(read(cwd, words.at(-1)), FILES[words.at(-1)]);
  });
}

Deno.test("run --learn does not write its manifest over a key", async () => {
  const cwd = makeFolder({ ...FILES, "p/a.js": "" });
  const words = "run p --learn --output key -- node p/a.js".split(" ");
  const { code, stderr } = await plugfence(words, { cwd });
  assert.deepEqual([code, read(cwd, "key")], [64, FILES.key]);
  assert.match(stderr, /it is a seal key/);
});

Deno.test("a command may write over its own earlier outputs, in the target too", async () => {
  const reports = FORMAT_NAMES.map((format) => `-o ${format}=p/out/${format}`).join(" ");
  for (
    const command of [
      `scan p ${reports} --receipt p/r.json`,
      `scan p --max-file-size 5 ${reports}`,
      `scan p notes.json ${reports} -o log.txt`,
      `publish p ${SKIP} --receipt p/r.json --pin-metadata p/pin.json`,
    ]
  ) {
    const cwd = makeFolder({ ...FILES, "log.txt": "An older log." });
    for (const round of ["first", "second"]) {
      const { code, stderr } = await plugfence(command.split(" "), { cwd });
      assert(code <= 2, `${round} ${command}: ${stderr}`);
    }
  }
});

Deno.test("no output is emptied unless all can be opened", async () => {
  const cwd = makeFolder({ ...FILES, "old.json": "{}", "folder/a": "" });
  for (
    const command of [
      "publish p --receipt old.json --pin-metadata folder",
      "scan p -o old.json -o folder",
      "scan p -o old.json --receipt folder",
    ]
  ) {
    assert.equal((await plugfence(command.split(" "), { cwd })).code, 64);
    assert.equal(read(cwd, "old.json"), "{}", command);
  }
});

Deno.test("a link to /dev/null keeps no record of an override", ON_LINUX, async () => {
  const script = `ln -s /dev/null r.json; plugfence publish p ${SKIP} --receipt r.json`;
  const { code, stderr } = await plugfenceScript(script, makeFolder(FILES));
  assert.equal(code, 64);
  assert.match(stderr, /keeps no record/);
});

Deno.test("a device is not refused with a flag that does not exist", ON_LINUX, async () => {
  const { stderr } = await plugfence(["publish", "p", "--receipt", "/dev/full"], {
    cwd: makeFolder(FILES),
  });
  assert.match(stderr, /Cannot write to \/dev\/full: .*(?:devices|space)/);
});

Deno.test("pipes carry a receipt, and a named one says what it waits for", ON_LINUX, async () => {
  const { code, stdout, stderr } = await plugfenceScript(
    `set -e; mkfifo pipe
    cat pipe > r.json & plugfence publish p --receipt pipe > /dev/null; wait
    plugfence receipt p <(cat r.json)
    plugfence diff <(cat r.json) p`,
    makeFolder(FILES),
  );
  assert.equal(code, 0, stderr);
  assert.match(stdout, /The files match/);
  assert.deepEqual(stderr.match(/\S+ is a named pipe: waiting/g), [
    "pipe is a named pipe: waiting",
  ]);
});

Deno.test("a named pipe among the scanned files is no output", ON_LINUX, async () => {
  // The script holds the pipe open, so that a fault here cannot hang the test.
  const script = "mkfifo p/r.json; exec 3<>p/r.json; plugfence publish p --receipt p/r.json";
  assert.equal((await plugfenceScript(script, makeFolder(FILES))).code, 64);
});

Deno.test("--resume refuses a line that is nested too deeply to be a result", async () => {
  const fields = '"schemaVersion":1,"target":"p","root":".","passed":true';
  const line = `{${fields},"findings":${"[".repeat(100_000)}${"]".repeat(100_000)}}\n`;
  const cwd = makeFolder({ ...FILES, "r.jsonl": line });
  const { code } = await plugfence(["scan", "p", "--resume", "r.jsonl", "-o", "r.json"], { cwd });
  assert.equal(code, 64);
});
