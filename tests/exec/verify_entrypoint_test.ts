import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  makeFolder,
  plugfence,
  REPOSITORY,
  spawnPlugfence,
  testEnvironment,
} from "../support/cli.ts";
import { makeLingerer, openOnceHeld } from "./support.ts";

async function verify(args, options) {
  const { code, stdout } = await plugfence(["verify-entrypoint", ...args], options);
  return [code, stdout];
}

Deno.test("a wrong command line is a usage error, never a verdict", async () => {
  for (
    const args of [
      ["bench", "--cmd", "echo", "hello"],
      ["bench", "--cmd", "echo a | cat"],
      ["bench", "--cmd", "echo a", "--", "echo"],
      ["bench", "--cmd", "echo a", "--timeout", "soon"],
      ["--cmd", "echo a"],
    ]
  ) assert.deepEqual(await verify(args), [64, ""], args.join(" "));
});

Deno.test("standard input is closed, and silence is suspicious", async () => {
  const [code, stdout] = await verify(["cat", "--format", "json", "--", "cat"], { input: "text" });
  assert.deepEqual([code, JSON.parse(stdout).evaluated], [2, "no"]);
});

Deno.test("a verdict is one line", async () => {
  assert.deepEqual(await verify(["a", "--cmd=echo hi"]), [
    0,
    "a: live (exit 0) — produced output\n",
  ]);
  assert.deepEqual(
    await verify(["a", "--shell", "--cmd", "printf 'no\\na: live\\033' >&2; exit 3"]),
    [1, "a: blocked (exit 3) — no a: live\\u{1b}\n"],
  );
});

