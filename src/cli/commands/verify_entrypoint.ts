import { ExitCode, UsageError } from "../../errors.ts";
import type { Classification } from "../../exec/classify.ts";
import { type Entrypoint, readEntrypoints } from "../../exec/dream_config.ts";
import { toShownReason } from "../../exec/reason.ts";
import { splitCommand } from "../../exec/split.ts";
import { VERDICT_EXIT_CODES, verifyEntrypoint } from "../../exec/verify.ts";
import { toSafeLine } from "../../report/safe_text.ts";
import { asOneLine } from "../../text/blanks.ts";
import { printColumns } from "../columns.ts";
import { type CommandSpec, type Invocation, TEXT_OR_JSON } from "../command.ts";
import {
  ENTRYPOINT_OPTIONS,
  type EntrypointFlags,
  withEntrypointOptions,
} from "../entrypoint_options.ts";
import { warnOfLossyWords } from "../lossy_words.ts";
import { printJson, printLine } from "../output.ts";

interface Options extends EntrypointFlags {
  cmd?: string[];
  shell?: boolean;
  config?: string;
  allow?: string[];
  format: string;
}

type Result = Classification & { label: string };

export default {
  name: "verify-entrypoint",
  summary: "Run a command and call it live, blocked or suspicious-silent",
  arguments: [{ name: "[label...]", summary: "one word that names the command in the result" }],
  trailing: "[-- PROGRAM ARGS...]",
  options: [
    {
      flags: "--cmd <text>",
      summary: "the command, in quotes; no shell is used",
      repeatable: true,
    },
    { flags: "--shell", summary: "give the command to sh, so that it may hold shell syntax" },
    ...ENTRYPOINT_OPTIONS,
    { flags: "--config <file>", summary: "check each evaluatorEntrypoints entry of this file" },
    { flags: "--allow <program>", summary: "a program that --config may start", repeatable: true },
    TEXT_OR_JSON,
  ],
  examples: [
    'plugfence verify-entrypoint bench --cmd "npm run bench" --timeout 60',
    'plugfence verify-entrypoint tests --expect "[0-9]+ passed" -- pytest -q',
    "plugfence verify-entrypoint --config dream.config.json --allow make --allow npx",
  ],
  async run(invocation) {
    const { options } = invocation;
    const results = await verifyAll(chooseEntrypoints(invocation), options);
    if (options.config === undefined) printOne(results[0], options.format);
    else printAll(results, options.format);
    const codes = results.map(({ verdict }) => VERDICT_EXIT_CODES[verdict]);
    return codes.includes(ExitCode.failed) ? ExitCode.failed : Math.max(...codes);
  },
} satisfies CommandSpec<Options>;

function chooseEntrypoints({ args, options, trailing }: Invocation<Options>): Entrypoint[] {
  const { cmd = [], config, allow = [], shell } = options;
  const [label, ...stray] = args;
  if (stray.length > 0) {
    throw new UsageError(
      `Unexpected arguments: ${stray.join(" ")}. Put the whole command in quotes: --cmd "…".`,
    );
  }
  if ([...cmd, config, trailing].filter((source) => source !== undefined).length !== 1) {
    throw new UsageError("Give exactly one of --cmd TEXT, -- PROGRAM ARGS... and --config FILE.");
  }
  const split = shell ? shellWords : (command: string) => splitCommand(command);
  if (config !== undefined) {
    if (label !== undefined) throw new UsageError("--config checks every entry. Drop the label.");
    return readEntrypoints(config, split, allow.flatMap((list) => list.split(",")));
  }
  if (!label) throw new UsageError("Give a label first: verify-entrypoint LABEL --cmd TEXT.");
  if (allow.length > 0) throw new UsageError("--allow applies to --config only. Drop it.");
  if (trailing && shell) throw new UsageError("--shell needs the command as --cmd TEXT.");
  if (trailing && !trailing[0]) throw new UsageError("Name a program after --.");
  return [{ label, words: trailing ?? split(cmd[0]) }];
}

function shellWords(command: string): string[] {
  if (command.trim() === "") throw new UsageError("The command is empty. Name a program to run.");
  return ["sh", "-c", command];
}

function verifyAll(entrypoints: Entrypoint[], flags: EntrypointFlags): Promise<Result[]> {
  return withEntrypointOptions(flags, async (options) => {
    const results: Result[] = [];
    for (const { label, words, cwd } of entrypoints) {
      warnOfLossyWords(words);
      const result = await verifyEntrypoint(words, { ...options, cwd });
      results.push({ label, ...result, reason: toShownReason(result.reason) });
    }
    return results;
  });
}

/** The reason is put on one line, so that a child's error text cannot pose as a verdict. */
function printOne(result: Result, format: string): void {
  if (format === "json") return printJson({ schemaVersion: 1, ...result });
  const { label, verdict, code, reason } = result;
  printLine(toSafeLine(`${label}: ${verdict} (exit ${code}) — ${asOneLine(reason)}`));
}

function printAll(results: Result[], format: string): void {
  const passed = results.every(({ verdict }) => verdict === "live");
  if (format === "json") return printJson({ schemaVersion: 1, passed, results });
  printColumns([
    ["ENTRYPOINT", "VERDICT", "EXIT", "REASON"],
    ...results.map((row) => [row.label, row.verdict, String(row.code), asOneLine(row.reason)]),
  ]);
}
