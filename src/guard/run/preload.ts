// What runs before a plugin under Deno. It only asks for less than the plugin would have, so the
// plugin gains nothing by undoing it.

/** Hooks read their input this way, and Deno opens that path only with every permission. */
const READ_STDIN = `
const fs = require("node:fs");
const { readFileSync } = fs;
fs.readFileSync = (path, options) => readFileSync(path === "/dev/stdin" ? 0 : path, options);
`;

/**
 * A manifest declares `git` for `exec("git status")`, but the broker would be asked only about the
 * shell. A line of plain or plainly quoted words needs none, so the question can name the program.
 */
const SKIP_SHELL = String.raw`
const children = require("node:child_process");
const { custom } = require("node:util").promisify;
const WORD = /[\w@%+=:,.\/-]+|'[^']*'|"[^"\\$\x60]*"/g;
const direct = (withShell, withoutShell) => (line, ...rest) => {
  const text = String(line).trim();
  const words = text.match(WORD) ?? [];
  if (words.join(" ") !== text || !/^[\w.\/-]+$/.test(words[0] ?? "") || rest[0]?.shell) {
    return withShell(line, ...rest);
  }
  const args = words.slice(1).map((word) => /^['"]/.test(word) ? word.slice(1, -1) : word);
  return withoutShell(words[0], args, ...rest);
};
const { exec, execSync, execFile, execFileSync } = children;
children.execSync = direct(execSync, execFileSync);
children.exec = Object.assign(direct(exec, execFile), {
  [custom]: direct(exec[custom], execFile[custom]),
});
`;

export function preloadScript(mayUseShell: boolean): string {
  const parts = mayUseShell ? [READ_STDIN] : [READ_STDIN, SKIP_SHELL];
  return `${parts.join("")}require("node:module").syncBuiltinESMExports();\n`;
}
