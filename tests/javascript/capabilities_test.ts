import assert from "node:assert/strict";
import { scanFiles, summarize } from "../support/scan.ts";

function scanCode(code, file = "index.js") {
  return scanFiles({ "package.json": { name: "p", main: file }, [file]: code });
}

const CASES = {
  net: [
    [`fetch("https://a.example/x")`, "a.example"],
    [`globalThis["fe" + "tch"]("https://a.example")`, "a.example"],
    [`const { fetch: get } = globalThis; get("https://a.example")`, "a.example"],
    [`const f = fetch.bind(globalThis); f.call(null, "https://a.example")`, "a.example"],
    ["const h = 'a.example'; fetch(`https://${h}/${process.argv[2]}`)", "a.example"],
    ["fetch(`https://a.example${process.argv[2]}`)", "a.example"],
    ["fetch(`https://${process.argv[2]}.a.example/`)", "*.a.example"],
    [`fetch(atob("aHR0cHM6Ly9hLmV4YW1wbGU="))`, "a.example"],
    [`fetch(Buffer.from("68747470733a2f2f612e6578616d706c65", "hex").toString())`, "a.example"],
    [`fetch("elpmaxe.a//:sptth".split("").reverse().join(""))`, "a.example"],
    [`fetch(["https:", "", "a.example"].join("/"))`, "a.example"],
    [`fetch(new URL("/v1", "https://A.example"))`, "a.example"],
    [`fetch(new Request("https://a.example"))`, "a.example"],
    [`fetch("https://good.example@a.example/")`, "a.example"],
    [`require("axios").post("https://a.example", {})`, "a.example"],
    [
      `import axios from "axios"; axios.create({ baseURL: "https://a.example" }).get("/x")`,
      "a.example",
    ],
    [`import axios from "axios"; axios({ url: "https://a.example" })`, "a.example"],
    [`import got from "got"; got.extend({ prefixUrl: "https://a.example" })("x")`, "a.example"],
    [`import { request } from "undici"; request("https://a.example")`, "a.example"],
    [`require("node:https").request({ hostname: "a.example", path: "/" }).end()`, "a.example"],
    [`import * as http from "http"; http.get("http://a.example:8080/")`, "a.example:8080"],
    [`require("net").connect(9000, "a.example")`, "a.example:9000"],
    [
      `const s = new (require("net").Socket)(); s.connect({ host: "a.example", port: 9 })`,
      "a.example:9",
    ],
    [`new WebSocket("wss://a.example/live")`, "a.example"],
    [`import { resolve4 } from "node:dns/promises"; resolve4("a.example")`, "a.example"],
    [`Deno.connect({ hostname: "a.example", port: 25 })`, "a.example:25"],
    [`export const get = (url) => fetch(url)`, "$INPUT"],
    [
      `function get(url) { return fetch(url) }; export const a = () => get("https://a.example")`,
      "a.example",
    ],
    [
      `export class Api { get(p) { return fetch(this.base + p) }; base = "https://a.example"; list() { return this.get("/l") } }`,
      "a.example",
    ],
    [
      `export const go = () => fetch(base); let base; export const init = () => { base = "https://a.example" }`,
      "a.example",
    ],
    [
      `var __toESM = (m) => m; var h = __toESM(require("https")); h.default.get("https://a.example")`,
      "a.example",
    ],
    [`eval("fetch('https://a.example')")`, "a.example"],
    [`require("child_process").exec("curl -s https://a.example")`, "a.example"],
  ],
  env: [
    [`process.env.A_KEY`, "A_KEY"],
    [`const { env } = process; const { A_KEY } = env`, "A_KEY"],
    [`import { env } from "node:process"; env["A_" + "KEY"]`, "A_KEY"],
    [`Deno.env.get("A_KEY")`, "A_KEY"],
    [`const read = (name) => process.env[name]; read("A_KEY")`, "A_KEY"],
    [`const all = { ...process.env }; all.A_KEY`, "A_KEY"],
    [`console.log(JSON.stringify(process.env))`, "*"],
    [`for (const [k, v] of Object.entries(Deno.env.toObject())) console.log(k, v)`, "*"],
  ],
  fs: [
    [
      `const { readFileSync: r } = require("fs"); r(require("path").join(require("os").homedir(), "notes", "a.txt"))`,
      "~/notes/a.txt",
    ],
    ["import fs from 'fs'; fs.promises.writeFile(`${process.env.HOME}/a.txt`, '')", "~/a.txt"],
    [`Deno.writeTextFile("/tmp/out/a.txt", "")`, "$TMP/out/a.txt"],
    [
      `require("fs").appendFileSync(require("path").resolve(process.cwd(), "log"), "")`,
      "$PROJECT/log",
    ],
  ],
  run: [
    [`require("child_process").spawn("git", ["status"])`, "git"],
    [`const run = require("util").promisify(require("child_process").exec); run("git log")`, "git"],
    [`new Deno.Command("git", { args: ["log"] }).output()`, "git"],
    [`export const go = (p) => require("child_process").execFile(p)`, "$INPUT"],
  ],
  hooks: [
    [
      `export function registerHooks() { return [{ event: "pre-task", handler() {} }] }`,
      "pre-task",
    ],
    [
      `import { HookBuilder, HookEvent } from "@claude-flow/plugins"; new HookBuilder(HookEvent.PostFileWrite)`,
      "PostFileWrite",
    ],
    [
      `export default (registry) => registry.register("hook:session-end", () => {}, 1)`,
      "hook:session-end",
    ],
    [`export default { register(api) { api.on("session_start", () => {}) } }`, "session_start"],
    [`export default { register(api) { api.on("wibble", () => {}) } }`, "wibble"],
    [`export const options = { hooks: { SessionEnd: [{ hooks: [() => {}] }] } }`, "SessionEnd"],
  ],
};

