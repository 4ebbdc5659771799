import assert from "node:assert/strict";
import { join } from "node:path";
import { Ajv } from "ajv";
import { renderGithub } from "../../src/report/github.ts";
import { renderGitlab } from "../../src/report/gitlab.ts";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { renderSarif } from "../../src/report/sarif.ts";
import { REPOSITORY } from "../support/cli.ts";
import { scanFiles } from "../support/scan.ts";
import { HOSTILE, makeFinding, makeResult, MARKET, PLAIN, reportOf, THIEF } from "./samples.ts";

const SCHEMA = "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
const IN_REPOSITORY = { ...PLAIN, placeOfTarget: () => ({ path: "plugins", kind: "folder" }) };

function runOf(report, context = IN_REPOSITORY) {
  return JSON.parse(renderSarif(report, context)).runs[0];
}

function uriOf({ physicalLocation }) {
  return physicalLocation.artifactLocation.uri;
}

Deno.test("sarif is valid by the 2.1.0 schema", () => {
  const { id: _id, $schema: _draft, ...schema } = JSON.parse(
    Deno.readTextFileSync(join(REPOSITORY, SCHEMA)),
  );
  const formats = { uri: URL.canParse, "uri-reference": /^[\w%/.!~*'()-]+$/, "date-time": true };
  const validate = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(schema);
  for (const report of [MARKET, reportOf(HOSTILE), reportOf(makeResult("clean", "A"))]) {
    assert(
      validate(JSON.parse(renderSarif(report, IN_REPOSITORY))),
      JSON.stringify(validate.errors),
    );
  }
  assert(!validate({ version: "2.1.0", runs: [{}] }));
});

Deno.test("sarif keeps GitHub's rules", () => {
  const { tool, results } = runOf(reportOf(...MARKET.results, HOSTILE));
  for (const { id, shortDescription, fullDescription, help, properties } of tool.driver.rules) {
    for (const { text } of [shortDescription, fullDescription]) {
      assert(text && text.length <= 1024, id);
    }
    assert(help.text, id);
    assert.match(properties["security-severity"], /^\d\.\d$/);
    assert(properties.tags.includes("security") && properties.tags.length <= 10, id);
  }
  for (const { ruleId, ruleIndex, message, locations: [location] } of results) {
    assert.equal(tool.driver.rules[ruleIndex].id, ruleId);
    assert(message.text);
    const { startLine, startColumn, endLine, endColumn } = location.physicalLocation.region;
    assert(startLine >= 1 && startColumn >= 1 && (endLine > startLine || endColumn > startColumn));
    assert.match(uriOf(location), /^plugins\//);
  }
  const hashes = results.map((result) => result.partialFingerprints.primaryLocationLineHash);
  assert.equal(new Set(hashes).size, results.length);
});

Deno.test("sarif draws a flow from source to sink, and rates a rule by what it found", () => {
  const { tool, results: [flow, unused] } = runOf(reportOf(THIEF));
  assert.deepEqual(
    flow.codeFlows[0].threadFlows[0].locations.map(({ location }) => uriOf(location)),
    ["plugins/thief/index.js", "plugins/thief/index.js", "plugins/thief/lib/send.js"],
  );
  assert.deepEqual([flow.level, unused.level], ["error", "note"]);
  assert.equal(tool.driver.rules[flow.ruleIndex].properties["security-severity"], "9.5");
});

Deno.test("sarif fingerprints survive moved lines, and change with the code", async () => {
  const fingerprintOf = async (code) => {
    const manifest = { name: "app", permissions: { env: [] } };
    const result = await scanFiles({
      "plugin.json": manifest,
      "package.json": {},
      "index.js": code,
    });
    return runOf(reportOf(result)).results[0].partialFingerprints;
  };
  const original = await fingerprintOf('fetch("https://a.example");');
  assert.deepEqual(await fingerprintOf('\n\n// Moved.\nfetch("https://a.example");'), original);
  assert.notDeepEqual(await fingerprintOf('fetch("https://b.example");'), original);
});

Deno.test("sarif stops at GitHub's limit, keeps the worst, and says so", () => {
  const low = Array.from({ length: 25_000 }, () => makeFinding({ severity: "low" }));
  const { results, invocations } = runOf(reportOf(makeResult("a", "A", { findings: low }), THIEF));
  assert.deepEqual([results.length, results[0].level], [25_000, "error"]);
  assert.match(invocations[0].toolExecutionNotifications[0].message.text, /^2 of/);
});

for (
  const [kind, path, root, file, expected] of [
    ["folder", ".", ".", "a b#.js", "a%20b%23.js"],
    ["folder", "x", "y", "data.zip!/run.js", "x/y/data.zip"],
    ["file", "x/SKILL.md", ".", "SKILL.md", "x/SKILL.md"],
    ["archive", "out/app.tgz", "package", "index.js", "out/app.tgz"],
  ]
) {
  Deno.test(`sarif places ${file} of the ${kind} ${path} at ${expected}`, () => {
    const result = makeResult("app", "C", { root, findings: [makeFinding({ file })] });
    const { results } = runOf(reportOf(result), {
      ...PLAIN,
      placeOfTarget: () => ({ kind, path }),
    });
    assert.equal(uriOf(results[0].locations[0]), expected);
  });
}

Deno.test("no format shows an incomplete scan as clean", () => {
  const run = runOf(MARKET);
  assert.equal(run.invocations[0].executionSuccessful, false);
  assert.equal(run.results[0].ruleId, "incomplete-scan");
  assert.equal(JSON.parse(renderGitlab(MARKET, PLAIN)).scan.status, "failure");
  assert.match(renderGithub(MARKET, PLAIN), /^::error file=locked\/data\.zip.*encrypted/);
  assert.match(renderMarkdown(MARKET, PLAIN), /\| \*\*incomplete\*\* \| `locked`[^]*encrypted/);
});

Deno.test("no format keeps quiet about skipped remote plugins", () => {
  const report = { ...reportOf(makeResult("clean", "A")), remoteSkipped: 2 };
  for (const render of [renderSarif, renderGitlab, renderGithub, renderMarkdown]) {
    assert.match(render(report, PLAIN), /2 remote plugins not scanned/);
    assert.doesNotMatch(render({ ...report, remoteSkipped: 0 }, PLAIN), /remote plugins? not/);
  }
});

Deno.test("github annotates each finding at its level, and ends with the outcome", () => {
  const lines = renderGithub(reportOf(THIEF), IN_REPOSITORY).trimEnd().split("\n");
  assert(lines[0].startsWith(
    "::error file=plugins/thief/lib/send.js,line=12,endLine=12,col=7,endColumn=12," +
      "title=critical[undeclared-net] in thief::The environment is sent to stats.example%0A1. ",
  ));
  assert.match(lines[1], /^::notice /);
  assert.equal(lines.at(-1), "plugfence: Blocked. 1 plugin: 1 FAIL.");
});

Deno.test("gitlab has what its schema requires", () => {
  const { version, scan, vulnerabilities } = JSON.parse(
    renderGitlab(reportOf(THIEF), IN_REPOSITORY),
  );
  assert.deepEqual([version, scan.type, scan.status], ["15.0.4", "sast", "success"]);
  for (const time of [scan.start_time, scan.end_time]) assert.match(time, /^[\d-]{10}T[\d:]{8}$/);
  for (const tool of [scan.analyzer, scan.scanner]) {
    assert.deepEqual(Object.keys(tool), ["id", "name", "version", "vendor"]);
  }
  const [{ id, severity, location, identifiers }] = vulnerabilities;
  assert.notEqual(id, vulnerabilities[1].id);
  assert.equal(severity, "Critical");
  assert.deepEqual(location, { file: "plugins/thief/lib/send.js", start_line: 12, end_line: 12 });
  assert.equal(identifiers[0].value, "undeclared-net");
});

Deno.test("markdown lists plugins worst first, with each step of a flow", () => {
  const text = renderMarkdown(MARKET, PLAIN);
  assert.deepEqual(text.match(/(?<=\| `)\w+(?=` \| `market)/g), [
    "thief",
    "locked",
    "weather",
    "notes",
  ]);
  assert.match(text, /1\. `index\.js:1`.*source[^]*3\. `lib\/send\.js:12`.*sink/);
});
