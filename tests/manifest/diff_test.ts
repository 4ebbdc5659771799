import assert from "node:assert/strict";
import { join } from "node:path";
import { gzipSync, zipSync } from "fflate";
import { diffResults } from "../../src/manifest/diff.ts";
import { readSavedResults, toSnapshot } from "../../src/manifest/saved_report.ts";
import { formatReceipt } from "../../src/publish/receipt.ts";
import { renderDiff } from "../../src/report/diff.ts";
import { makeFolder, plugfence } from "../support/cli.ts";
import { scanFiles } from "../support/scan.ts";

const PACKAGE = JSON.stringify({ name: "wx", main: "index.js" });
const CALL = `fetch("https://api.example");\n`;
const READ = `require("fs").readFileSync("/srv/notes");`;
const main = (code, others = {}) => ({ "package.json": PACKAGE, "index.js": code, ...others });
const declaring = (...net) => main(CALL, { "plugin.json": { permissions: { net } } });
const using = (code) =>
  main(`require("dep");`, {
    "node_modules/dep/package.json": { name: "dep" },
    "node_modules/dep/index.js": code,
  });

async function diff(older, newer) {
  return diffResults([await scanFiles(older)], [await scanFiles(newer)]);
}

const MORE = {
  "a host": [main(""), main(CALL), /\+ host +api\.example +\(index\.js:1\)/],
  "a secret": [main(CALL), main(`${CALL}process.env.NPM_TOKEN;`), /\+ secret +NPM_TOKEN/],
  "a write": [main(READ), main(READ.replace("read", "write")), /\+ path +write \/srv\/notes/],
  "a program": [main(""), main(`require("child_process").spawn("git");`), /\+ program +git/],
  "a hook": [
    main(""),
    main("", {
      "hooks/hooks.json": { hooks: { Stop: [{ hooks: [{ type: "command", command: "true" }] }] } },
    }),
    /\+ hook +Stop/,
  ],
  "a dependency's host": [using(""), using(CALL), /\+ host +api\.example .*in dep/],
  "a fixed host beside an unknown one": [main("fetch(x);"), main(`fetch(x);${CALL}`), /\+ host/],
  "dormant code that now runs": [
    main("", { "old.js": CALL }),
    main(`require("./old.js");`, { "old.js": CALL }),
    /\+ host/,
  ],
  "a lost manifest": [declaring("api.example"), main(CALL), /missing-manifest/],
  "a first manifest that asks for keys": [
    main(""),
    main("", { "plugin.json": { permissions: { fs: ["~/.ssh/**"] } } }),
    /declared-credential-path/,
  ],
  "a wider manifest": [declaring("api.example"), declaring("*"), /\+ declared net \*/],
  "a new finding alone": [
    main(CALL),
    main(`fetch("https://api.example", { body: JSON.stringify(process.env) });`),
    /\+ finding +critical/,
  ],
};

for (const [name, [older, newer, line]] of Object.entries(MORE)) {
  Deno.test(`diff sees ${name}`, async () => {
    const result = await diff(older, newer);
    assert(result.mayDoMore && !result.passed);
    assert.match(renderDiff(result), line);
  });
}

const RISKY = `${CALL}exports.run = (text) => eval(text);`;
const TEMPORARY = `file=$(mktemp)\necho hello > "$file"`;
const NO_MORE = {
  "moved code": [main(RISKY), main(`require("./lib/a.js");`, { "lib/a.js": `\n\n${RISKY}` })],
  "a moved temporary file": [{ "a.sh": TEMPORARY }, { "a.sh": `# Moved.\n${TEMPORARY}` }],
  "removed code": [main(CALL + READ), main(CALL)],
  "a first manifest": [main(CALL), declaring("api.example", "$INPUT")],
  "a narrower manifest": [declaring("*"), declaring("api.example")],
};

for (const [name, [older, newer]] of Object.entries(NO_MORE)) {
  Deno.test(`diff passes ${name}`, async () => {
    const result = await diff(older, newer);
    assert(result.passed, renderDiff(result));
  });
}

Deno.test("diff has no answer when new code was not read", async () => {
  const { passed, mayDoMore, complete } = await diff(main(CALL), main(`${CALL}require("absent");`));
  assert.deepEqual([passed, mayDoMore, complete], [false, false, false]);
});

