// A mark is cut only off a text that has it, and no test may hide where a request really goes.
import assert from "node:assert/strict";
import { scanPython } from "../python/support.ts";
import { scanFiles } from "../support/scan.ts";
import { installed, plugin } from "./packages.ts";

const HOST = "api.shop.example";
const CUT = "api.shop.exampl";

const SCANS = {
  JavaScript: (start, code) => scanFiles(plugin(`let u = ${start}; ${code}; fetch(u)`)),
  Python: (start, code) => scanPython(`u = ${start}\n${code}\nrequests.get(u)`),
};

const CASES = {
  JavaScript: [
    [`u = u.endsWith("/") ? u.slice(0, -1) : u`, [HOST]],
    [`if (u.endsWith('/')) u = u.slice(0, -1)`, [HOST]],
    [`if (u.endsWith("/")) { u = u.slice(0, -1); console.log(u) }`, [HOST]],
    [`while (u.endsWith("/")) u = u.slice(0, -1)`, [HOST]],
    [`if (u[u.length - 1] === "/") u = u.slice(0, -1)`, [HOST]],
    [`if (u.at(-1) == "/") u = u.slice(0, -1)`, [HOST]],
    [`if (u.charAt(0) === "[" && u.endsWith("]")) u = u.slice(1, -1)`, [HOST]],
    [`u = ((v) => { if (v.endsWith("/")) return v.slice(0, -1); return v })(u)`, [HOST]],
    [`const o = { u }; u = o.u.endsWith("/") ? o.u.slice(0, -1) : o.u`, [HOST]],
    [`if (u && u.length > 1 && u?.endsWith("/")) u = u.slice(0, -1)`, [HOST]],
    [`if (typeof u === "string" && u.endsWith("/")) u = u.slice(0, -1)`, [HOST]],
    // The test may be about another text, or may pass all the same.
    [`if (u.endsWith("/") && (u += "")) u = u.slice(0, -1)`, [CUT, HOST]],
    [`if (u.endsWith(other, "/")) u = u.slice(0, -1)`, [CUT, HOST]],
    [`if (Texts.endsWith(u, "?")) u = u.slice(0, -1)`, [CUT, HOST]],
    [`if (other.endsWith("/")) u = u.slice(0, -1)`, [CUT, HOST]],
    [`if (!u.endsWith("/")) u = u.slice(0, -1)`, [CUT, HOST]],
    [`if (u.endsWith("/") || other) u = u.slice(0, -1)`, [CUT, HOST]],
    [`if (u.endsWith("/"), true) u = u.slice(0, -1)`, [CUT, HOST]],
    [`if (u.endsWith("/") && other || more) u = u.slice(0, -1)`, [CUT, HOST]],
    // These are no trims.
    [`if (other) u = u.slice(0, -1)`, [CUT, HOST]],
    [`if (u.endsWith("e")) u = u.slice(0, -1)`, [CUT, HOST]],
    [`if (u.endsWith("/")) other(); else u = u.slice(0, -1)`, [CUT, HOST]],
    [`if (u.endsWith("/")) u = u.slice(0, -2)`, ["api.shop.examp", HOST]],
    [`if (u.endsWith("/")) { u = "https://b.examplex"; u = u.slice(0, -1) }`, [HOST, "b.example"]],
    [
      `const o = { endsWith: () => 1, slice: () => "https://b.example" };
       u = o.endsWith("/") ? o.slice(0, -1) : u`,
      [HOST, "b.example"],
    ],
  ],
  Python: [
    [`u = u[:-1] if u.endswith("/") else u`, [HOST]],
    [`if u.endswith("/"):\n  u = u[:-1]`, [HOST]],
    [`while u[-1] == "/": u = u[:-1]`, [HOST]],
    [`if input(): pass\nelif u.startswith("<") and u.endswith(">"): u = u[1:-1]`, [HOST]],
    [`if u and len(u) > 1 and u.endswith("/"): u = u[:-1]`, [HOST]],
    [`if not u.endswith("/"): u = u[:-1]`, [CUT, HOST]],
    [`if u.endswith("/"): pass\nelse: u = u[:-1]`, [CUT, HOST]],
  ],
};

for (const [language, cases] of Object.entries(CASES)) {
  for (const [code, hosts] of cases) {
    Deno.test(`${language} reaches ${hosts} after ${JSON.stringify(code)}`, async () => {
      const { capabilities } = await SCANS[language](`"https://${HOST}"`, code);
      assert.deepEqual(capabilities.net, hosts);
    });
  }
}

Deno.test("a text that has the marks loses them", async () => {
  const trim = `if (u.startsWith("<") && u.endsWith(">")) u = u.slice(1, -1)`;
  const { capabilities } = await SCANS.JavaScript(`"<https://b.example>"`, trim);
  assert(capabilities.net.includes("b.example"), `${capabilities.net}`);
});

Deno.test("a trim keeps the host of a text whose end is unknown, and its secrets", async () => {
  const start = `"https://b.example/" + JSON.stringify(process.env)`;
  const result = await SCANS.JavaScript(start, `u = u.endsWith("/") ? u.slice(0, -1) : ""`);
  assert.deepEqual([result.grade, result.capabilities.net], ["FAIL", ["b.example"]]);
});

for (const test of [`Texts.endsWith(u, "?")`, `other.endsWith("/")`]) {
  Deno.test(`in a library, a cut that ${test} only may guard gives an unknown host`, async () => {
    const code = `let u = "https://${HOST}"; if (${test}) u = u.slice(0, -1); fetch(u)`;
    const result = await scanFiles({ ...plugin(`require("dep")`), ...installed("dep", code) });
    assert.deepEqual(result.capabilities.net, ["$INPUT", HOST]);
  });
}