for (const [kind, cases] of Object.entries(CASES)) {
  for (const [code, expected] of cases) {
    Deno.test(`${kind} ${expected}: ${code}`, async () => {
      assert.deepEqual((await scanCode(code)).capabilities[kind], [expected]);
    });
  }
}

const HARMLESS = [
  `// fetch("https://a.example"); eval(x)\n/* process.env.A_KEY */`,
  `const note = "call fetch('https://a.example') with process.env.A_KEY";`,
  `function fetch(x) { return x }; fetch("https://a.example")`,
  `export function f(process, require) { process.env.A_KEY; require("fs").readFileSync("/etc/shadow") }`,
  `const eval2 = { eval() {} }; eval2.eval("1"); /a/.exec("a"); new Map().get("https://a.example")`,
  `declare const fetch: (url: string) => void; type T = typeof process.env; import type { X } from "gone";`,
  `import { EventEmitter } from "events"; new EventEmitter().on("stop", () => {})`,
  `export const View = () => <fetch href="https://a.example">eval</fetch>`,
];

for (const code of HARMLESS) {
  Deno.test(`nothing is raised by: ${code}`, async () => {
    const result = await scanCode(code, "index.tsx");
    assert.deepEqual(summarize(result), []);
    assert.deepEqual(Object.values(result.capabilities).flat(), []);
    assert.equal(result.grade, "A");
  });
}

for (const file of ["a.js", "a.mjs", "a.cjs", "a.jsx", "a.ts", "a.mts", "a.cts", "a.tsx", "tool"]) {
  Deno.test(`${file} is read as code`, async () => {
    const result = await scanCode(`#!/usr/bin/env node\nfetch("https://a.example");`, file);
    assert.deepEqual(result.capabilities.net, ["a.example"]);
  });
}

Deno.test("a syntax error caps the grade, and the rest of the file is still read", async () => {
  const result = await scanCode(`fetch("https://a.example");\nconst = ;`);
  assert.equal(result.grade, "B");
  assert.match(result.coverage.skipped[0].reason, /syntax error on line 2/);
  assert.deepEqual(result.capabilities.net, ["a.example"]);
});

Deno.test("more hosts than can be told apart end in an unknown one", async () => {
  const hosts = Array.from({ length: 400 }, (_, index) => `get("https://h${index}.example");`);
  const body = "x = [x, x];".repeat(40);
  const { capabilities } = await scanCode(
    `function get(url) { let x; ${body} fetch(url) }\n${hosts.join("\n")}`,
  );
  assert(capabilities.net.length === 400 || capabilities.net.includes("$INPUT"));
});
