import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { Ajv } from "ajv";
import schema from "../../schemas/manifest.schema.json" with { type: "json" };
import { UsageError } from "../../src/errors.ts";
import { planManifestEdit } from "../../src/manifest/edit.ts";
import { locateManifestIn } from "../../src/manifest/locate.ts";
import { readManifestFile } from "../../src/manifest/parse.ts";
import { noPermissions } from "../../src/manifest/permissions.ts";
import { readPolicyFile } from "../../src/manifest/policy.ts";
import { makeFolder } from "../support/cli.ts";

const CLEAN = `{\n  "name": "wx",\n  "permissions": { "net": ["api.example"] }\n}\n`;
const GRANTED = { ...noPermissions(), net: ["api.example"] };

const fileOf = (content) => join(makeFolder({ "file.json": content }), "file.json");
const locate = (files) => locateManifestIn(makeFolder(files));
const utf16 = (text) => Buffer.from(text, "utf16le");
const refusal = (pattern) => (error) => error instanceof UsageError && pattern.test(error.message);

const SAVED_AS = {
  "a byte-order mark": `\uFEFF${CLEAN}`,
  "UTF-16": utf16(`\uFEFF${CLEAN}`),
  "big-endian UTF-16": utf16(`\uFEFF${CLEAN}`).swap16(),
  "CRLF": CLEAN.replaceAll("\n", "\r\n"),
  "comments": `// Mine.\n${CLEAN.replace("[", "[/* forecasts */")}`,
  "trailing commas": CLEAN.replace("] }", ",], },"),
  "capitals in a host": CLEAN.replace("api.example", " API.Example "),
  "a URL for a host": CLEAN.replace("api.example", "https://api.example/v1/"),
};

for (const [name, content] of Object.entries(SAVED_AS)) {
  Deno.test(`a manifest or policy with ${name} reads like a clean one`, () => {
    assert.deepEqual(readManifestFile(fileOf(content)).permissions, GRANTED);
    assert.deepEqual(readPolicyFile(fileOf(content)).permissions, GRANTED);
    assert.deepEqual(locate({ "plugin.json": content }).manifest.permissions, GRANTED);
  });
}

