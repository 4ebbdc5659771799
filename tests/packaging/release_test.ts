import assert from "node:assert/strict";
import { VERSION } from "../../src/version.ts";
import { archiveStem } from "../../tools/release/archive.ts";
import { addressesOf, renderFormula } from "../../tools/release/formula.ts";
import { checkHeader, localPlatform, PLATFORMS } from "../../tools/release/platforms.ts";
import { closedNetwork, runTool } from "./support.ts";

for (
  const [tool, args, env, complaint] of [
    ["release.ts", [], {}, /the runtime cannot be downloaded[^]*never on the compat runtime/],
    ["release.ts", ["--runtime=compat"], {}, /Cannot release: RUNTIME is compat/],
    ["release.ts", [], { DENORT_BIN: Deno.execPath() }, /Cannot release: DENORT_BIN/],
    ["build.ts", ["--runtime=pinned"], {}, /the runtime cannot be downloaded/],
    ["build.ts", ["--runtime=compat"], { DENORT_BIN: Deno.execPath() }, /needs Deno 1\.41\.0/],
    ["build.ts", [], { DENORT_BIN: "absent" }, /DENORT_BIN absent does not exist/],
    ["build.ts", ["--runtime=newest"], {}, /must be auto, pinned or compat/],
  ]
) {
  Deno.test(`${[...Object.keys(env), tool, ...args].join(" ")} fails with a reason`, async () => {
    using network = closedNetwork();
    const { code, stdout, stderr } = await runTool(tool, args, { ...network.env, ...env });
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, complaint);
    assert.doesNotMatch(stderr, /^\s+at /m);
  });
}

Deno.test("the formula gives each platform its own archive and sum", () => {
  const sums = PLATFORMS.map((platform, index) =>
    `${String(index).repeat(64)}  ${archiveStem(platform)}.tar.gz\n`
  ).join("");
  const formula = renderFormula(sums, addressesOf("https://code.example/team/plugfence.git"));
  const downloads = `https://code.example/team/plugfence/releases/download/v${VERSION}`;
  assert.deepEqual(formula.match(/on_\w+|(?<=url ")[^"]+|(?<=sha256 ")\d/g), [
    ...["on_macos", "on_intel", `${downloads}/plugfence-${VERSION}-macos-x86_64.tar.gz`, "2"],
    ...["on_arm", `${downloads}/plugfence-${VERSION}-macos-aarch64.tar.gz`, "3"],
    ...["on_linux", "on_intel", `${downloads}/plugfence-${VERSION}-linux-x86_64.tar.gz`, "0"],
    ...["on_arm", `${downloads}/plugfence-${VERSION}-linux-aarch64.tar.gz`, "1"],
  ]);
});

Deno.test("a repository address that is no plain HTTPS URL never reaches the formula", () => {
  for (
    const address of ["team/plugfence", "http://code.example/a", 'https://code.example/a"#{1}']
  ) {
    assert.throws(() => addressesOf(address), /REPOSITORY_URL must be/);
  }
});

Deno.test("an executable passes for its own platform alone", () => {
  using deno = Deno.openSync(Deno.execPath());
  const head = new Uint8Array(64);
  deno.readSync(head);
  for (const platform of PLATFORMS) {
    if (platform === localPlatform()) checkHeader(head, platform);
    else assert.throws(() => checkHeader(head, platform), /not an executable for/);
  }
});
