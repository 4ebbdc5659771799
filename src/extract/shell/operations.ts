import { isModelled } from "../../catalog/commands/mod.ts";
import {
  inDirectory,
  inRelativeDirectory,
  readPath,
  stream,
  streamContent,
  writePath,
} from "../../catalog/commands/streams.ts";
import { credentialAt } from "../../catalog/paths.ts";
import type { Call } from "../../flow/dialect.ts";
import type { Effects } from "../../flow/effects.ts";
import { fieldsOf, itemsOf, list, listOf } from "../../flow/heap.ts";
import { hasWildcard, HOME, PLUGIN, PROJECT } from "../../flow/text.ts";
import {
  concat,
  derive,
  filtered,
  isCallable,
  joinAll,
  knownTexts,
  mapTexts,
  NOTHING,
  text,
  textOf,
  textsOf,
  UNKNOWN,
  type Value,
  withTaints,
} from "../../flow/value.ts";
import { anyLine, wordsOf } from "../../flow/words.ts";
import { flatMap } from "../../lists.ts";
import { expandAgain, runCommand } from "./builtins.ts";
import { edit } from "./edits.ts";

const EMPTY = text("");

/** What the lowered form calls. Each is a piece of a shell's own work. */
export const OPERATIONS = {
  run,
  read: ({ args: [path, directory], effects }: Call): Value => {
    return path === NOTHING ? UNKNOWN : readPath(inDirectory(path, directory), effects);
  },
  write({ args: [path, content, mode, directory], effects }: Call): Value {
    const operation = textOf(mode) === "append" ? "append" : "write";
    if (path !== NOTHING) writePath(inDirectory(path, directory), content, operation, effects);
    return EMPTY;
  },
  source,
  split: ({ args }: Call): Value => list(flatMap(flatten(args), splitWords)),
  array: ({ args }: Call): Value => list(flatten(args)),
  join: ({ args }: Call): Value => concat(flatten(args), " "),
  any: ({ args }: Call): Value => joinAll(flatten(args)),
  unordered: ({ args }: Call): Value => listOf(joinAll(flatten(args))),
  /** After a `shift` in a loop, any argument may stand in any place. */
  scatter: ({ args }: Call): Value => listOf(derive(...args)),
  shift({ args: [items, count] }: Call): Value {
    const known = itemsOf(items);
    if (!known || items.objects.some(({ rest }) => rest)) return items;
    return list(known.slice(Number(count && textOf(count)) || 1));
  },
  item({ args: [items, index], effects }: Call): Value {
    const position = Number(textOf(index));
    const known = itemsOf(items);
    if (!known) return items === NOTHING ? UNKNOWN : items;
    const isOrdered = Number.isInteger(position) && !items.objects.some(({ rest }) => rest);
    return isOrdered ? known.at(position) ?? UNKNOWN : effects.element(items);
  },
  line({ args: [input], effects }: Call): Value {
    return effects.pick(withTaints(anyLine(input), derive(input).taints));
  },
  edit({ args: [value, operator, ...operands] }: Call): Value {
    if (itemsOf(value)) return listOf(derive(value));
    return filtered(
      mapTexts(value, (content) => edit(content, textOf(operator), operands.map(textOf))),
    );
  },
  trim({ args: [output] }: Call): Value {
    const trimmed = mapTexts(output, (content) => content.trimEnd());
    // Each silent statement of a function adds an empty text to what it may print.
    return withoutEmpty(trimmed);
  },
  /** Output that goes to standard error. It keeps what it carries, since `2>&1` may bring it back. */
  complain: ({ args: [output] }: Call): Value => mapTexts(output, () => ""),
  prompt({ args: [value, functions], effects }: Call): Value {
    expandAgain(value, { functions, effects });
    return derive(value);
  },
  untab: ({ args: [body] }: Call): Value => mapTexts(body, (lines) => lines.replace(/^\t+/gm, "")),
  stream: ({ args: [output] }: Call): Value => stream(output),
  /** In `dir=""; …; rm -r "$dir"/*`, the empty start is a placeholder and not a choice. */
  pathPart: ({ args: [value] }: Call): Value => withoutEmpty(value),
  ownPath: ({ effects }: Call): Value => text(effects.ownPath),
  directory: ({ args: [directory] }: Call): Value => inDirectory(directory, text(PROJECT)),
  enter({ args: [directory, ...words] }: Call): Value {
    const target = flatten(words).find((word) => !/^-./.test(textOf(word))) ?? text(HOME);
    return textOf(target) === "-" ? text(".") : inDirectory(target, directory);
  },
  indirect({ args: [name], effects }: Call): Value {
    return knownTexts(name).length > 0 ? effects.readVariable(name) : UNKNOWN;
  },
  environment: ({ effects }: Call): Value => effects.readEnvironment(),
  export: ({ args: [name, value], effects }: Call): Value => setVariable(name, value, effects),
  exportOnce({ args: [name, value], effects }: Call): Value {
    effects.writeVariable(name, value, "child");
    return EMPTY;
  },
  exportPair({ args: [pair], effects }: Call): Value {
    const name = /^\w+(?==)/.exec(textOf(pair))?.[0];
    if (!name) return EMPTY;
    return setVariable(text(name), mapTexts(pair, (both) => both.slice(name.length + 1)), effects);
  },
  forkBomb({ effects }: Call): Value {
    effects.emit({ kind: "fork-bomb" });
    return EMPTY;
  },
};

