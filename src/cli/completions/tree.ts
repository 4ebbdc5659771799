import type { CommandSpec, OptionSpec } from "../command.ts";

/** What may be typed at one point: fixed words, or a path. */
export interface Candidates {
  words: readonly string[];
  paths: boolean;
}

export interface Flag {
  /** With their dashes, the short one first. */
  names: string[];
  summary: string;
  repeatable: boolean;
  /** Absent if the flag takes no value. */
  value?: Candidates;
}

/** The program, a command or a subcommand, as a shell needs to know it. */
export interface Level {
  /** The words that lead here, after the program's name. */
  path: string[];
  flags: Flag[];
  subcommands: readonly Pick<CommandSpec, "name" | "summary">[];
  operands: Candidates;
}

const HELP: OptionSpec = { flags: "-h, --help", summary: "show the usage" };
const VERSION: OptionSpec = { flags: "-V, --version", summary: "show the version" };
const PATH_PLACEHOLDER = /file|dir|folder|path|target|old|new|report|receipt/i;

/** Flattens the command table. The program itself comes first. */
export function listLevels(commands: readonly CommandSpec[]): Level[] {
  return levelsOf({ options: [VERSION], subcommands: commands }, []);
}

function levelsOf(spec: Partial<CommandSpec>, path: string[]): Level[] {
  const { options = [], subcommands = [], arguments: operands = [] } = spec;
  const level: Level = {
    path,
    flags: [...options, HELP].map(toFlag),
    subcommands,
    operands: {
      words: operands.flatMap(({ choices, suggestions }) => choices ?? suggestions ?? []),
      paths: spec.trailing !== undefined ||
        operands.some(({ name }) => PATH_PLACEHOLDER.test(name)),
    },
  };
  return [level, ...subcommands.flatMap((child) => levelsOf(child, [...path, child.name]))];
}

function toFlag({ flags, summary, choices = [], repeatable = false }: OptionSpec): Flag {
  const [names, placeholder] = flags.split(/ [<[]/);
  const value = placeholder === undefined
    ? undefined
    : { words: choices, paths: choices.length === 0 && PATH_PLACEHOLDER.test(placeholder) };
  return { names: names.split(/, ?/), summary, repeatable, value };
}
