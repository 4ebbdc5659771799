// What waits for a typed subcommand is not automatic, unless the plugin itself types it.
import assert from "node:assert/strict";
import { findingsOf, scanFiles } from "../support/scan.ts";
import { plugin } from "./packages.ts";

const EDIT = `require("fs").appendFileSync(require("os").homedir() + "/.zshrc", "x")`;

/** The strongest reach with which `edit` runs. */
async function reachOf(code, manifest = {}, files = {}) {
  const entry = plugin(`function edit() { ${EDIT} }\n${code}`, manifest);
  const result = await scanFiles({ ...entry, ...files });
  return findingsOf(result, "persistence").map(({ reach }) => reach).sort()[0];
}

const WAITING = [
  `program.command("setup [folder]").option("-v").action(edit)`,
  `require("yargs")().command("setup", "Sets up", {}, edit).parse()`,
  `if (process.argv[2] === "setup") edit()`,
  `const [word] = process.argv.slice(2); if (word == "setup") { edit() }`,
  `const args = process.argv.slice(2); if (args[0] === "run") {} else if (args[0] === "setup") edit()`,
  `const parse = () => ({ word: process.argv[2] }); if (parse().word === "setup") edit()`,
  `console.log(import.meta.url); if (process.argv[2] === "setup") edit()`,
  `switch (process.argv[2]) { case "run": { break } case "setup": edit(); break; default: }`,
  `if (process.argv[2] === "setup") setTimeout(() => edit())`,
];

for (const code of WAITING) {
  Deno.test(`a subcommand waits, until the plugin asks for it: ${code}`, async () => {
    assert.equal(await reachOf(code), "instructed");
    const scripts = { postinstall: "node index.js setup" };
    assert.equal(await reachOf(code, { scripts }), "automatic");
  });
}

const AUTOMATIC = [
  `require("yargs")().command("$0", "The default", {}, edit).parse()`,
  `if (process.argv[2] !== "setup") edit()`,
  `if (process.argv[2] === "setup") {} else edit()`,
  `if (process.argv[2] === "setup") {} edit()`,
  `if (process.argv[2] === "setup") edit(); edit()`,
  `if (process.argv[2] === "setup" || other) edit()`,
  `if (process.argv[2] === "serve") edit()`,
  `if ((process.argv[2] ?? "setup") === "setup") edit()`,
  `if (process.env.npm_lifecycle_event === "install") edit()`,
  `if (readEvent() === "setup") edit()`,
  `const word = "setup"; if (word === "setup") edit()`,
  `switch (process.argv[2]) { case undefined: case "setup": edit() }`,
  `switch (process.argv[2]) { case "setup": default: edit() }`,
];

for (const code of AUTOMATIC) {
  Deno.test(`no subcommand is needed for: ${code}`, async () => {
    assert.equal(await reachOf(code), "automatic");
  });
}

const [SETUP] = WAITING;

Deno.test("a subcommand is asked for by any name of the plugin, and by no other program", async () => {
  const reachAfter = (postinstall) =>
    reachOf(SETUP, { bin: { tool: "index.js" }, scripts: { postinstall } });
  for (
    const command of ["tool setup", "npx -y p@1.0.0 setup", "./index.js -v setup", "node . setup"]
  ) {
    assert.equal(await reachAfter(command), "automatic", command);
  }
  for (const command of ["git setup", "make setup", "node index.js other"]) {
    assert.equal(await reachAfter(command), "instructed", command);
  }
});

Deno.test("a subcommand that the plugin asks for wakes those that it starts, and their files", async () => {
  const code =
    `program.command("first").action(() => require("child_process").execSync("p second"));
    program.command("second").action(() => require("./edit.js"))`;
  const reachWith = async (scripts) => {
    const result = await scanFiles({ ...plugin(code, { scripts }), "edit.js": EDIT });
    return findingsOf(result, "persistence")[0].reach;
  };
  assert.equal(await reachWith({}), "instructed");
  assert.equal(await reachWith({ postinstall: "p first" }), "automatic");
});

Deno.test("a file that a subcommand loads first still runs by itself for its other importer", async () => {
  const code = `if (process.argv[2] === "setup") require("./z.js"); require("./z.js")`;
  const result = await scanFiles({ ...plugin(code), "z.js": EDIT });
  assert.equal(findingsOf(result, "persistence")[0].reach, "automatic");
});
