import { ExitCode, UsageError } from "../../errors.ts";
import type { Classification } from "../../exec/classify.ts";
import { toShownReason } from "../../exec/reason.ts";
import {
  type Candidate,
  REJECTIONS,
  type Resolution,
  ResolveError,
  traceExecutable,
} from "../../exec/resolve.ts";
import { splitCommand } from "../../exec/split.ts";
import { ProbeError, probeExecutable } from "../../exec/verify.ts";
import { type CommandSpec, TEXT_OR_JSON } from "../command.ts";
import {
  ENTRYPOINT_OPTIONS,
  type EntrypointFlags,
  withEntrypointOptions,
} from "../entrypoint_options.ts";
import { warnOfLossyWords } from "../lossy_words.ts";
import { printJson, printLine, printNote } from "../output.ts";

interface Options extends EntrypointFlags {
  path?: string;
  probe?: string;
  explain?: boolean;
  format: string;
}

interface Outcome {
  path?: string;
  candidates: readonly Candidate[];
  probe?: Classification;
  error?: { reason: string; message: string };
}

export default {
  name: "resolve",
  summary: "Find an executable, or say why not",
  arguments: [{ name: "<name>", summary: "the program's name" }],
  options: [
    { flags: "--path <file>", summary: "use this file alone, and never search PATH" },
    { flags: "--explain", summary: "show each candidate and why it was passed over" },
    { flags: "--probe <args>", summary: "run the program with these arguments; it must be live" },
    ...ENTRYPOINT_OPTIONS,
    TEXT_OR_JSON,
  ],
  examples: [
    "plugfence resolve claude --explain",
    'plugfence resolve ollama --probe "show llama3" --timeout 10',
  ],
  async run({ args: [name], options }) {
    try {
      const found = await find(name, options);
      report(name, found, options);
      return ExitCode.passed;
    } catch (error) {
      if (error instanceof ResolveError || error instanceof ProbeError) {
        report(name, describeFailure(error), options);
      }
      throw error;
    }
  },
} satisfies CommandSpec<Options>;

function find(name: string, options: Options): Resolution | Promise<Resolution> {
  const { path, probe } = options;
  if (probe === undefined) {
    if ((options.timeout ?? options.expect) === undefined) return traceExecutable(name, { path });
    throw new UsageError("--timeout and --expect apply to a probe. Add --probe ARGS.");
  }
  const [, ...args] = splitCommand(`program ${probe}`, "probe a script that holds it");
  warnOfLossyWords(args);
  return withEntrypointOptions(options, (run) => probeExecutable(name, args, { ...run, path }));
}

function describeFailure(error: ResolveError | ProbeError): Outcome {
  const { message } = error;
  if (error instanceof ResolveError) {
    return { candidates: error.candidates, error: { reason: error.reason, message } };
  }
  const { resolution: { candidates }, probe } = error;
  const shown = { ...probe, reason: toShownReason(probe.reason) };
  return { candidates, probe: shown, error: { reason: "not-ready", message } };
}

function report(name: string, { candidates, ...outcome }: Outcome, options: Options): void {
  if (options.format === "json") {
    // The candidates spell out PATH, so they are shown only on request.
    const explained = options.explain ? { candidates } : {};
    return printJson({ schemaVersion: 1, name, path: null, ...outcome, ...explained });
  }
  for (const { path, rejected } of options.explain ? candidates : []) {
    printNote(
      rejected ? `passed over "${path}": it ${REJECTIONS[rejected].problem}` : `chose "${path}"`,
    );
  }
  if (outcome.path === undefined) return;
  if (outcome.probe) printNote(`probe: ${outcome.probe.verdict} — ${outcome.probe.reason}`);
  printLine(outcome.path);
}
