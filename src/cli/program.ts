import { Argument, Command, CommanderError, Option } from "commander";
import { ExitCode, PlugfenceError } from "../errors.ts";
import { describeVersion } from "../version.ts";
import type { CommandSpec, OptionSpec } from "./command.ts";
import { ClosedPipeError, printNote, writeResult } from "./output.ts";
import { keepOnly, NEEDS } from "./permissions.ts";
import { COMMANDS, isCommandName, loadAllCommands } from "./table.ts";

/** Parses the arguments, drops permissions, runs one command and gives its exit code. */
export async function runCommandLine(words: string[]): Promise<number> {
  const [name] = words;
  let chosen: CommandSpec | undefined;
  try {
    if (isCommandName(name)) chosen = (await COMMANDS[name]()).default;
    const specs = chosen ? [chosen] : await loadAllCommands();
    keepOnly(isCommandName(name) ? NEEDS[name].start : []);

    const split = chosen?.trailing ? words.indexOf("--") : -1;
    const trailing = split < 0 ? undefined : words.slice(split + 1);
    let exitCode: number = ExitCode.passed;
    const program = createProgram();
    for (const spec of specs) {
      addCommand(program, spec, async (command, args, options) => {
        exitCode = await command.run!({ args, options, trailing });
      });
    }
    await program.parseAsync(split < 0 ? words : words.slice(0, split), { from: "user" });
    return exitCode;
  } catch (error) {
    const exitCode = reportFailure(error);
    return exitCode === ExitCode.passed ? exitCode : chosen?.failureCode ?? exitCode;
  }
}

function createProgram(): Command {
  return new Command("plugfence")
    .description("Scan, gate and confine AI-agent plugins, skills and MCP servers, offline.")
    .version(describeVersion())
    .enablePositionalOptions()
    .addHelpText("after", formatExamples(["plugfence scan ./my-plugin"]))
    .showHelpAfterError("Add --help to see the usage.")
    .configureOutput({ writeOut: writeResult, writeErr: (text) => printNote(text.trimEnd()) })
    .exitOverride();
}

type Action = (spec: CommandSpec, args: string[], options: unknown) => Promise<void>;

function addCommand(parent: Command, spec: CommandSpec, action: Action): void {
  const command = parent.command(spec.name).description(spec.summary);
  for (const { name, summary, choices } of spec.arguments ?? []) {
    const argument = new Argument(name, summary);
    command.addArgument(choices ? argument.choices(choices) : argument);
  }
  for (const wanted of spec.options ?? []) {
    const option = createOption(wanted);
    command.addOption(option);
    if (!wanted.repeatable) warnOfOverrides(command, option);
  }
  if (spec.trailing) command.usage(`${command.usage()} ${spec.trailing}`);
  command.addHelpText("after", formatExamples(spec.examples));
  for (const subcommand of spec.subcommands ?? []) addCommand(command, subcommand, action);
  if (spec.run) command.action(() => action(spec, command.args, command.opts()));
}

function createOption(spec: OptionSpec): Option {
  const option = new Option(spec.flags, spec.summary);
  if (spec.repeatable) {
    option.argParser((value: string, earlier: string[] = []) => [...earlier, value]);
  } else if (spec.choices) {
    option.choices(spec.choices);
  }
  if (spec.default !== undefined) option.default(spec.default);
  return option.makeOptionMandatory(spec.required ?? false);
}

/** A script may override a flag on purpose, but a policy that is dropped must not go unnoticed. */
function warnOfOverrides(command: Command, option: Option): void {
  const values = new Set<unknown>();
  command.on(`option:${option.name()}`, (value) => {
    if (values.has(value) || values.add(value).size !== 2) return;
    printNote(`warning: ${option.long} is given more than once, and only the last counts.`);
  });
}

function formatExamples(examples: readonly string[]): string {
  return `\nExamples:\n${examples.map((example) => `  ${example}`).join("\n")}`;
}

function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) {
    return error.exitCode === 0 ? ExitCode.passed : ExitCode.usage;
  }
  if (error instanceof PlugfenceError) {
    if (!(error instanceof ClosedPipeError)) printNote(`error: ${error.message}`);
    return error.exitCode;
  }
  const detail = error instanceof Error ? error.stack : String(error);
  printNote(`error: plugfence hit a bug of its own, so there is no result. Please report it.`);
  printNote(detail ?? "");
  return ExitCode.bug;
}
