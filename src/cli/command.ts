/** One flag, in commander's notation: `--output <file>`. */
export interface OptionSpec {
  flags: string;
  summary: string;
  choices?: readonly string[];
  default?: string;
  required?: boolean;
  /** Collects every use of the flag into a list. */
  repeatable?: boolean;
}

/** One positional argument, in commander's notation: `<dir>`, `[target...]`. */
interface ArgumentSpec {
  name: string;
  summary: string;
  choices?: readonly string[];
  /** Offered by shell completion. Unlike `choices`, the command checks the value itself. */
  suggestions?: readonly string[];
}

/** What the user typed. */
export interface Invocation<Options> {
  args: string[];
  /** Flags by their camel-cased names. */
  options: Options;
  /** The words after `--`, for a command that sets `trailing`. */
  trailing: string[] | undefined;
}

/** A command. Parsing, help and shell completions are all generated from this. */
export interface CommandSpec<Options = unknown> {
  name: string;
  summary: string;
  arguments?: readonly ArgumentSpec[];
  options?: readonly OptionSpec[];
  /** How help names the words after `--`, if the command takes any. */
  trailing?: string;
  examples: readonly string[];
  subcommands?: readonly CommandSpec[];
  /** The exit code for every failure, usage errors and bugs included. */
  failureCode?: number;
  /** Does the work and gives the exit code. Absent on a group of subcommands. */
  run?(invocation: Invocation<Options>): number | Promise<number>;
}

/** `--format` for a command whose result is either text or JSON. */
export const TEXT_OR_JSON: OptionSpec = {
  flags: "--format <format>",
  summary: "how to print the result",
  choices: ["text", "json"],
  default: "text",
};
