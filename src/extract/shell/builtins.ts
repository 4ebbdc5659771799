import { analyseLater } from "../../catalog/commands/command.ts";
import { isModelled, modelCommand } from "../../catalog/commands/mod.ts";
import { inDirectory, inRelativeDirectory } from "../../catalog/commands/streams.ts";
import { each } from "../../flow/dialect.ts";
import type { Effects } from "../../flow/effects.ts";
import { fieldsOf } from "../../flow/heap.ts";
import { HOLE, PROJECT } from "../../flow/text.ts";
import { concat, mapTexts, text, textOf, UNKNOWN, type Value } from "../../flow/value.ts";
import { findExpansions, MAY_RUN } from "./substitutions.ts";

/** What a command inherits from the shell. */
interface Context {
  input: Value;
  directory: Value;
  /** The script's functions by name, where the command may call them. */
  functions: Value;
  effects: Effects;
}

type Later = Pick<Context, "functions" | "effects">;
type Builtin = (args: Value[], context: Context, name: string) => Value;

const EMPTY = text("");
const HISTORY = text("~/.bash_history");

const BUILTINS = new Map<string, Builtin>([
  ...each<Builtin>(
    "",
    `: true false test [ exit return break continue wait let shopt umask ulimit hash disown fg
    bg kill unalias bind enable dirs logout setopt autoload cd local export
    then else elif fi do done esac in if for while case { } ... …`,
    () => EMPTY,
  ),
  ["type", () => UNKNOWN],
  ["pwd", (_, { directory }) => inDirectory(directory, text(PROJECT))],
  ["set", (args, { effects }) => args.length === 0 ? effects.readEnvironment() : EMPTY],
  ["eval", (args, context) => evaluate(withoutDashes(args), context, "eval")],
  ["trap", trap],
  ["jobs", (args, context, name) => hasOption(args[0], "x") ? runRest(args, context, name) : EMPTY],
  ...each<Builtin>("", "complete compgen mapfile readarray", runCallbacks),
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
      !/^-[cl]*a$/.test(words[index - 1] ?? "");
  });
  return start < 0 ? UNKNOWN : runCommand(args.slice(start), context);
}

function withoutDashes(args: Value[]): Value[] {
  return args[0] && textOf(args[0]) === "--" ? args.slice(1) : args;
}

function hasOption(word: Value | undefined, letter: string): boolean {
  return !!word && /^-[a-zA-Z]+$/.test(textOf(word)) && textOf(word).endsWith(letter);
}

/** A trap whose code was not lowered where it stands. */
function trap(args: Value[], context: Context): Value {
  const [code, signal] = withoutDashes(args);
  for (const line of signal ? code.texts : []) {
    if (!/^(?:-|\d*$)/.test(line)) runLater(line, context);
  }
  return EMPTY;
}

/** These built-ins run the value of `-C`, and expand that of `-W`. */
function runCallbacks(args: Value[], context: Context): Value {
  args.forEach((word, index) => {
    if (hasOption(args[index - 1], "C")) word.texts.forEach((line) => runLater(line, context));
    if (hasOption(args[index - 1], "W")) expandAgain(word, context);
  });
  return EMPTY;
}

/** Runs the commands in a value that a shell expands once more, as it does a prompt. */
export function expandAgain(value: Value, context: Later): void {
  for (const content of value.texts) {
    // The rest runs nothing, and may be more than the grammar can read.
    const running = findExpansions(content, "body", () => undefined)
      .map(({ start, end }) => content.slice(start, end)).filter((part) => MAY_RUN.test(part));
    if (running.length > 0) runLater(`: <<%END\n${running.join(" ")}\n%END`, context);
  }
}

/**
 * Such code is read apart from the script, so the script's functions get stand-ins, or else they
 * would count as programs. Their bodies are read where they are defined.
 */
function runLater(code: string, { functions, effects }: Later): void {
  const standIns = [...fieldsOf(functions).keys()]
    .filter((name) => code.includes(name) && !isModelled(name))
    .map((name) => `${name}() { :; }; `);
  analyseLater(standIns.join("") + code, effects);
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
