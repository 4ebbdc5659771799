// What runs before a plugin under Deno. It only asks for less than the plugin would have, so the
// plugin gains nothing by undoing it.

import { lookAt } from "../../file_system.ts";
import type { Allowance } from "../allowance.ts";
import { foldersAbove, splitPattern } from "../paths.ts";
import { listOuterFolders } from "./outer_folders.ts";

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

/** Replaces a function of `fs`, in all its forms, for the paths to which `reply` has an answer. */
const ANSWER = `
const absolute = (path) => require("node:path")
  .resolve(path instanceof URL ? require("node:url").fileURLToPath(path) : String(path));
const intercept = (owner, name, reply, deliver) => {
  const original = owner[name];
  if (!original) return;
  owner[name] = Object.assign((path, ...rest) => {
    const options = rest.filter((it) => typeof it !== "function");
    const found = reply(absolute(path), ...options);
    return found ? deliver(found.value, rest.at(-1)) : original(path, ...rest);
  }, original);
};
const answerSync = (owner, name, reply) => intercept(owner, name + "Sync", reply, (value) => value);
const answerAsync = (owner, name, reply) => intercept(owner, name, reply, async (value) => value);
const answer = (name, reply) => {
  answerSync(fs, name, reply);
  answerAsync(fs.promises, name, reply);
  intercept(fs, name, reply, (value, callback) => process.nextTick(callback, null, value));
};
`;

/**
 * A manifest declares a file, and code makes sure of its folder first. The broker cannot tell that
 * from removing the folder, so it is answered here, for folders that are known to exist.
 */
const SKIP_MKDIR = `
const isMade = (path) => PARENT_FOLDERS.includes(path) && { value: undefined };
answer("mkdir", isMade);
answerSync(Deno, "mkdir", isMade);
answerAsync(Deno, "mkdir", isMade);
`;

/** The broker cannot tell a look at a folder from a listing of it, so the look is answered here. */
const SKIP_LOOK = `
const { statSync } = fs;
const outer = (describe) => (path, options) => {
  const folder = options === undefined && OUTER_FOLDERS.find((it) => it.path === path);
  return folder && { value: describe(folder) };
};
const statsOf = ({ stats }) => {
  const result = statSync(PLUGIN_FOLDER);
  for (const [key, value] of Object.entries(stats)) {
    result[key] = value;
    if (key.endsWith("Ms")) result[key.slice(0, -2)] = new Date(value);
  }
  return result;
};
const unlessLink = (reply) => (path, options) =>
  OUTER_FOLDERS.some((it) => it.path === path && it.real === path) && reply(path, options);
answerSync(fs, "exists", outer(() => true));
answer("access", outer(() => undefined));
answer("realpath", outer(({ real }) => real));
answer("stat", outer(statsOf));
answer("lstat", unlessLink(outer(statsOf)));
`;

/** Without an allowance, as when learning, nothing is declared and so nothing is skipped. */
export function preloadScript(args: readonly string[], allowance?: Allowance): string {
  const parts = [READ_STDIN, ...allowance ? listShortcuts(args, allowance) : []];
  return `${parts.join("")}require("node:module").syncBuiltinESMExports();\n`;
}

function listShortcuts(args: readonly string[], allowance: Allowance): string[] {
  const define = (name: string, value: unknown): string =>
    `const ${name} = ${JSON.stringify(value)};`;
  const parents = allowance.permissions.fs.write.map(splitPattern).flatMap(({ base, rest }) => {
    return rest === "" || rest === "**" ? foldersAbove(base) : [base, ...foldersAbove(base)];
  }).filter(lookAt);
  const outer = listOuterFolders(allowance, args);
  const plugin = define("PLUGIN_FOLDER", allowance.folders.plugin);
  return [
    ...allowance.refusal({ kind: "run", value: "/bin/sh" }) ? [SKIP_SHELL] : [],
    ANSWER,
    ...parents.length > 0 ? [define("PARENT_FOLDERS", parents), SKIP_MKDIR] : [],
    ...outer.length > 0 ? [define("OUTER_FOLDERS", outer), plugin, SKIP_LOOK] : [],
  ];
}
