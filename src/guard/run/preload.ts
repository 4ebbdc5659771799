// What runs before a plugin under Deno. It only asks for less than the plugin would have, so the
// plugin gains nothing by undoing it.

import type { Allowance } from "../allowance.ts";
import { foldersAbove, lookAt, splitPattern } from "../paths.ts";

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

/**
 * A manifest declares a file, and code makes sure of its folder first. The broker cannot tell that
 * from removing the folder, so it is answered here, for folders that are known to exist.
 */
const SKIP_MKDIR = `
const isThere = (path) => {
  const named = path instanceof URL ? require("node:url").fileURLToPath(path) : String(path);
  return PARENT_FOLDERS.includes(require("node:path").resolve(named));
};
const answer = (owner, name, reply) => {
  const original = owner[name];
  owner[name] = (path, ...rest) => isThere(path) ? reply(...rest) : original(path, ...rest);
};
answer(fs, "existsSync", () => true);
answer(fs, "mkdir", (...rest) => process.nextTick(rest.at(-1), null));
for (const owner of [fs, Deno]) answer(owner, "mkdirSync", () => {});
for (const owner of [fs.promises, Deno]) answer(owner, "mkdir", async () => {});
`;

/** Without an allowance, as when learning, nothing is declared and so nothing is skipped. */
export function preloadScript(allowance?: Allowance): string {
  const parts = [READ_STDIN];
  if (allowance?.refusal({ kind: "run", value: "/bin/sh" })) parts.push(SKIP_SHELL);
  const written = allowance?.permissions.fs.write ?? [];
  const parents = written.map(splitPattern).flatMap(({ base, rest }) => {
    return rest === "" || rest === "**" ? foldersAbove(base) : [base, ...foldersAbove(base)];
  }).filter(lookAt);
  if (parents.length > 0) {
    parts.push(`const PARENT_FOLDERS = ${JSON.stringify(parents)};`, SKIP_MKDIR);
  }
  return `${parts.join("")}require("node:module").syncBuiltinESMExports();\n`;
}
