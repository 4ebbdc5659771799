import { each } from "../../flow/dialect.ts";
import { HOLE, isKnown } from "../../flow/text.ts";
import {
  concat,
  derive,
  joinAll,
  mapTexts,
  text,
  textOf,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import { type Command, type CommandModel, SILENT, within } from "./command.ts";

const FOLDER = /(?:\/|^\.{1,2}|^~|^\$[A-Z]+|\/(?:tmp|s?bin|hooks|skills|LaunchAgents|\.ssh))$/;

/** Copies each source to the target, which may be a folder. */
export function copyFiles(command: Command, sources: readonly Value[], target: Value): Value {
  const isFolder = sources.length > 1 || FOLDER.test(textOf(target));
  for (const source of sources) {
    command.write(isFolder ? within(target, source) : target, command.read(source));
  }
  return SILENT;
}

function copy(command: Command): Value {
  const options = command.options("t m o g S target-directory mode owner group");
  const sources = [...options.operands];
  if (command.program === "install" && options.has("d")) return command.touch("write", sources);
  const folder = options.get("t target-directory");
  const target = folder
    ? concat([folder, text("/")])
    : sources.length > 1
    ? sources.pop()!
    : text(".");
  copyFiles(command, sources, target);
  const mode = options.get("m mode");
  if (mode) command.touch("chmod", [target], textOf(mode));
  return command.program === "mv" ? command.touch("delete", sources) : SILENT;
}

function remove(command: Command): Value {
  const options = command.options(command.program === "shred" ? "n s" : "");
  const operation = options.has("r R recursive") ? "delete-tree" : "delete";
  return command.touch(operation, options.operands);
}

function changeMode(command: Command): Value {
  const [mode, ...files] = command.args.filter((word) => !/^-(?:[Rfvh]+$|-)/.test(textOf(word)));
  return command.touch("chmod", files, command.program === "chmod" && mode ? textOf(mode) : "");
}

function truncate(command: Command): Value {
  for (const file of command.options("s size").operands) command.write(file, SILENT);
  return SILENT;
}

function lists(command: Command): Value {
  const { operands } = command.options(command.program === "ls" ? "I" : "c f d L");
  command.touch("list", operands);
  const patterns = operands.filter((operand) => textOf(operand).includes("*"));
  return command.program === "ls" && patterns.length > 0 ? joinAll(patterns) : UNKNOWN;
}

function find(command: Command): Value {
  const { args, words } = command;
  const firstTest = words.findIndex((word) => /^[-(!]/.test(word) && !/^-[HLP]$/.test(word));
  const given = args.slice(0, firstTest < 0 ? undefined : firstTest)
    .filter((root) => !textOf(root).startsWith("-"));
  const roots = given.length > 0 ? given : [text(".")];
  command.touch("list", roots);
  const found = concat([
    mapTexts(joinAll(roots), (root) => root.replace(/\/$/, "")),
    namesFound(words),
  ], "/");
  if (words.includes("-delete")) command.touch("delete-tree", [found]);
  const start = words.findIndex((word) => /^-(?:exec|ok)(?:dir)?$/.test(word)) + 1;
  if (start === 0) return found;
  const end = words.findIndex((word, index) => index >= start && /^[;+]$/.test(word));
  const argv = args.slice(start, end < 0 ? undefined : end);
  return command.launch(argv.map((word) => substitute(word, "{}", found)));
}

function namesFound(words: readonly string[]): Value {
  const names = words.filter((_, index) => {
    return /^-i?(?:name|path)$/.test(words[index - 1] ?? "") &&
      !/^(?:!|-not)$/.test(words[index - 2] ?? "") && words[index + 1] !== "-prune";
  });
  if (names.length > 0) {
    return joinAll(names.map((name) => text(name === "*" ? name : `**/${name}`)));
  }
  const isFiltered = words.some((word) =>
    /^-(?:[acm](?:time|min)|newer|size|empty|i?regex|perm)/.test(word)
  );
  return text(isFiltered ? `${HOLE}/${HOLE}` : "*");
}

/** Puts a value in the place of a marker, as `find -exec` and `xargs -I` do. */
export function substitute(word: Value, marker: string, value: Value): Value {
  const pieces = textOf(word).split(marker);
  if (pieces.length === 1 || !isKnown(marker)) return word;
  const parts = pieces.flatMap((piece, index) =>
    index === 0 ? [text(piece)] : [value, text(piece)]
  );
  return concat([...parts, mapTexts(derive(word), () => "")]);
}

/** Programs that copy, delete, list or mark files. */
export const FILE_TOOLS: [string, CommandModel][] = [
  ...each("", "cp mv ln install ditto", copy),
  ...each("", "rm rmdir unlink shred srm trash", remove),
  ...each("", "chmod chown chgrp chattr", changeMode),
  ...each("", "ls tree du stat file", lists),
  ...each<CommandModel>("", "mkdir touch mkfifo", (command) => {
    return command.touch("write", command.options("m t d r").operands);
  }),
  ["truncate", truncate],
  ["find", find],
];
