// Character codes are a blob if the plugin holds them, however they travel, and not if they are input.
import assert from "node:assert/strict";
import { join } from "node:path";
import { makeFolder, plugfence } from "../support/cli.ts";

const LETTER = "String.fromCharCode";
const run = (code) => `let s = ""; for (let i = 0; i < 4; i++) s += ${LETTER}(${code}); eval(s);`;

const HIDDEN = {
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
  "counter.js": run("97 + i"),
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
