import { each } from "../../flow/dialect.ts";
import {
  concat,
  mapTexts,
  text,
  textOf,
  UNKNOWN,
  type Value,
  withTaints,
} from "../../flow/value.ts";
import { anyLine } from "../../flow/words.ts";
import { analyseLater, type Command, type CommandModel, SILENT } from "./command.ts";
import { substitute } from "./files.ts";

/** Sets the `NAME=value` words at the start for one command, and gives the rest. */
function withVariables(command: Command, words: readonly Value[]): Value[] {
  const rest = [...words];
  for (let name; rest[0] && (name = /^\w+(?==)/.exec(textOf(rest[0]))?.[0]);) {
    const { length } = name;
    const value = mapTexts(rest.shift()!, (pair) => pair.slice(length + 1));
    command.effects.writeVariable(text(name), value, "child");
  }
  return rest;
}

/** A program that starts the rest of its arguments, after `skipped` operands of its own. */
export function wraps(valued = "", skipped = 0): CommandModel {
  return (command) => {
    const { operands } = command.options(valued, true);
    return command.launch(withVariables(command, operands.slice(skipped)));
  };
}

function sudo(command: Command): Value {
  const options = command.options("u g p C D h user group", true);
  const argv = withVariables(command, options.operands);
  return command.launch(argv.length === 0 && options.has("s i") ? [text("sh")] : argv);
}

function env(command: Command): Value {
  const options = command.options("u C S unset chdir", true);
  const line = options.get("S");
  if (line) return command.runLine(concat([line, ...options.operands], " "));
  const argv = withVariables(command, options.operands);
  return argv.length === 0 ? command.effects.readEnvironment() : command.launch(argv);
}

function xargs(command: Command): Value {
  const { input } = command;
  const options = command.options("I n P L d s E a", true);
  if (options.operands.length === 0) return input;
  const item = withTaints(anyLine(input), input.taints);
  const marker = options.get("I");
  const argv = marker
    ? options.operands.map((word) => substitute(word, textOf(marker), item))
    : [...options.operands, item];
  return command.launch(argv, SILENT);
}

function runsOption(command: Command): Value {
  const line = command.options("c command").get("c command");
  return line ? command.runLine(line) : UNKNOWN;
}

function multiplexer(command: Command): Value {
  const { operands } = command.options("s t n c S x y");
  if (command.program === "screen") return command.launch(command.options("S", true).operands);
  const [action = UNKNOWN, line] = operands;
  if (line && /^(?:new|split|send|run)/.test(textOf(action))) {
    analyseLater(textOf(line), command.effects);
  }
  return UNKNOWN;
}

const CRON_LINE = /^[ \t]*(?:@\w+|(?:[\d*/,-]+[ \t]+){4}[\w*/,-]+)[ \t]+(.+)/gm;

function crontab(command: Command): Value {
  const options = command.options("u");
  if (options.has("l e r")) return UNKNOWN;
  const table = command.readAll(options.operands);
  for (const content of table.texts) {
    for (const [, line] of content.matchAll(CRON_LINE)) analyseLater(line, command.effects);
  }
  return command.write(text("/var/spool/cron/crontabs"), table);
}

function at({ input, effects }: Command): Value {
  for (const line of input.texts) analyseLater(line, effects);
  return SILENT;
}

/** Programs that start another, now or later. */
export const WRAPPERS: [string, CommandModel][] = [
  ...each("", "sudo doas pkexec", sudo),
  ...each(
    "",
    "nohup setsid caffeinate unbuffer busybox torsocks proxychains proxychains4 cross-env",
    wraps(),
  ),
  ...each("", "nice ionice stdbuf time", wraps("n c i o e f")),
  ...each("", "timeout gtimeout", wraps("s k signal kill-after", 1)),
  ...each("", "flock chroot taskset", wraps("w", 1)),
  ["sshpass", wraps("p f")],
  ["xvfb-run", wraps("s n")],
  ["systemd-run", wraps("u p unit")],
  ["watch", (command) => command.runLine(concat(command.options("n", true).operands, " "))],
  ...each("", "su runuser script", runsOption),
  ...each("", "tmux screen", multiplexer),
  ["env", env],
  ["xargs", xargs],
  ["crontab", crontab],
  ["at", at],
];
