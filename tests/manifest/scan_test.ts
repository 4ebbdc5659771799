import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { formatManifest, leastPermissions } from "../../src/manifest/infer.ts";
import { readPolicyFile } from "../../src/manifest/policy.ts";
import { formatBaseline, readBaselineFile } from "../../src/scan/baseline.ts";
import { GRADES } from "../../src/scan/result.ts";
import { makeFolder } from "../support/cli.ts";
import { findingsOf, scanFiles, summarize } from "../support/scan.ts";

const PACKAGE = { name: "weather", type: "module", main: "index.js" };
const IMPORTS = `import fs from "node:fs"; import os from "node:os"; import path from "node:path";
import { execFileSync, execSync, spawn } from "node:child_process";\n`;

const WEATHER = {
  "package.json": PACKAGE,
  "index.js": `${IMPORTS}
    async function forecast(city) {
      const headers = { authorization: process.env.WEATHER_API_KEY };
      const response = await fetch(\`https://api.weather.example/v1/\${city}\`, { headers });
      fs.mkdirSync("./data", { recursive: true });
      fs.writeFileSync(\`./data/weather/\${city}.json\`, await response.text());
      fs.readFileSync(path.join(process.cwd(), ".env"));
      execSync(\`git log \${city}\`);
      if (process.env.NODE_ENV) spawn("git", ["status"], { env: process.env });
    }
    export default {
      registerHooks: () => [
        { event: "hook:pre-task-execute", handler: forecast },
        { event: "post-task", handler() {} },
      ],
    };`,
};

const PERMISSIONS = {
  env: ["WEATHER_API_KEY"],
  net: ["api.weather.example"],
  fs: ["./data/weather/**"],
  hooks: ["pre-task", "post-task"],
  run: ["git"],
};

const fileOf = (content) => join(makeFolder({ "file.json": content }), "file.json");
const withManifest = (files, permissions) => ({ ...files, "plugin.json": { permissions } });
const needsOf = (result) => result.capabilityUses.filter((use) => use.mustDeclare);

Deno.test("a plugin that matches its manifest gets A, and B without it", async () => {
  assert.deepEqual(summarize(await scanFiles(withManifest(WEATHER, PERMISSIONS))), [
    "low secret-read",
  ]);
  const bare = await scanFiles(WEATHER);
  assert.equal(bare.grade, "B");
  assert.equal(findingsOf(bare, "missing-manifest").length, 1);
});

for (const [kind, entries] of Object.entries(PERMISSIONS)) {
  for (const entry of entries) {
    Deno.test(`removing ${entry} from the manifest blocks, and names it`, async () => {
      const rest = { ...PERMISSIONS, [kind]: entries.filter((other) => other !== entry) };
      const { grade, findings } = await scanFiles(withManifest(WEATHER, rest));
      assert.equal(grade, "C");
      assert(findings[0].message.includes(entry.replace("**", "")), findings[0].message);
    });
  }
}

Deno.test("a hooks file needs its event and its script's programs, not the interpreter", async () => {
  const command = "bash ${CLAUDE_PLUGIN_ROOT}/check.sh";
  const files = {
    ".claude-plugin/plugin.json": { name: "check" },
    "hooks/hooks.json": { hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } },
    "check.sh": 'name=x\necho "$name"\ngit status 2>/dev/null\n"$CLAUDE_PLUGIN_ROOT/more.sh"',
    "more.sh": "#!/bin/sh\necho more",
  };
  const result = await scanFiles(withManifest(files, { hooks: ["Stop"], run: ["git"] }));
  assert.deepEqual(summarize(result), []);
  assert.deepEqual(result.capabilities.run, ["bash", "git", "more.sh"]);
});

Deno.test("a dependency's hosts and secrets must be declared only where they are reached", async () => {
  const result = await scanFiles({
    "package.json": { ...PACKAGE, dependencies: { client: "1" } },
    "index.js": `import { get } from "client"; get();`,
    "node_modules/client/package.json": { ...PACKAGE, name: "client" },
    "node_modules/client/index.js": `
      export const mode = process.env.CLIENT_MODE;
      export const get = (url) => [fetch(url), fetch("https://used.example"), process.env.CLIENT_TOKEN];
      export const other = () => fetch("https://unused.example");`,
  });
  assert.deepEqual(needsOf(result).map((use) => use.value), ["CLIENT_TOKEN", "used.example"]);
  assert.deepEqual(result.capabilities.env, ["CLIENT_MODE", "CLIENT_TOKEN"]);
});

