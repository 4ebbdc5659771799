import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { normalizeEntry } from "../../src/manifest/entries.ts";
import { isKnownHookEvent } from "../../src/manifest/hooks.ts";
import { leastPermissions } from "../../src/manifest/infer.ts";
import { expandFsPattern, HARMLESS_VARIABLES, permits } from "../../src/manifest/match.ts";
import { toPermissions } from "../../src/manifest/parse.ts";
import { listEntries } from "../../src/manifest/permissions.ts";
import { REPOSITORY } from "../support/cli.ts";

// Kind, entry, what it grants, and what it does not.
const CASES = [
  ["env", "APP_KEY", "APP_KEY PATH", "app_key APP_KEY2 APP_* * $INPUT"],
  ["env", "APP_*", "APP_KEY APP_* APP_DB_*", "APPLE A* *"],
  ["env", "*", "ANY * $INPUT", ""],
  ["net", "API.Example.", "api.example api.example:8080", "x.api.example api.example.evil.example"],
  ["net", "api.example:443", "api.example:443", "api.example api.example:80"],
  [
    "net",
    "*.a.example",
    "x.a.example x.y.a.example:1 *.x.a.example",
    "a.example xa.example *.example",
  ],
  ["net", "https://api.example:8443/v1?q", "api.example:8443", "api.example:443"],
  ["net", "bücher.example", "xn--bcher-kva.example", "bucher.example"],
  ["net", "::1", "[::1] [::1]:80", "[::2]"],
  ["net", "$INPUT", "$INPUT", "api.example *"],
  [
    "fs",
    "./data/**",
    "./data ./data/.a/b data/*.json ./data/**",
    "./database ./data/../x ~/data $INPUT",
  ],
  ["fs", "data/", "./data/a/b", "./other"],
  ["fs", "data\\*.json", "./data/a.json ./data/a*.json", "./data/a/b.json ./data/* ./data/**"],
  ["fs", "./a/*", "./a/b ./a/*", "./a ./a/**"],
  ["fs", "./a/?", "./a/b", "./a/* ./a/bc"],
  ["fs", "./**/*.{md,txt}", "./a.md ./a/b/c.txt", "./a.js ../a.md"],
  ["fs", "./[id]", "./[id]", "./i"],
  ["fs", "~/**", "~/a/b", "~/../other /etc/hosts"],
  ["fs", "$HOME/.cache/**", "~/.cache/a", "./.cache/a"],
  ["fs", "/home/pat/notes/**", "~/notes/a /home/pat/notes/a", "/home/sam/notes/a"],
  ["fs", "/tmp/**", "$TMP/a", "$PROJECT/a"],
  ["fs", "/**", "~/a ./a $INPUT", ""],
  ["hooks", "pre-task", "PreTask hook:pre-task-execute", "post-task pre-edit"],
  ["hooks", "post-edit", "PostFileWrite hook:post-file-write", "PostToolUse"],
  ["hooks", "PreToolUse", "before_tool_call BeforeTool pre-tool-use", "after_tool_call"],
  ["hooks", "on-new-moon", "OnNewMoon", "on-full-moon"],
  ["run", "git", "git git.exe /usr/bin/git", "gitk $INPUT"],
  ["run", "/usr/bin/git", "git /usr/bin/git", "/opt/git"],
];

function granting(kind, entry, mode) {
  return toPermissions(normalizeEntry(kind, entry).map((value) => ({ kind, value, mode })));
}

for (const [kind, entry, granted, refused] of CASES) {
  Deno.test(`permits() with ${kind} ${entry}`, () => {
    const values = `${granted} ${refused}`.trim().split(" ");
    const permitted = values.filter((value) => permits(granting(kind, entry), { kind, value }));
    assert.deepEqual(permitted, granted.split(" "));
  });
}

Deno.test("permits() keeps reading and writing apart", () => {
  const permissions = granting("fs", "~/notes/**", "read");
  assert(permits(permissions, { kind: "fs", mode: "read", value: "~/notes/a" }));
  assert(!permits(permissions, { kind: "fs", mode: "write", value: "~/notes/a" }));
});

Deno.test("permits() answers for a pattern that would make a regular expression backtrack", () => {
  const permissions = granting("fs", `./${"**/".repeat(40)}${"*a".repeat(100)}b`);
  assert(!permits(permissions, { kind: "fs", value: `./${"a/".repeat(80)}${"a".repeat(300)}` }));
});

Deno.test("expandFsPattern() anchors patterns, and a folder's own name is no wildcard", () => {
  const folders = { plugin: "/p/a*", home: "/h", tmp: "/t", project: "/w" };
  const write = ["./data/**", "~/x", "$TMP/**", "$PROJECT/*.md", "../common"]
    .map((pattern) => ({ kind: "fs", value: expandFsPattern(pattern, folders) }));
  const may = (value) => permits(toPermissions(write), { kind: "fs", value });
  assert(["/p/a*/data/x", "/h/x", "/t/a/b", "/w/a.md", "/p/common"].every(may));
  assert(!["/p/ab/data/x", "/p/a*/index.js", "/h/y", "/w/d/a.md"].some(may));
});

Deno.test("isKnownHookEvent() tells hosts' events from other emitters' events", () => {
  assert(["hook:post-task-complete", "session_end", "UserPromptSubmit"].every(isKnownHookEvent));
  assert(!["data", "close", "message", "constructor"].some(isKnownHookEvent));
});

Deno.test("leastPermissions() grants every access, and needs each of its entries", async () => {
  const path = fc.array(fc.constantFrom("a", "b", "*", "**", "a*"), { minLength: 1, maxLength: 3 })
    .map((names) => ({ kind: "fs", mode: "read", value: `./${names.join("/")}` }));
  const host = fc.constantFrom("a.example", "a.example:1", "*.a.example", "b.a.example", "$INPUT")
    .map((value) => ({ kind: "net", value }));
  await fc.assert(
    fc.property(fc.array(fc.oneof(path, host)), (accesses) => {
      const entries = listEntries(leastPermissions(accesses));
      const suffice = (list) => accesses.every((access) => permits(toPermissions(list), access));
      assert(suffice(entries));
      assert(!entries.some((_entry, index) => suffice(entries.toSpliced(index, 1))));
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("the docs list every harmless variable", () => {
  const page = Deno.readTextFileSync(join(REPOSITORY, "docs", "manifest.md"));
  assert(page.includes(HARMLESS_VARIABLES.map((name) => `\`${name}\``).join(" ")));
});
