import assert from "node:assert/strict";
import { join } from "node:path";
import { classifyEntrypointResult } from "../../src/exec/classify.ts";
import { splitCommand } from "../../src/exec/split.ts";
import { verifyEntrypoint } from "../../src/exec/verify.ts";
import { makeLingerer, makePrograms } from "./support.ts";

Deno.test("classifyEntrypointResult() gives each result its verdict and reason", () => {
  for (
    const [code, stdout, stderr, expect, verdict, evaluated, reason] of [
      [0, "ok", "", undefined, "live", "yes", /^produced output$/],
      [0, "", "warning", undefined, "live", "yes", /^produced output$/],
      [
        0,
        " \n",
        "\t",
        undefined,
        "suspicious-silent",
        "no",
        /^exit 0 with empty stdout and stderr/,
      ],
      [0, "", "warning", /passed/, "suspicious-silent", "no", /does not match/],
      [0, "3 passed", "warning", /passed/g, "live", "yes", /^produced output$/],
      [3, "ok", " boom\n", /ok/, "blocked", "blocked", /^boom$/],
      [3, "", "", undefined, "blocked", "blocked", /^exited 3 with no stderr$/],
      [null, "ok", "", undefined, "blocked", "blocked", /^exited 1/],
    ]
  ) {
    const result = classifyEntrypointResult({ code, stdout, stderr }, { expect });
    assert.deepEqual([result.verdict, result.evaluated], [verdict, evaluated]);
    assert.match(result.reason, reason);
  }
});

Deno.test("splitCommand() splits as sh does", () => {
  for (
    const text of [
      `a  'b c' "d e" f\\ g`,
      `a '' "" x''y`,
      `a '|' ";" \\& '$HOME' "\\$HOME" "a$" b#c`,
      `a "\\"\\\\\\n" '\\' b\\\nc`,
      `a "console.log('x;y')" --flag=1 HEAD~1 é😀`,
    ]
  ) {
    const { stdout } = new Deno.Command("sh", { args: ["-c", `printf '%s\\0' ${text}`] })
      .outputSync();
    assert.deepEqual(splitCommand(text), new TextDecoder().decode(stdout).split("\0").slice(0, -1));
  }
});

Deno.test("splitCommand() refuses what only a shell could honour", () => {
  const operators = ["a|b", "a && b", "a;b", "a > f", "a < f", "a &", "a\nb", "(a)", "a #b"];
  const expansions = ["a $(b)", "a `b`", 'a "$B"', "a ${B}", "A=1 b", "a ~/b"];
  for (const text of [...operators, ...expansions]) {
    assert.throws(() => splitCommand(text), /--shell/, text);
  }
  for (const text of ["a 'b", 'a "b', "a\\", " ", "''"]) {
    assert.throws(() => splitCommand(text), { name: "UsageError" }, text);
  }
});

Deno.test("each way of not finishing is blocked with its own cause", async () => {
  const folder = makePrograms({ killed: "echo hi; kill -TERM $$", flood: "yes" });
  for (
    const [name, cause] of Object.entries({
      absent: "not-started",
      killed: "signal",
      flood: "output-limit",
    })
  ) {
    const result = await verifyEntrypoint([join(folder, name)]);
    assert.deepEqual([result.verdict, result.cause], ["blocked", cause]);
  }
});

Deno.test("output of exactly 10 MiB is live", async () => {
  const result = await verifyEntrypoint(["sh", "-c", "yes | head -c 10485760"]);
  assert.equal(result.verdict, "live");
});

Deno.test("a timeout ends the whole process group", async () => {
  const { program, pipe } = makeLingerer();
  const released = Deno.readFile(pipe);
  const result = await verifyEntrypoint([program], { timeoutSeconds: 1 });
  assert.deepEqual([result.verdict, result.cause], ["blocked", "timeout"]);
  await released;
});

Deno.test("a background process that holds the output does not hold the verdict", async () => {
  const folder = makePrograms({ start: 'sleep 600 &\necho $! > "$0.pid"\necho started' });
  const result = await verifyEntrypoint([join(folder, "start")]);
  Deno.kill(Number(Deno.readTextFileSync(join(folder, "start.pid"))));
  assert.equal(result.verdict, "live");
});
