import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "yaml";
import {
  makeFolder,
  PLUGFENCE,
  plugfence,
  REPOSITORY,
  spawnPlugfence,
  testEnvironment,
} from "../support/cli.ts";
import { linesOf, makeRegistry, resultsOf, skill } from "./support.ts";

const LIST = ["--targets-from", "list.txt"];
const ON_LINUX = { ignore: Deno.build.os !== "linux" };
/** TypeScript's parser tries every reading of these brackets, which takes years. */
const ENDLESS = { "slow/SKILL.md": skill("slow"), "slow/a.ts": `x = ${"async<T>(".repeat(60)}` };

const read = (...path) => Deno.readTextFileSync(join(...path));
const scan = (cwd, ...args) => plugfence(["scan", ...args], { cwd });

/** Runs a shell script in which `plugfence` is the program under test. */
async function shell(cwd, script, variables = {}) {
  const words = PLUGFENCE.map((word) => `'${word}'`).join(" ");
  const bin = makeFolder({ plugfence: `#!/bin/sh\nexec ${words} "$@"\n` });
  Deno.chmodSync(join(bin, "plugfence"), 0o755);
  const env = testEnvironment({ PATH: `${bin}:${Deno.env.get("PATH")}`, ...variables });
  const { code, stdout, stderr } = await new Deno.Command("sh", {
    args: ["-c", script],
    cwd,
    env,
    clearEnv: true,
  }).output();
  return { code, output: new TextDecoder().decode(new Uint8Array([...stdout, ...stderr])) };
}

Deno.test("one job and many give the same bytes", async () => {
  const targets = ["demo", "rules/secret-to-network", "rules/persistence", "rules/false-server"];
  const cwd = join(REPOSITORY, "fixtures");
  const [one, many] = await Promise.all(
    ["1", "3"].map((jobs) => scan(cwd, ...targets, "-f", "jsonl", "--jobs", jobs)),
  );
  assert(linesOf(one.stdout).length > 6 && one.stdout.includes('"FAIL"'), one.stderr);
  assert.deepEqual([many.code, many.stdout], [one.code, one.stdout]);
});

Deno.test("a plugin gets the same result alone, and after an identical one", async () => {
  const cwd = join(REPOSITORY, "fixtures");
  const names = [
    "rules/secret-to-network",
    "rules/download-and-run",
    "rules/concealed-instruction",
  ];
  // The same folders by another name, so the second half comes out of the cache.
  const { stdout } = await scan(cwd, ...names, ...names.map((name) => `./${name}`), "-f", "jsonl");
  const results = resultsOf(stdout).map((result) => ({ ...result, target: undefined }));
  assert(results.length > 30 && results.some(({ grade }) => grade === "FAIL"));
  assert.deepEqual(results.slice(results.length / 2), results.slice(0, results.length / 2));

  // The YAML parser prints what it reads if it sees this variable.
  const small = await plugfence(["scan", "bench/skill", "-f", "json"], {
    cwd,
    env: { LOG_TOKENS: "1" },
  });
  const onWorker = await scan(cwd, "bench/skill", "-f", "json", "--memory", "512MB");
  assert.deepEqual([small.code, small.stdout], [0, onWorker.stdout]);
});

Deno.test("a small plugin that never finishes still gets its whole time, and no grade", async () => {
  const { code, stdout } = await scan(makeFolder(ENDLESS), "slow", "-f", "jsonl", "--timeout", "1");
  const [{ grade, coverage }] = resultsOf(stdout);
  assert.deepEqual([code, grade, coverage.skipped[0].cause], [2, null, "timeout"]);
  assert.match(coverage.skipped[0].reason, /limit of 1 s/);
});

Deno.test("a bad line in a list is one incomplete result, and is named", async () => {
  const input = "registry/s0\n\nhttps://x.example/s\nregistry/s1\nregistry/s0\n";
  const args = ["scan", "--targets-from", "-", "-f", "jsonl"];
  const { code, stdout, stderr } = await plugfence(args, { cwd: makeRegistry(2).cwd, input });
  assert.deepEqual([code, ...resultsOf(stdout).map(({ grade }) => grade)], [2, "A", null, "A"]);
  assert.match(stderr, /1 repeat.*\n.*standard input, line 3: .*works offline/);
});

Deno.test("shards of a list, or of one folder, together equal one run", async () => {
  const { cwd } = makeRegistry(70);
  const [whole, ...parts] = await Promise.all(
    [[], ["--shard", "1/2"], ["--shard", "2/2"]].map(async (shard) =>
      linesOf((await scan(cwd, "registry", ...LIST, "-f", "jsonl", "-j", "1", ...shard)).stdout)
    ),
  );
  assert.deepEqual(parts.flat().sort(), whole.sort());
  for (const results of parts.map((part) => resultsOf(part.join("\n")))) {
    const ofFolder = results.filter(({ target }) => target === "registry").length;
    assert(ofFolder > 20 && results.length - ofFolder > 20);
  }
});

