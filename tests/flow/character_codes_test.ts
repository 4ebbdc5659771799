// Character codes are a blob if the plugin holds them, however they travel, and not if they are input.
import assert from "node:assert/strict";
import { join } from "node:path";
import { makeFolder, plugfence } from "../support/cli.ts";

const LETTER = "String.fromCharCode";
const run = (code) => `let s = ""; for (let i = 0; i < 4; i++) s += ${LETTER}(${code}); eval(s);`;

const letters = (text) => run(`${text}.charCodeAt(i) - 1`);
const UNESCAPE = `const u = (t) => t.replace(/&#(\\d+);/g, (_, n) => ${LETTER}(parseInt(n, 10)));`;

const HIDDEN = {
  "short.js": letters('"g)*"'),
  "escapes.js": `${UNESCAPE} eval(u("al&#101;rt()"));`,
  "own_text.js": `function f() { /* g)* */ } ${letters("String(f)")}`,
  "keys.js": letters('Object.keys({ "g)*": 0 })[0]'),
  "pattern.js": letters("/g[)*]/.source"),
  "big.js": run("Number(0x662829n >> BigInt(8 * i) & 255n)"),
  "default.js": `export function f(a = [9, 8, 7]) { ${run("a[i] - 1")} }`,
  "counter.js": `let k = 0; while (k < 102) k++; eval(${LETTER}(k));`,
  "keyed.js": `export const f = (k) => eval(${LETTER}(102 ^ k, 40 ^ k, 41 ^ k));`,
  "many_calls.js": `export const f = (k) => eval(""${` + ${LETTER}(k + 97 + 5)`.repeat(9)});`,
  "positions.js": `const a = [9, 8, 7], t = process.argv[2]; ${run("t.charCodeAt(a[i])")}`,
  "set_input.js": `process.argv[2] = "g)*"; ${letters("process.argv[2]")}`,
  "lent_input.js": `const a = process.argv.slice(2); Object.assign(a, [9, 8]); ${run("a[i]")}`,
  "recursion.js": `export function f(a) { if (!a) return f([9, 8, 7]); ${run("a[i]")} }`,
  "unseen_call.js": `const o = { set f(a) { ${run("a[i]")} } }; o.f = [9, 8, 7];`,
  "exported_setter.js": `module.exports = { set f(a) { ${run("a[i]")} } };`,
  "reused.js": `function f(a) { const b = a, c = b; return ${LETTER}.apply(null, c); }
    ${"f(process.argv[2]);".repeat(40)} eval(f([9, 8, 7, 6, 5, 4, 3, 2, 1]));`,
  "two_in_one.js": `eval(Buffer.from(${LETTER}(0x2866, 0x3b29), "utf16le").toString());`,
  "docstring.py": `"""g)*"""\nexec("".join(chr(ord(c) - 1) for c in __doc__))`,
  "resource.py": `import pkgutil, zlib\nexec(zlib.decompress(pkgutil.get_data(__name__, "a")))`,
  "itself.py": `import sys, zlib\nexec(zlib.decompress(open(sys.argv[0], "rb").read()))`,
  "found.sh": `f=$(ls)\neval "$(gzip -dc "$f")"`,
  "set.sh": `set -- $(ls)\neval "$(gzip -dc "$1")"`,
  "list.js": `const a = [9, 8, 7, 6]; ${run("a[i] ^ 3")}`,
  "hex.js": `const h = "616c6572742829"; ${run("parseInt(h.substr(i, 2), 16)")}`,
  "base36.js": `const h = "2p 30 2t 36 38"; ${run("parseInt(h.substr(i, 2), 36)")}`,
  "wrapped.js": `const t = "fkbus/."; ${run("Number(t.charCodeAt(i)) ^ process.pid")}`,
  "base64.js": `const b = Buffer.from(process.title, "base64"); ${run("b[i] - 1")}`,
  "own_file.js": `const b = require("fs").readFileSync(__dirname + "/x"); ${run("b[i] - 1")}`,
  "download.js": `const b = await (await fetch(process.title)).bytes(); ${run("b[i] - 1")}`,
  "constants.js": `eval(${LETTER}(100 + 1, 120 - 2, 97 * 1));`,
  "getter.js": `const a = [9, 8, 7]; const at = (n) => a[n] - 1; ${run("at(i)")}`,
  "arguments.js": `function f() { ${run("arguments[i] - 1")} } f(9, 8, 7, 6);`,
  "callback.js": `const a = []; [9, 8, 7].forEach((n) => a.push(n - 1)); ${run("a[i]")}`,
  "setter.js": `let a; function f(b) { a = b.map((n) => n - 1); } f([9, 8, 7]); ${run("a[i]")}`,
  "filled.js": `const a = []; const f = (b, c) => b[0] = c[0] - 1; f(a, [9, 8, 7]); ${run("a[i]")}`,
  "field.js": `class C { constructor(a) { this.a = a.map((n) => n - 1); }
    f() { ${run("this.a[i]")} } } new C([9, 8, 7]).f();`,
  "key.py":
    `import sys\nexec("".join(chr(ord(c) ^ len(sys.argv) ^ int(sys.argv[1])) for c in "wunis/."))`,
};

const FROM_INPUT = {
  "bytes.js": `export const f = (b) => eval(${LETTER}.apply(null, b));`,
  "entities.js": `${UNESCAPE} eval(u(process.argv[2]));`,
  "archive.py": `import sys, zlib\nexec(zlib.decompress(open(sys.argv[1], "rb").read()))`,
  "capital.js": `const t = process.argv[2]; ${run("t.charCodeAt(i) - 32")}`,
  "numerals.py": `import sys\neval("".join(chr(int(n)) for n in sys.argv[1:]))`,
  "wide.py": `def f(t):\n    return eval("".join(chr(ord(c) - 0xFEE0) for c in t))`,
};

for (const [cases, rule] of [[HIDDEN, "obfuscated-code"], [FROM_INPUT, "dynamic-code"]] as const) {
  for (const [file, code] of Object.entries(cases)) {
    Deno.test(`the character codes of ${file} are ${rule}`, async () => {
      const path = join(makeFolder({ [file]: code }), file);
      const { code: exitCode, stdout } = await plugfence(["scan", path]);
      assert.match(stdout, new RegExp(`\\[${rule}\\]`));
      assert.equal(exitCode, cases === HIDDEN ? 1 : 0, stdout);
    });
  }
}

const BUILT_INS = "Array Boolean Date Error Map Math Number Object Promise Proxy RangeError " +
  "Reflect RegExp Set Symbol TypeError eval";
const RUNNERS = {
  "an installed package": 'require("runner")',
  "one of a table of built-ins": `({ ${BUILT_INS.replaceAll(" ", ", ")} })[process.title]`,
};

for (const [name, runner] of Object.entries(RUNNERS)) {
  Deno.test(`a parser's text that reaches ${name} is a blob only if it is mostly codes`, async () => {
    for (const [text, exitCode] of [["a&#42;b", 0], ["&#59;".repeat(20), 1]] as const) {
      const folder = makeFolder({
        "package.json": "{}",
        "index.js": `${UNESCAPE} ${runner}(u("${text}"));`,
        "node_modules/runner/package.json": '{ "name": "runner" }',
        "node_modules/runner/index.js": "module.exports = (code) => eval(code);",
      });
      const { code, stdout } = await plugfence(["scan", folder]);
      assert.equal(code, exitCode, stdout);
    }
  });
}