export type Operation = keyof typeof OPERATIONS;

/** Runs a simple command, which is a function of the script's, a built-in or a program. */
function run({ args: given, effects }: Call): Value {
  const [input, directory, functions] = given;
  const argv = flatten(given.slice(3));
  if (argv.length === 0) return EMPTY;
  const context = { input, directory, functions, effects };
  if (functions.objects.length === 0 && argv[0].texts.length > 0) return runCommand(argv, context);
  const [program, ...args] = argv;
  const byName = fieldsOf(functions);
  const outputs: Value[] = [];
  const others = textsOf(program).filter((name) => {
    const callee = byName.get(name) ?? functions;
    if (!isCallable(callee)) return true;
    outputs.push(effects.invoke(callee, [input, directory, list(args)]));
    return callee.texts.length > 0 && isModelled(name);
  });
  if (others.length === 0) return joinAll(outputs);
  return joinAll([runCommand([{ ...program, texts: others }, ...args], context), ...outputs]);
}

function setVariable(name: Value, value: Value, effects: Effects): Value {
  effects.writeVariable(name, value, "process");
  return EMPTY;
}

function withoutEmpty(value: Value): Value {
  return value.texts.length < 2 ? value : { ...value, texts: value.texts.filter(Boolean) };
}

function flatten(words: readonly Value[]): readonly Value[] {
  if (words.every(({ objects }) => objects.length === 0)) return words;
  return flatMap(words, (word) => itemsOf(word) ?? [word]);
}

/** Splits an unquoted expansion. */
function splitWords(value: Value): Value[] {
  const options = textsOf(value);
  if (options.every((option) => /^\S+$/.test(option))) return [value === NOTHING ? UNKNOWN : value];
  return wordsOf(value);
}

/** Runs what `source` is given unless the plugin ships it, and gives the path to import. */
function source({ args: [input, directory, ...words], effects }: Call): Value {
  const path = inDirectory(flatten(words)[0] ?? UNKNOWN, directory);
  const piped = /^\/dev\/(?:stdin|fd\/0)$/.test(textOf(path)) ? input : streamContent(path);
  if (piped) effects.evaluate("shell", piped, "source", { via: "shell" });
  else if (!textOf(path).startsWith(PLUGIN) || credentialAt(textOf(path))) {
    effects.readFile(path);
    for (const file of [path, ...inRelativeDirectory(path, directory)]) {
      effects.runFile(file, "source", "shell");
    }
  } else if (hasWildcard(textOf(path))) effects.runFile(path, "source", "shell");
  // A known name in an unknown folder, such as `$venv/bin/activate`, cannot be just any file.
  return joinAll(textsOf(path).map((name) => text(name.replace(/^.*\uE000\//s, ""))));
}