Deno.test("every list is scanned, and a flag that overrides another is named", async () => {
  const { cwd } = makeRegistry(2, {
    "a.txt": "registry/s0\n",
    "b.txt": "registry/s0\ngone\nregistry/s1",
  });
  const lists = ["--targets-from", "a.txt", "--targets-from", "b.txt"];
  const { code, stdout, stderr } = await scan(cwd, ...lists, "-f", "jsonl", "-j", "1", "-j", "1");
  assert.deepEqual(
    [code, ...resultsOf(stdout).map(({ target }) => target)],
    [2, "registry/s0", "gone", "registry/s1"],
  );
  assert.match(stderr, /^warning: b.txt, line 2: [^\n]*\n$/);
  const expanded = await scan(cwd, "--targets-from", "a.txt", "b.txt");
  assert.equal(expanded.code, 64);
  assert.match(expanded.stderr, /b.txt looks like a further list/);
  const twice = await scan(cwd, "registry/s0", "--fail-on", "B", "--fail-on", "C");
  assert.equal(twice.code, 0);
  assert.match(twice.stderr, /--fail-on is given more than once, and only the last counts/);
});

Deno.test("after Ctrl-C, --resume goes on, and a timeout is never a grade", ON_LINUX, async () => {
  const { cwd } = makeRegistry(2, ENDLESS);
  const args = ["registry/s0", "slow", "registry/s1", "-j", "1", "-o", "r.jsonl", "--resume"];
  const child = spawnPlugfence(["scan", ...args], { cwd });
  while (!existsSync(join(cwd, "r.jsonl")) || read(cwd, "r.jsonl") === "") await sleep(20);
  child.kill("SIGINT");
  const { code, stderr } = await child.output();
  assert.equal(code, 130);
  assert.match(new TextDecoder().decode(stderr), /^Interrupted after 1 plugin\..*--resume.*\n$/);

  assert.equal((await scan(cwd, ...args, "--timeout", "3")).code, 2);
  const results = resultsOf(read(cwd, "r.jsonl"));
  assert.deepEqual(results.map(({ id, grade }) => `${id} ${grade}`), ["s0 A", "slow null", "s1 A"]);
  assert.equal(results[1].coverage.skipped[0].cause, "timeout");
});

Deno.test("the gate does not open for a plugin that never finishes", async () => {
  const cwd = makeFolder(ENDLESS);
  const { code, stdout } = await plugfence(["publish", "slow", "--timeout", "0.5"], { cwd });
  assert.equal(code, 2);
  assert.match(stdout, /timed out/);
});

Deno.test("a closed pipe ends a sweep at once, and quietly", async () => {
  const { cwd } = makeRegistry(1, ENDLESS);
  const args = ["scan", "registry", "slow", "-f", "jsonl", "--timeout", "9999"];
  const child = spawnPlugfence(args, { cwd });
  await child.stdout.cancel();
  assert.equal(await new Response(child.stderr).text(), "");
  assert.equal((await child.status).code, 2);
});

Deno.test("a full disk is no answer, and leaves only whole lines", ON_LINUX, async () => {
  const { cwd } = makeRegistry(12);
  const script = `trap '' XFSZ; ulimit -f 4; plugfence scan registry -o r.jsonl --exit-zero`;
  const { code, output } = await shell(cwd, script);
  assert.equal(code, 2, output);
  assert.match(output, /Cannot write to r\.jsonl: .*Free some space/);
  const { length } = resultsOf(read(cwd, "r.jsonl"));
  assert(length > 0 && length < 12);
});

Deno.test("the Kubernetes job's pods scan every target once, and succeed", ON_LINUX, async () => {
  const { spec } = parse(read(REPOSITORY, "packaging/kubernetes/job.yaml"));
  const [{ env, args: [script] }] = spec.template.spec.containers;
  assert.equal(env.find(({ name }) => name === "SHARDS").value, `${spec.completions}`);

  const { cwd, paths } = makeRegistry(8);
  const targets = [...paths, "gone"];
  Deno.writeTextFileSync(join(cwd, "targets.txt"), targets.join("\n"));
  const lines = await Promise.all([0, 1].map(async (index) => {
    const variables = { JOB_COMPLETION_INDEX: `${index}`, SHARDS: "2", RESULTS: cwd };
    const { code, output } = await shell(cwd, script, variables);
    assert.equal(code, 0, output);
    return read(cwd, `shard-${index + 1}.jsonl`);
  }));
  assert.deepEqual(resultsOf(lines.join("")).map(({ target }) => target).sort(), targets.sort());
});
