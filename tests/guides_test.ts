import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, PLUGFENCE, REPOSITORY, testEnvironment } from "./support/cli.ts";

// Every `sh` block of a guide runs in order, in one shell, in a copy of fixtures/guides. A command
// must exit 0, or with the N of a closing `# exits N`. HOME is the copy's `home` folder.
const GUIDES = join(REPOSITORY, "docs", "guides");

// The publishers are stand-ins, since a test must not publish. They fail if their input is missing.
const PROGRAMS = {
  plugfence: `exec ${PLUGFENCE.map(quote).join(" ")} "$@"`,
  ipfs: `test -f plugin.json`,
  npm: `case $1 in
    pack) name=$(basename "$2"); tar czf "$name-1.0.0.tgz" -C "$2/.." "$name";;
    publish) test -f "$2";;
  esac`,
};

function quote(word) {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The commands of a guide. A line goes on after a backslash, and so does a here-document. */
function commandsOf(guide) {
  const blocks = [...guide.matchAll(/^```(?:sh|bash)\n([^]*?)^```$/gm)].map(([, block]) => block);
  return blocks.flatMap((block) => block.match(/^.*<<'?(\w+)'?\n[^]*?^\1$|^[^#\n](?:\\\n|.)*/gm));
}

function toScript(commands) {
  return commands.map((command) => {
    const expected = /# exits (\d+)\b.*$/.exec(command)?.[1] ?? "0";
    const failure = `printf 'exit %s, not ${expected}: %s\\n' $code ${quote(command)}; exit 1`;
    return `${command}\ncode=$?; [ $code = ${expected} ] || { ${failure}; }`;
  }).join("\n");
}

function installPrograms() {
  const folder = makeFolder();
  for (const [name, body] of Object.entries(PROGRAMS)) {
    Deno.writeTextFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  }
  return folder;
}

for (const name of readdirSync(GUIDES).filter((file) => file.endsWith(".md"))) {
  Deno.test(`the commands of docs/guides/${name} work`, async () => {
    const commands = commandsOf(Deno.readTextFileSync(join(GUIDES, name)));
    assert(commands.some((command) => command.includes("plugfence ")), "no command was found");
    const cwd = makeFolder();
    cpSync(join(REPOSITORY, "fixtures", "guides"), cwd, { recursive: true });
    const PATH = `${installPrograms()}:${Deno.env.get("PATH")}`;
    const { success, stdout } = await new Deno.Command("sh", {
      args: ["-c", `exec 2>&1\n${toScript(commands)}`],
      cwd,
      clearEnv: true,
      env: testEnvironment({ PATH, HOME: join(cwd, "home") }),
    }).output();
    assert(success, new TextDecoder().decode(stdout).slice(-3000));
  });
}