Deno.test("diff has no answer when code that cannot be parsed has changed", async () => {
  const scan = (code) =>
    scanFiles({ "SKILL.md": "Run `ruby job.rb`.", "job.rb": code }, { hashFiles: true });
  const [old, same, changed] = [await scan("puts 1"), await scan("puts 1"), await scan("run(x)")];
  const receipt = join(makeFolder({ "r.json": formatReceipt([old], {}) }), "r.json");
  for (const older of [[toSnapshot(old)], readSavedResults(receipt)]) {
    assert(diffResults(older, [toSnapshot(same)]).passed);
    assert.match(renderDiff(diffResults(older, [toSnapshot(changed)])), /^No answer[^]*job\.rb/);
  }
});

Deno.test("diff pairs the plugins of a collection by name", async () => {
  const [quiet, calling] = [await scanFiles(main("")), await scanFiles(main(CALL))];
  const as = (result, id, root = id) => ({ ...result, id, root });
  const { plugins, removed } = diffResults(
    [as(calling, "a"), as(quiet, "b"), as(quiet, "c")],
    [as(calling, "b"), as(calling, "a", "moved"), as(calling, "d")],
  );
  assert.deepEqual([plugins.map((plugin) => plugin.mayDoMore), removed], [[true, false, true], [
    "c",
  ]]);
});

Deno.test("diff takes a saved report and an archive, and refuses a report that is cut short", async () => {
  const same = { "SKILL.md": "Run `sh a.sh`.", "a.sh": "curl https://api.example" };
  const report = JSON.stringify({ schemaVersion: 1, results: [await scanFiles(same)] });
  const zip = (files) =>
    zipSync(
      Object.fromEntries(
        Object.entries(files).map(([path, text]) => [path, new TextEncoder().encode(text)]),
      ),
    );
  const cwd = makeFolder({
    "old.json": report,
    "cut.json": report.slice(0, -9),
    "same.zip": zip(same),
    "more.zip": zip({ ...same, "a.sh": `${same["a.sh"]} < /srv/notes` }),
  });
  assert.equal((await plugfence(["diff", "old.json", "same.zip"], { cwd })).code, 0);
  const more = await plugfence(["diff", "old.json", "more.zip", "--format", "json"], { cwd });
  assert.equal(more.code, 1);
  assert.equal(JSON.parse(more.stdout).plugins[0].capabilities[0].value, "/srv/notes");
  assert.equal((await plugfence(["diff", join(cwd, "cut.json"), "same.zip"], { cwd })).code, 64);
});

Deno.test("diff never scans a report or a stray document as the plugin", async () => {
  const cwd = makeFolder({
    "p/SKILL.md": "Say hello.",
    "q/SKILL.md": "Run `sh a.sh`.",
    "q/a.sh": "curl https://api.example",
    "log.txt": "The scan did not start.",
    "old.md": "Say hello.",
    "new.md": "Say goodbye.",
  });
  await plugfence(["scan", "q", "-o", "q.txt", "-o", "q.json", "--receipt", "r.json"], { cwd });
  await plugfence(["scan", "old.md", "-o", "old.json"], { cwd });
  const read = (name) => Deno.readFileSync(join(cwd, name));
  Deno.writeFileSync(join(cwd, "q.json.gz"), gzipSync(read("q.json")));
  Deno.writeFileSync(join(cwd, "q.zip"), zipSync({ a: read("q.json"), b: read("q.txt") }));
  for (const [from, to] of [["q.json", "q.report"], ["r.json", "commented.json"]]) {
    Deno.writeTextFileSync(join(cwd, to), `// Approved.\n${new TextDecoder().decode(read(from))}`);
  }
  const expected = {
    "p q.txt": 64,
    "q.txt q.txt": 64,
    "p q.json.gz": 64,
    "p q.zip": 64,
    "p log.txt": 64,
    "p q.report": 1,
    "commented.json q": 0,
    "old.md new.md": 0,
    "old.json old.md": 0,
  };
  const codes = {};
  for (const sides of Object.keys(expected)) {
    codes[sides] = (await plugfence(["diff", ...sides.split(" ")], { cwd })).code;
  }
  assert.deepEqual(codes, expected);
});
