import { posix } from "node:path";
import type { FileAccess } from "../../facts/code.ts";
import type { Effects } from "../../flow/effects.ts";
import { HOLE } from "../../flow/text.ts";
import {
  concat,
  joinAll,
  mapTexts,
  NOTHING,
  text,
  textOf,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import { Options } from "./options.ts";
import { inDirectory, readPath, writePath } from "./streams.ts";

/** Says what a program does, and gives its output. Undefined declines. */
export type CommandModel = (command: Command) => Value | undefined;

/** The output of a program that prints nothing. */
export const SILENT: Value = text("");

/** How many programs the wrappers at one place have started, as in `sudo env nohup …`. */
const wrappedLaunches = new WeakMap<Effects, number>();
const MAX_WRAPPED = 64;

/** One start of a program, as its model sees it. Paths resolve against its working folder. */
export class Command {
  readonly program: string;
  /** Its arguments, without the program. */
  readonly args: readonly Value[];
  readonly input: Value;
  readonly effects: Effects;
  readonly directory: Value;

  constructor(from: Pick<Command, "program" | "args" | "input" | "effects" | "directory">) {
    this.program = from.program;
    this.args = from.args;
    this.input = from.input;
    this.effects = from.effects;
    this.directory = from.directory;
  }

  /** Its arguments as text. */
  get words(): string[] {
    return this.args.map(textOf);
  }

  /** The same start without its first arguments, for a subcommand's model. */
  after(count: number): Command {
    return new Command({ ...this, args: this.args.slice(count) });
  }

  options(valued = "", stopsAtOperand = false): Options {
    return new Options(this.args, valued, stopsAtOperand);
  }

  resolve(path: Value): Value {
    return inDirectory(path, this.directory);
  }

  /** A file's content, or standard input for `-`. */
  read(path: Value): Value {
    const isInput = /^(?:-|\/dev\/stdin)$/.test(textOf(path));
    return isInput ? this.input : readPath(this.resolve(path), this.effects);
  }

  /** The content of the files, or standard input if there are none. */
  readAll(paths: readonly Value[]): Value {
    if (paths.length <= 1) return paths.length === 0 ? this.input : this.read(paths[0]);
    return concat(paths.map((path) => this.read(path)));
  }

  /** Writes to a file, and gives what is left for standard output: all, without a file. */
  write(path: Value | undefined, content: Value, operation: "write" | "append" = "write"): Value {
    if (!path || /^(?:-|\/dev\/stdout)$/.test(textOf(path))) return content;
    writePath(this.resolve(path), content, operation, this.effects);
    return SILENT;
  }

  touch(operation: FileAccess["operation"], paths: readonly Value[], detail?: string): Value {
    for (const path of paths) this.effects.touchFile(operation, this.resolve(path), detail);
    return SILENT;
  }

  /** Starts another program, as a wrapper does. */
  launch(argv: readonly Value[], input: Value = this.input): Value {
    if (argv.length === 0) return NOTHING;
    const count = wrappedLaunches.get(this.effects) ?? 0;
    wrappedLaunches.set(this.effects, count + 1);
    if (count < MAX_WRAPPED) return this.effects.launch(argv, input, this.directory);
    this.effects.unread("a command is wrapped in other commands too deeply to follow");
    return UNKNOWN;
  }

  /** Runs a command line in a shell. */
  runLine(line: Value): Value {
    return this.effects.evaluate("shell", line, this.program, { input: this.input, via: "shell" });
  }
}

/** Analyses a command line that is stored to run later. Storing it is no evaluation. */
export function analyseLater(line: string, effects: Effects): void {
  effects.evaluate("shell", text(line.replaceAll(HOLE, "${_}")), "the shell");
}

/** The last part of a path or URL. */
export function lastPart(path: Value): Value {
  return mapTexts(path, (name) => posix.basename(name.split(/[?#]/, 1)[0]));
}

/** The path of `file` once it is put in `folder`. */
export function within(folder: Value, file: Value): Value {
  return concat([mapTexts(folder, (name) => name.replace(/\/$/, "")), lastPart(file)], "/");
}

/** Chooses a model by the first operand: `git clone`, `docker run`. */
export function bySubcommand(models: [string, CommandModel][], valued = ""): CommandModel {
  const table = new Map(models);
  return (command) => {
    const { operands } = command.options(valued, true);
    const model = table.get(textOf(joinAll(operands.slice(0, 1))));
    return model?.(command.after(command.args.length - operands.length + 1));
  };
}
