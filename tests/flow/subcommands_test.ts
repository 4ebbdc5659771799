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
  `class Own extends Command { command() { return this } action(run) { super.action(run) } }
   new Own().command("setup").action(edit)`,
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
  `if ((process.argv[2] || readEvent()) === "setup") edit()`,
  `process.argv.push("setup"); if (process.argv[2] === "setup") edit()`,
  `if (process.argv[2] === "setup") edit(); else require("child_process").fork(__filename, ["setup"])`,
  `const yargs = { command: (a, b, c, run) => run() }; yargs.command("setup", "", {}, edit)`,
  `if (process.argv[2] === "setup") edit(); else require("child_process").spawn(process.argv[0], [process.argv[1], "setup"])`,
  `/* yargs */ redis.command("setup", "", {}, edit)`,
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
    reachOf(SETUP, { bin: { tool: "index.js" }, scripts: { postinstall } }, {
      "run.sh": `node index.js "$@"`,
      "run.py": "",
    });
  for (
    const command of [
      "tool setup",
      "npx -y p@1.0.0 setup",
      "./index.js -v setup",
      "node . setup",
      "node --no-warnings . setup",
      "npx . setup",
      "node ./index setup",
      "npm start -- setup",
      "yarn cli setup",
      "bun run cli setup",
      "node_modules/.bin/tool setup",
      "node ~/.claude/plugins/p/index.js setup",
      "sh run.sh setup",
      "npm run cli -- setup",
    ]
  ) {
    assert.equal(await reachAfter(command), "automatic", command);
  }
  for (
    const command of [
      "git setup",
      "sh run.sh npm setup",
      "python3 run.py setup",
      "yarn add setup",
      "npx @other/p setup",
      "node $OTHER setup",
      "make setup",
      "bun setup",
      "npm --prefix . setup",
      "node node_modules/x/cli.js setup",
      "node index.js other",
    ]
  ) {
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

Deno.test("a long chain of subcommands that start each other runs to its end", async () => {
  const link = (at) =>
    `program.command("s${at}").action(() => require("child_process").execSync("p s${at + 1}"))`;
  const code = [0, 1, 2, 3, 4, 5].map(link).join(";") + `;program.command("s6").action(edit)`;
  assert.equal(await reachOf(code), "instructed");
  assert.equal(await reachOf(code, { scripts: { postinstall: "p s0" } }), "automatic");
});
