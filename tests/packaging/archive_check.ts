// Files named *_check.ts need the output of `make package`. `make test-packaging` runs them.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../../src/version.ts";
import { makeFolder, REPOSITORY } from "../support/cli.ts";
import { DEMO, DIST, packedArchive, run, succeed, unpackArchive } from "./support.ts";

const UNPACKED = await unpackArchive();

function readText(name) {
  return Deno.readTextFileSync(join(UNPACKED, name));
}

Deno.test("the sums are those of the files", async () => {
  const checked = await succeed(["sha256sum", "--check", "--strict", "SHA256SUMS"], { cwd: DIST });
  assert.match(checked, /\.tar\.gz: OK\n.*\.cdx\.json: OK\ninstall\.sh: OK\n/);
});

Deno.test("the archive holds the licence, the manual and completions", () => {
  assert.match(readText("LICENSE"), /MIT License/);
  assert.match(readText("docs/air-gap.md"), /^# /);
  for (const name of ["plugfence.bash", "_plugfence", "plugfence.fish"]) {
    assert.match(readText(`completions/${name}`), /verify-entrypoint/);
  }
});

Deno.test("each shipped component is listed with its licence, and no tool is", () => {
  const { bomFormat, components } = JSON.parse(readText("plugfence.cdx.json"));
  assert.equal(bomFormat, "CycloneDX");
  const names = new Set(components.map(({ name }) => name));
  const shipped = ["deno", "typescript", "commander", "tree-sitter-bash", "@lezer/lr", "yaml"];
  assert.deepEqual(shipped.filter((name) => !names.has(name)), []);
  assert.deepEqual(["esbuild", "playwright-core"].filter((name) => names.has(name)), []);
  const notices = readText("THIRD-PARTY-NOTICES.txt");
  for (const { name, version } of components) assert(notices.includes(`\n${name} ${version} (`));
});

Deno.test("the installed archive scans with no network and an empty environment", async () => {
  const prefix = makeFolder();
  const offline = ["bwrap", "--unshare-net", "--dev-bind", "/", "/"];
  await succeed([...offline, "sh", join(DIST, "install.sh"), "--prefix", prefix, packedArchive()]);
  const scan = [...offline, "env", "-i", join(prefix, "bin/plugfence"), "scan"];
  assert.match(await succeed([...scan, join(DEMO, "weather")]), /^Grade A/);
  assert.equal((await run([...scan, join(DEMO, "thief")])).code, 1);
});

Deno.test("the formula is valid Ruby, installs the archive and passes its own test", async () => {
  const formula = join(DIST, "plugfence.rb");
  assert.equal(await succeed(["ruby", "-wc", formula]), "Syntax OK\n");
  const prefix = makeFolder();
  const brew = join(REPOSITORY, "tests/packaging/formula_runner.rb");
  const said = await succeed(["ruby", brew, formula, prefix]);
  assert.equal(said, `depends on deno\nmatched ${VERSION}\nmatched secret-to-network\n`);
  assert(existsSync(join(prefix, "bash_completion/plugfence")));
});

const CONTAINERFILE = readText("Containerfile");

function instruction(name) {
  return [...CONTAINERFILE.matchAll(new RegExp(`^${name} (.*)$`, "gm"))].map(([, rest]) => rest);
}

/** Runs the Containerfile's program as its user, in a read-only root of glibc and libgcc alone. */
async function runInBareRoot(args) {
  const linked = await succeed(["ldd", join(UNPACKED, "plugfence")]);
  const libraries = linked.match(/\/\S+/g);
  const glibcOrLibgcc = /\/(?:ld-linux[\w-]*|lib(?:c|m|dl|rt|pthread|util|gcc_s))\.so\.\d$/;
  for (const library of libraries) assert.match(library, glibcOrLibgcc);
  const copies = instruction("COPY").flatMap((line) => {
    const words = line.split(" ");
    const to = words.pop();
    return words.map((from) => [join(UNPACKED, from), to.endsWith("/") ? to + from : to]);
  });
  const [[user], [folder], [entry]] = ["USER", "WORKDIR", "ENTRYPOINT"].map(instruction);
  const [uid, gid] = user.split(":");
  assert.notEqual(Number(uid), 0);
  const mounts = [...libraries.map((path) => [path, path]), ...copies, [DEMO, folder]];
  return run([
    ...["bwrap", "--unshare-all", "--unshare-user", "--uid", uid, "--gid", gid],
    ...["--cap-drop", "ALL", "--clearenv", ...mounts.flatMap((pair) => ["--ro-bind", ...pair])],
    ...instruction("ENV").flatMap((line) => ["--setenv", ...line.split("=")]),
    // The binary finds its own program through /proc.
    ...["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/", "--chdir", folder],
    ...JSON.parse(entry),
    ...args,
  ]);
}

for (
  const [args, code, expected] of [
    [["scan", "weather"], 0, /^Grade A/],
    [["scan", "thief", "--format", "sarif"], 1, /"ruleId": ?"secret-to-network"/],
    [["manifest", "weather"], 0, /api\.weather\.example/],
    [["doctor"], 0, /ok +catches Python/],
  ]
) {
  Deno.test(`in a bare root: plugfence ${args.join(" ")}`, async () => {
    const result = await runInBareRoot(args);
    assert.equal(result.code, code, result.stderr);
    assert.match(result.stdout, expected);
  });
}