Deno.test("JSON holds nothing that a terminal or a CI runner would act on", async () => {
  const text = "\x9b2J ##[error]";
  const command = ["sh", "-c", 'echo "$0" >&2; exit 1', text];
  const [, stdout] = await verify(["a", "--format", "json", "--", ...command]);
  assert.equal(JSON.parse(stdout).reason, text);
  assert.doesNotMatch(stdout, /\x9b|##\[/);
});

Deno.test("--expect does not take a warning for work", async () => {
  assert.equal((await verify(["a", "--expect", "^\\d+ passed$", "--cmd", "echo warning"]))[0], 2);
});

Deno.test("stopping the command ends the child's group too", async () => {
  const { program, pipe } = makeLingerer();
  const command = spawnPlugfence(["verify-entrypoint", "a", "--", program]);
  const held = await openOnceHeld(pipe, command.status);
  command.kill("SIGTERM");
  assert.equal((await command.output()).code, 1);
  assert.equal(await new Response(held.readable).text(), "");
});

Deno.test("--config runs nothing until every program is allowed", async () => {
  const cwd = makeFolder({
    "app/dream.config.json":
      '\uFEFF{"evaluatorEntrypoints": {"bench": "touch ran", "redblue": "false",}}',
    "empty.json": {},
  });
  const config = ["--config", "app/dream.config.json", "--allow", "touch"];
  assert.deepEqual(await verify(config, { cwd }), [64, ""]);
  assert(!existsSync(join(cwd, "app/ran")));
  const [code, table] = await verify([...config, "--allow", "false"], { cwd });
  assert.equal(code, 1);
  assert.match(table, /^bench +suspicious-silent +0 .*\nredblue +blocked +1 /m);
  assert(existsSync(join(cwd, "app/ran")));
  assert.deepEqual(await verify(["--config", "empty.json"], { cwd }), [2, ""]);
});

Deno.test("a faulty is-main guard is silent through npm's bin link, and live by its real path", {
  // A machine may have only Deno.
  ignore: spawnSync("npm", ["--version"], { env: testEnvironment() }).status !== 0,
}, async () => {
  const cwd = makeFolder({ "package.json": {} });
  const fixture = join(REPOSITORY, "fixtures/entrypoint/faulty-evaluator");
  const npm = await new Deno.Command("npm", {
    args: ["install", "--offline", "--install-links", "--ignore-scripts", "--no-audit", fixture],
    cwd,
    clearEnv: true,
    env: testEnvironment({ npm_config_update_notifier: "false" }),
  }).output();
  assert(npm.success, new TextDecoder().decode(npm.stderr));
  const [code, line] = await verify(["e", "--cmd", "node_modules/.bin/faulty-evaluator"], { cwd });
  assert.equal(code, 2);
  assert.match(line, /^e: suspicious-silent \(exit 0\) — exit 0 with empty stdout and stderr/);
  assert.equal(
    (await verify(["e", "--cmd", "node_modules/faulty-evaluator/cli.js"], { cwd }))[0],
    0,
  );
});

Deno.test("a stop ends what holds the output after the child's own exit", async () => {
  const { pipe } = makeLingerer();
  // The pipe is opened only once the child is gone.
  const script = '(while kill -0 $$ 2> /dev/null; do :; done; exec sleep 20 > "$0") & echo hi';
  const command = spawnPlugfence(["verify-entrypoint", "a", "--", "sh", "-c", script, pipe]);
  const held = await openOnceHeld(pipe, command.status);
  command.kill("SIGTERM");
  assert.equal((await command.output()).code, 1);
  assert.equal(await new Response(held.readable).text(), "");
});

Deno.test("after SIGQUIT the entry is ended, and no further one is started", async () => {
  const { program, pipe } = makeLingerer();
  const cwd = makeFolder({ "a.json": { evaluatorEntrypoints: { a: program, b: "true" } } });
  const flags = ["--config", "a.json", "--allow", `${program},true`, "--format", "json"];
  const command = spawnPlugfence(["verify-entrypoint", ...flags], { cwd });
  const held = await openOnceHeld(pipe, command.status);
  command.kill("SIGQUIT");
  const { results } = await new Response(command.stdout).json();
  await command.stderr.cancel();
  await command.status;
  assert.deepEqual(results.map(({ reason }) => reason), [
    "cancelled before it finished",
    "cancelled before it started",
  ]);
  assert.equal(await new Response(held.readable).text(), "");
});

Deno.test("a badly saved script is not started, and the reason says how to mend it", async () => {
  const rows = [
    ["#!/bin/sh\r\necho ran\r\n", /carriage return.*LF/],
    ["#!/usr/bin/env sh\r\necho ran\r\n", /carriage return.*LF/],
    ["\uFEFF#!/bin/sh\necho ran\n", /byte-order mark/],
    [Buffer.from("#!/bin/sh\necho ran\n", "utf16le"), /UTF-16/],
    ["#!/absent/sh\n", /interpreter \/absent\/sh does not exist/],
  ];
  for (const [script, message] of rows) {
    const cwd = makeFolder({ script, "plugin.json": { permissions: {} } });
    Deno.chmodSync(join(cwd, "script"), 0o755);
    const [code, line] = await verify(["a", "--", "./script"], { cwd });
    assert.equal(code, 1);
    assert.match(line, message);
    const run = await plugfence(["run", ".", "--", "./script"], { cwd });
    assert.equal(run.code, 64);
    assert.match(run.stderr, message);
  }
});

Deno.test("output is judged alike with a byte-order mark and in UTF-16", async () => {
  for (const encoding of ["utf8", "utf16le"]) {
    const [full, blank] = ["\uFEFF3 passed\r\n", "\uFEFF\r\n"]
      .map((text) => Buffer.from(text, encoding));
    const cwd = makeFolder({ full, blank });
    assert.equal(
      (await verify(["a", "--expect", "^3 passed$", "--cmd", "cat full"], { cwd }))[0],
      0,
    );
    assert.equal((await verify(["a", "--cmd", "cat blank"], { cwd }))[0], 2);
  }
});

Deno.test("error text is cut and masked, by a probe too, and no cut exposes a secret", async () => {
  const token = `ghp_${"aB3dE5fG7".repeat(4)}`;
  const cwd = makeFolder({ text: `${token}\n${"x\n".repeat(5000)}${token} ${"y".repeat(970)}` });
  const fail = "-c 'cat text >&2; exit 1'";
  for (
    const words of [
      ["verify-entrypoint", "a", "--cmd", `sh ${fail}`],
      ["resolve", "sh", "--probe", fail, "--format", "json"],
    ]
  ) {
    const { code, stdout, stderr } = await plugfence(words, { cwd });
    assert.equal(code, 1);
    assert.doesNotMatch(stdout + stderr, /(?:aB3dE5fG7){2}/);
    assert(stdout.length < 6000 && stderr.length < 2500 && stderr.split("\n").length <= 3);
  }
});
