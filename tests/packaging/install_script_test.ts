import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { packArchive } from "../../tools/release/archive.ts";
import { makeFolder, REPOSITORY } from "../support/cli.ts";
import { run, succeed } from "./support.ts";

// The archives here hold a script for a binary. archive_check.ts installs the real one.
const INSTALL = ["sh", join(REPOSITORY, "packaging/install.sh")];
const NAME = "plugfence-1.0.0-linux-x86_64.tar.gz";
const FILES = new Map([
  ["LICENSE", "licence"],
  ["completions/plugfence.bash", "bash"],
  ["completions/_plugfence", "zsh"],
  ["completions/plugfence.fish", "fish"],
]);

function pack(script) {
  return packArchive("plugfence", Buffer.from(`#!/bin/sh\n${script}\n`), FILES);
}

function sumOf(bytes) {
  return createHash("sha256").update(bytes).digest("hex");
}

function release(archive) {
  return { [NAME]: archive, SHA256SUMS: `${"0".repeat(64)}  other\n${sumOf(archive)}  ${NAME}\n` };
}

function filesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile()).sort();
}

const OLD = await pack("echo old");
const NEW = await pack("echo new");

Deno.test("install.sh installs, upgrades and uninstalls under any prefix", async () => {
  const prefix = join(makeFolder(), "with space");
  const words = [...INSTALL, "--prefix", prefix];
  await succeed([...words, NAME], { cwd: makeFolder(release(OLD)) });
  const said = await succeed([...words, join(makeFolder(release(NEW)), NAME)]);
  assert.match(said, /^Installed .*with space\/bin\/plugfence: new\nPut it on your PATH/);
  assert.deepEqual(filesIn(prefix), [
    "bin/plugfence",
    "share/bash-completion/completions/plugfence",
    "share/doc/plugfence/LICENSE",
    "share/fish/vendor_completions.d/plugfence.fish",
    "share/zsh/site-functions/_plugfence",
  ]);
  await succeed([...words, "--uninstall"]);
  assert.deepEqual(filesIn(prefix), []);
});

for (const [flags, place] of [[[], ".local"], [["--prefix=~/opt"], "opt"]]) {
  Deno.test(`install.sh ${flags} installs into ~/${place}`, async () => {
    const HOME = makeFolder();
    await succeed([...INSTALL, ...flags, NAME], { cwd: makeFolder(release(NEW)), env: { HOME } });
    assert.equal(await succeed([join(HOME, place, "bin/plugfence")]), "new\n");
  });
}

const WINDOWS_LINE = `\ufeff${sumOf(NEW).toUpperCase()} *./${NAME}\r\n`;
for (
  const [how, flags, files] of [
    ["given by hand", ["--sha256", sumOf(NEW)], {}],
    ["in a list from Windows", ["--sums", "sums"], { sums: WINDOWS_LINE }],
    ["in a UTF-16 list", [], { SHA256SUMS: Buffer.from(WINDOWS_LINE, "utf16le") }],
  ]
) {
  Deno.test(`install.sh takes a sum ${how}`, async () => {
    const cwd = makeFolder({ [NAME]: NEW, ...files });
    assert.match(await succeed([...INSTALL, ...flags, NAME], { cwd }), /: new$/m);
  });
}

for (
  const [what, files, code, complaint] of [
    ["a changed archive", { ...release(OLD), [NAME]: NEW }, 1, /has the SHA-256 sum/],
    ["an unlisted archive", { [NAME]: NEW, SHA256SUMS: "" }, 1, /does not list it/],
    ["an archive with no sums", { [NAME]: NEW }, 64, /SHA256SUMS is missing/],
    ["a missing archive", {}, 64, /no archive at/],
    ["another kind of file", release(Buffer.from("text")), 1, /not an archive of plugfence/],
    ["a binary that cannot run", release(await pack("exit 126")), 1, /does not run here/],
  ]
) {
  Deno.test(`install.sh refuses ${what}, and keeps the installed version`, async () => {
    const prefix = makeFolder({ "bin/plugfence": "installed" });
    const result = await run([...INSTALL, "--prefix", prefix, NAME], { cwd: makeFolder(files) });
    assert.equal(result.code, code);
    assert.match(result.stderr, complaint);
    assert.deepEqual(filesIn(prefix), ["bin/plugfence"]);
    assert.equal(Deno.readTextFileSync(join(prefix, "bin/plugfence")), "installed");
  });
}

Deno.test("the same files give the same archive", async () => {
  assert.equal(sumOf(await pack("echo new")), sumOf(NEW));
});
