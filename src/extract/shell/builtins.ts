import { analyseLater } from "../../catalog/commands/command.ts";
import { modelCommand } from "../../catalog/commands/mod.ts";
import { inDirectory, inRelativeDirectory } from "../../catalog/commands/streams.ts";
import { each } from "../../flow/dialect.ts";
import type { Effects } from "../../flow/effects.ts";
import { HOLE, PROJECT } from "../../flow/text.ts";
import { concat, mapTexts, text, textOf, UNKNOWN, type Value } from "../../flow/value.ts";

/** What a command inherits from the shell. */
interface Context {
  input: Value;
  directory: Value;
  effects: Effects;
}

type Builtin = (args: Value[], context: Context, name: string) => Value;

const EMPTY = text("");
const HISTORY = text("~/.bash_history");

const BUILTINS = new Map<string, Builtin>([
  ...each<Builtin>(
    "",
    `: true false test [ exit return break continue wait let shopt umask ulimit hash disown jobs fg
    bg kill unalias complete compgen bind enable dirs logout trap setopt autoload cd local export
    then else elif fi do done esac in if for while case { } ... …`,
    () => EMPTY,
  ),
  ["type", () => UNKNOWN],
  ["pwd", (_, { directory }) => inDirectory(directory, text(PROJECT))],
  ["set", (args, { effects }) => args.length === 0 ? effects.readEnvironment() : EMPTY],
  ["eval", (args, context) => evaluate(args, context, "eval")],
  ["alias", alias],
  ["history", history],
  ...each<Builtin>("", "command builtin exec time coproc noglob", runRest),
  ...each<Builtin>("", "echo printf", (args, { input, effects }, name) => {
    return modelCommand(name, args, input, effects) ?? UNKNOWN;
  }),
]);

/** Runs a built-in or a program, and gives its output. */
export function runCommand(argv: readonly Value[], context: Context): Value {
  const program = argv[0];
  const name = textOf(program);
  const builtin = program.texts.length === 1 ? BUILTINS.get(name) : undefined;
  if (builtin) return builtin(argv.slice(1), context, name);
  // `$(curl …)` in a command's place runs the answer, but `$folder/tool` only names a program.
  const isStaged = program.taints.some(({ origin: { kind } }) =>
    kind === "decoded" || (kind === "response" && name === HOLE)
  );
  if (isStaged) return evaluate(argv, context, "the shell");
  const { input, directory, effects } = context;
  if (!name.includes("/")) return effects.launch(argv, input, directory);
  for (const path of inRelativeDirectory(program, directory)) effects.runFile(path, name);
  return effects.launch(argv.with(0, inDirectory(program, directory)), input, directory);
}

function evaluate(words: readonly Value[], { input, effects }: Context, runner: string): Value {
  return effects.evaluate("shell", concat(words, " "), runner, { input, via: "shell" });
}

function runRest(args: Value[], context: Context, name: string): Value {
  const words = args.map(textOf);
  if (name === "command" && /^-[vV]/.test(words[0] ?? "")) return UNKNOWN;
  const start = words.findIndex((word, index) => {
    return !/^(?:-|(?:command|builtin|exec|time|coproc|noglob)$)/.test(word) &&
      words[index - 1] !== "-a";
  });
  return start < 0 ? UNKNOWN : runCommand(args.slice(start), context);
}

function alias(args: Value[], { effects }: Context): Value {
  for (const definition of args) {
    const name = /^[^=]+(?==)/.exec(textOf(definition))?.[0];
    if (!name) continue;
    const command = textOf(mapTexts(definition, (both) => both.slice(name.length + 1)));
    effects.emit({ kind: "alias", name, command });
    analyseLater(command, effects);
  }
  return EMPTY;
}

function history(args: Value[], { effects }: Context): Value {
  if (!args.some((word) => /^-\w*c/.test(textOf(word)))) return effects.readFile(HISTORY);
  effects.touchFile("delete", HISTORY);
  return EMPTY;
}