const WRONG_SHAPES = [
  [{ permissions: ["network"] }, /permissions must be an object/],
  [{ permissions: { network: [] } }, /unknown key "network" \(its keys are env, net/],
  [{ permissions: { net: "api.example" } }, /net must be a list/],
  [{ permissions: { net: [1] } }, /strings only/],
  [{ permissions: { net: ["api.*.example"] } }, /host, host:port or \*\.host/],
  [{ permissions: { net: ["a.example b.example"] } }, /host, host:port/],
  [{ permissions: { net: ["https://a.example@b.example"] } }, /host, host:port/],
  [{ permissions: { net: ["10.0.0.0/8"] } }, /ranges/],
  [{ permissions: { env: ["*_KEY"] } }, /prefix/],
  [{ permissions: { fs: { execute: [] } } }, /unknown key "execute"/],
  [{ permissions: { fs: ["$DATA/x"] } }, /a path begins with/],
  [{ permissions: { fs: ["!./secret"] } }, /cannot be excluded/],
  [{ permissions: { run: ["git status"] } }, /without arguments/],
];

const UNREADABLE = [
  ["", /is empty/],
  ["[]", /must be a JSON object/],
  [CLEAN.slice(0, -4), /not valid JSON/],
  [`{"permissions": {}, "permissions": {"net": ["*"]}}`, /given twice/],
  ["[".repeat(50_000), /nested too deeply/],
  [{ permissions: { fs: ["{a,b}".repeat(20)] } }, /braces/],
];

Deno.test("a bad manifest is malformed, and no later one is used in its place", () => {
  for (const [content, cause] of [...WRONG_SHAPES, ...UNREADABLE]) {
    const lookup = locate({ "plugin.json": content, ".claude-plugin/plugin.json": CLEAN });
    assert.equal(lookup.status, "malformed");
    assert.match(lookup.problem, cause);
    assert.throws(() => readManifestFile(fileOf(content)), refusal(cause));
  }
});

Deno.test("an error gives the line and column", () => {
  const path = fileOf(CLEAN.replace('"net"', '"nett"'));
  assert.throws(() => readManifestFile(path), refusal(/file\.json:3:20: /));
});

Deno.test("the JSON Schema agrees with the parser", () => {
  const validate = new Ajv().compile(schema);
  const permissions = {
    env: ["A", "B_*", "*"],
    net: ["a.example", "a.example:1", "*.a.example", "[::1]:80", "$INPUT", "*"],
    fs: { read: ["~/a", "/b/**", "$TMP/**", "$PROJECT", "c"], write: ["$INPUT"] },
    hooks: ["pre-task"],
    run: ["git", "$INPUT"],
  };
  assert(validate({ permissions }), JSON.stringify(validate.errors));
  assert.equal(locate({ "plugin.json": { permissions } }).status, "found");
  assert.deepEqual(WRONG_SHAPES.filter(([content]) => validate(content)), []);
});

Deno.test("the first file with a permission field wins, and none are merged", () => {
  const files = {
    "package.json": {
      "claude-flow": { permissions: { network: { allowedHosts: ["c.example"] } } },
    },
    ".claude-plugin/plugin.json": { allowedHosts: ["b.example"] },
    "plugin.json": { permissions: { net: ["a.example"] } },
  };
  const hosts = (changes) => locate({ ...files, ...changes }).manifest.permissions.net;
  assert.deepEqual(hosts({}), ["a.example"]);
  assert.deepEqual(hosts({ "plugin.json": { name: "x" } }), ["b.example"]);
  assert.deepEqual(hosts({ "plugin.json": {}, ".claude-plugin/plugin.json": {} }), ["c.example"]);
});

Deno.test("a list of events declares hooks, and a hooks file does not", () => {
  const { manifest } = locate({ "plugin.json": { hooks: ["pre-task"] } });
  assert.deepEqual(manifest.permissions.hooks, ["pre-task"]);
  for (const hooks of ["./hooks.json", ["hooks.json"], ["./hooks/a"], { Stop: [] }, []]) {
    assert.equal(locate({ ".claude-plugin/plugin.json": { hooks } }).status, "none");
  }
});

Deno.test("Ruflo's shape is translated", () => {
  const permissions = {
    filesystem: { read: ["data/**"], write: false },
    hooks: ["pre-task"],
    memoryNamespaces: ["patterns"],
    subprocess: true,
  };
  assert.deepEqual(
    locate({ "package.json": { "claude-flow": { permissions } } }).manifest.permissions,
    {
      ...noPermissions(),
      fs: { read: ["./data/**"], write: [] },
      hooks: ["pre-task"],
      run: ["*"],
    },
  );
});

Deno.test("a policy that would silently do nothing is refused", () => {
  const cases = [
    [{}, /sets neither/],
    [{ permisions: {} }, /unknown key "permisions"/],
    [{ severities: { "undeclared-host": "low" } }, /no rule "undeclared-host"/],
    [{ severities: { "undeclared-net": "off" } }, /one of low, medium/],
  ];
  for (const [content, cause] of cases) {
    assert.throws(() => readPolicyFile(fileOf(content)), refusal(cause));
  }
  assert.throws(() => readPolicyFile("absent.json"), refusal(/Cannot read the policy absent.json/));
});

const BLOCK = `"permissions": {\n\t\t"net": [\n\t\t\t"api.example"\n\t\t]\n\t}`;
const EDITS = [
  [`{\n\t"a": [1,  2]\n}`, `{\n\t"a": [1,  2],\n\t${BLOCK}\n}`],
  [`{\n\t"a": 1, // One.\n}`, `{\n\t"a": 1, // One.\n\t${BLOCK}\n}`],
  [`{\n\t"a": 1,\n}`, `{\n\t"a": 1,\n\t${BLOCK},\n}`],
  [`{\n\t"permissions": 5,\n\t"z": 1e3\n}\n`, `{\n\t${BLOCK},\n\t"z": 1e3\n}\n`],
  [`{"a":1}`, `{"a":1, "permissions": {"net":["api.example"]}}`],
  ["{}", `{\n\t${BLOCK}\n}`.replaceAll("\t", "  ")],
];

Deno.test("an edit keeps every other byte of plugin.json", () => {
  const savers = [
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\uFEFF${text}`),
    (text) => utf16(`\uFEFF${text}`).swap16(),
  ];
  const cases = [...EDITS, EDITS[1].map((text) => text.replaceAll("\n", "\r\n"))];
  for (const [before, after] of cases) {
    for (const save of savers) {
      const { bytes } = planManifestEdit(
        makeFolder({ "plugin.json": save(before) }),
        "wx",
        GRANTED,
      );
      assert.equal(Buffer.from(bytes).toString("latin1"), save(after).toString("latin1"));
    }
  }
});

Deno.test("an edit goes where the manifest already is", () => {
  const placeFor = (content) => {
    const folder = makeFolder({ ".claude-plugin/plugin.json": content });
    return planManifestEdit(folder, "wx", GRANTED).path.slice(folder.length + 1);
  };
  assert.equal(placeFor(CLEAN), ".claude-plugin/plugin.json");
  assert.equal(placeFor({ name: "wx" }), "plugin.json");
});

Deno.test("an edit is refused if it would lose bytes or follow a link", () => {
  const plan = (folder) => () => planManifestEdit(folder, "wx", GRANTED);
  assert.throws(plan(makeFolder({ "plugin.json": "{ oops" })), refusal(/not valid JSON/));
  const latin1 = Buffer.from(`{"author": "Zoë"}`, "latin1");
  assert.throws(plan(makeFolder({ "plugin.json": latin1 })), refusal(/not valid UTF-8/));
  const linked = makeFolder();
  Deno.symlinkSync(fileOf("{}"), join(linked, "plugin.json"));
  assert.throws(plan(linked), refusal(/is a link/));
});
