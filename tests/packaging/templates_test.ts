import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { PLATFORMS } from "../../tools/release/platforms.ts";
import { makeFolder, REPOSITORY } from "../support/cli.ts";
import { DEMO, pathWithPlugfence, run } from "./support.ts";

function readYaml(path) {
  return parse(Deno.readTextFileSync(join(REPOSITORY, path)));
}

function makeWorkspace() {
  const folder = makeFolder();
  cpSync(join(DEMO, "weather"), join(folder, "good one"), { recursive: true });
  cpSync(join(DEMO, "thief"), join(folder, "thief"), { recursive: true });
  return folder;
}

/** Runs the action's first step as a runner would. */
async function runAction(given) {
  const { inputs, runs: { steps: [step] } } = readYaml("action.yml");
  const temp = makeFolder({ output: "", summary: "" });
  const env = {
    PATH: pathWithPlugfence(),
    RUNNER_TEMP: temp,
    GITHUB_ACTION_PATH: REPOSITORY,
    GITHUB_OUTPUT: join(temp, "output"),
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
  };
  for (const [name, expression] of Object.entries(step.env)) {
    const [, input] = /inputs\.([\w-]+)/.exec(expression);
    env[name] = given[input] ?? inputs[input].default;
  }
  const result = await run([step.shell, "-c", step.run], { cwd: makeWorkspace(), env });
  const lines = Deno.readTextFileSync(env.GITHUB_OUTPUT).trim().split("\n");
  return {
    ...result,
    outputs: Object.fromEntries(lines.map((line) => line.split("="))),
    summary: Deno.readTextFileSync(env.GITHUB_STEP_SUMMARY),
  };
}

Deno.test("the action fails on a thief, and still leaves SARIF to upload", async () => {
  const { code, stdout, outputs, summary } = await runAction({ targets: "good one\nthief\n" });
  assert.deepEqual([code, outputs["exit-code"]], [1, "1"]);
  assert.match(stdout, /^::error file=thief\//m);
  assert.match(summary, /secret-to-network/);
  const { runs: [{ results }] } = JSON.parse(Deno.readTextFileSync(outputs["sarif-file"]));
  assert(results.some(({ ruleId }) => ruleId === "secret-to-network"));
});

Deno.test("the action passes an honest plugin with an installed binary and more flags", async () => {
  const inputs = { targets: "good one", binary: "plugfence", args: "--depth 2\n--local-only" };
  assert.equal((await runAction(inputs)).code, 0);
});

Deno.test("the action uploads nothing when the scan could not start", async () => {
  const { code, outputs } = await runAction({ targets: "$(absent)" });
  assert.deepEqual([code, outputs], [64, { "exit-code": "64" }]);
});

Deno.test("the GitLab job fails on a thief, and writes the report that it declares", async () => {
  const { script, variables, artifacts } = readYaml("packaging/gitlab-ci.yml").plugfence;
  const cwd = makeWorkspace();
  const env = { ...variables, PATH: pathWithPlugfence() };
  const { code, stdout } = await run(["sh", "-ec", script.join("\n")], { cwd, env });
  assert.equal(code, 1);
  assert.match(stdout, /secret-to-network/);
  const report = JSON.parse(Deno.readTextFileSync(join(cwd, artifacts.reports.sast)));
  assert(report.vulnerabilities.some(({ severity }) => severity === "Critical"));
});

Deno.test("a release is published only after each platform's binary was tested", () => {
  const { test, publish } = readYaml(".github/workflows/release.yml").jobs;
  assert.deepEqual(
    test.strategy.matrix.include.map(({ platform }) => platform),
    PLATFORMS.map(({ os, cpu }) => `${os}-${cpu}`),
  );
  assert(test.steps.some((step) => step.run?.startsWith("make e2e BINARY=")));
  assert(publish.needs.includes("test"));
});
