import assert from "node:assert/strict";
import { checkConfinement } from "../../src/cli/doctor/checks.ts";
import { COMMANDS } from "../../src/cli/table.ts";
import { plugfence } from "../support/cli.ts";

Deno.test("doctor catches the bad samples, passes the good one, and holds only read", async () => {
  const { code, stdout } = await plugfence(["doctor", "--format", "json"]);
  const { passed, checks, held, permissions } = JSON.parse(stdout);
  assert.deepEqual(
    checks.map(({ detail }) => detail.split(",")[0]),
    ["grade FAIL", "grade FAIL", "grade FAIL", "grade A", "refused", "refused", "refused"],
  );
  assert.deepEqual([code, passed, held], [0, true, ["read"]]);
  assert.deepEqual(Object.keys(permissions), Object.keys(COMMANDS));
});

Deno.test("doctor passes with no sandbox tools, and says how to get them", async () => {
  const { code, stdout } = await plugfence(["doctor"], { env: { PATH: "" } });
  assert.equal(code, 0, stdout);
  assert.match(stdout, /^ {2}os +unavailable +bubblewrap/m);
  assert.match(stdout, /^ {2}scan +read, write; then only read$/m);
});

Deno.test("the confinement checks fail in a process that is not confined", () => {
  assert.deepEqual(checkConfinement().map(({ passed }) => passed), [false, false, false]);
});
