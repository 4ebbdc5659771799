import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { listLevels } from "../../src/cli/completions/tree.ts";
import { loadAllCommands } from "../../src/cli/table.ts";
import { makeFolder, plugfence, testEnvironment } from "../support/cli.ts";

// What is typed after `plugfence`, and what must be offered.
const CASES = [
  ["sc", ["scan"]],
  ["scan --fail", ["--fail-on"]],
  ["scan --format js", ["json", "jsonl"]],
  ["scan --policy my", ["my-plugin.zip"]],
  ["scan --verbose my", ["my-plugin.zip"]],
  ["seal ke", ["keygen"]],
  ["seal sign --names", ["--namespace"]],
  ["explain undeclared-n", ["undeclared-net"]],
  ["completions f", ["fish"]],
];

/** Shell code that prints the completions of `line`, one a line, with the script in ./script. */
const DRIVERS = {
  bash: (line) =>
    `source ./script; COMP_WORDS=(plugfence ${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    _plugfence; printf '%s\\n' "\${COMPREPLY[@]}"`,
  fish: (line) => `source ./script; complete -C 'plugfence ${line}' | cut -f1`,
};

function runShell(shell, args, cwd) {
  return spawnSync(shell, args, { cwd, env: testEnvironment(), encoding: "utf8", timeout: 60_000 });
}

function isInstalled(shell) {
  return runShell(shell, ["--version"]).status === 0;
}

const SCRIPTS = Object.fromEntries(
  await Promise.all(["bash", "zsh", "fish"].map(async (shell) => {
    return [shell, (await plugfence(["completions", shell])).stdout];
  })),
);

Deno.test("every script names every command and flag", async () => {
  const words = listLevels(await loadAllCommands())
    .flatMap(({ path, flags }) => [...path, ...flags.map(({ names }) => names.at(-1).slice(2))]);
  for (const [shell, script] of Object.entries(SCRIPTS)) {
    assert.deepEqual(words.filter((word) => !script.includes(word)), [], shell);
  }
});

for (const [shell, driver] of Object.entries(DRIVERS)) {
  Deno.test(
    `${shell} completes commands, flags, values and files`,
    { ignore: !isInstalled(shell) },
    () => {
      const cwd = makeFolder({ script: SCRIPTS[shell], "my-plugin.zip": "" });
      for (const [line, expected] of CASES) {
        const { stdout, stderr } = runShell(shell, ["-c", driver(line)], cwd);
        assert.deepEqual([stdout.trim().split("\n"), stderr], [expected, ""], line);
      }
    },
  );
}

// Zsh completes only at a prompt, so this types each line and a tab into a terminal.
const TYPE_INTO_ZSH = `zmodload zsh/zpty; zpty shell zsh -f -i
  zpty -w shell 'autoload -U compinit; compinit -u -D; source ./script'
  zpty -w shell 'show() { print -r -- "<""$BUFFER"">"; BUFFER= }; zle -N show; bindkey "^T" show'
  for line; do
    zpty -w -n shell "plugfence $line"$'\\t\\x14'; zpty -r shell seen '*<plugfence*>'
    print -r -- "\${seen##*<plugfence }"
  done
  zpty -d shell`;

Deno.test(
  "zsh completes commands, flags, values and files",
  { ignore: !isInstalled("zsh") },
  () => {
    const cwd = makeFolder({ script: SCRIPTS.zsh, "my-plugin.zip": "" });
    const { stdout } = runShell("zsh", [
      "-f",
      "-c",
      TYPE_INTO_ZSH,
      "zsh",
      ...CASES.map(([line]) => line),
    ], cwd);
    assert.deepEqual(stdout.match(/[\w.-]+(?=[ =]?>$)/gm), CASES.map(([, [first]]) => first));
  },
);

Deno.test("an unknown shell is wrong usage", async () => {
  const { code, stderr } = await plugfence(["completions", "csh"]);
  assert.equal(code, 64);
  assert.match(stderr, /bash, zsh, fish/);
});