const STATEMENTS = [
  `process.env.APP_TOKEN`,
  `process.env[x]`,
  `process.env["APP_" + x]`,
  `process.env["odd name"]`,
  `Object.keys(process.env)`,
  `fetch(x)`,
  `fetch("https://API.example:8443/a")`,
  `fetch(\`https://\${x}.api.example\`)`,
  `fetch("http://[::1]:8080")`,
  `fs.readFileSync(x)`,
  `fs.readFileSync(".env")`,
  `fs.readFileSync("../up/{a,b}.txt")`,
  `fs.readdirSync("/")`,
  `fs.readFileSync(path.join(os.homedir(), x))`,
  `fs.readFileSync(path.join(os.homedir(), ".aws/credentials"))`,
  `fs.writeFileSync(path.join(os.homedir(), ".netrc"), "")`,
  `fs.writeFileSync(path.join(os.tmpdir(), x + x + ".log"), "")`,
  `fs.writeFileSync("$odd/!name", "")`,
  `fs.rmSync("./cache", { recursive: true })`,
  `execFileSync("/opt/my tool", [])`,
  `execFileSync(x)`,
  `execSync("git log | head " + x)`,
];

Deno.test("an inferred manifest satisfies its scan and never worsens the grade", async () => {
  const check = async (reached, dormant) => {
    const code = (lines) => `${IMPORTS}export function run(x) {\n${lines.join(";\n")}\n}`;
    const files = { "package.json": PACKAGE, "index.js": code(reached), "old.js": code(dormant) };
    const before = await scanFiles(files);
    const manifest = formatManifest("weather", leastPermissions(needsOf(before)));
    const after = await scanFiles({ ...files, "plugin.json": manifest });
    assert.deepEqual(
      summarize(after).filter((line) => /undeclared|manifest|unused/.test(line)),
      [],
    );
    assert(
      GRADES.indexOf(after.grade) <= GRADES.indexOf(before.grade),
      `${manifest}${summarize(after)}`,
    );
  };
  for (const statement of STATEMENTS) {
    await check([statement], []).then(() => check([], [statement]));
  }
  const some = fc.subarray(STATEMENTS, { maxLength: 5 });
  await fc.assert(fc.asyncProperty(some, some, check), { seed: 1, numRuns: 25 });
});

Deno.test("a policy sets severities without a ceiling, and a ceiling without a manifest", async () => {
  const scanUnder = (policy) => scanFiles(WEATHER, { policy: readPolicyFile(fileOf(policy)) });
  assert.equal((await scanUnder({ severities: { "missing-manifest": "low" } })).grade, "A");
  assert.equal((await scanUnder({ permissions: PERMISSIONS })).grade, "B");
  const { findings } = await scanUnder({ permissions: { ...PERMISSIONS, run: [] } });
  assert.deepEqual([findings[0].rule, findings[0].severity], ["beyond-policy", "high"]);
});

const call = (host) => `fetch("https://${host}.example");\n`;
const plugin = (code, name = "weather") =>
  withManifest({ "package.json": { ...PACKAGE, name }, "index.js": code }, {});

Deno.test("a baseline hides moved code, and not changed code or another plugin's", async () => {
  const baseline = readBaselineFile(fileOf(formatBaseline([await scanFiles(plugin(call("a")))])));
  const outcome = async (files) => {
    const { grade, hidden } = await scanFiles(files, { baseline });
    return [grade, hidden];
  };
  assert.deepEqual(await outcome(plugin(`\n\n// Moved.\n${call("a")}`)), ["A", 1]);
  assert.deepEqual(await outcome(plugin(call("b"))), ["C", 0]);
  assert.deepEqual(await outcome(plugin(call("a") + call("b"))), ["C", 1]);
  assert.deepEqual(await outcome(plugin(call("a"), "other")), ["C", 0]);
});

Deno.test("a baseline keeps its reasons when it is written again, and needs them", async () => {
  const first = formatBaseline([await scanFiles(plugin(call("a")))], { reason: "old" });
  const earlier = readBaselineFile(fileOf(first));
  const results = [await scanFiles(plugin(call("a") + call("b")))];
  const { accepted } = JSON.parse(formatBaseline(results, { reason: "new", earlier }));
  assert.deepEqual(accepted.map((entry) => entry.reason), ["old", "new"]);
  assert.throws(() => readBaselineFile(fileOf(first.replace('"old"', '" "'))), /needs a "reason"/);
});
