import { describeCause, UsageError } from "../errors.ts";
import type { VerifyOptions } from "../exec/verify.ts";
import type { OptionSpec } from "./command.ts";
import { parseTimeout } from "./timeout.ts";

/** The flags of the commands that run a program and classify it. */
export interface EntrypointFlags {
  timeout?: string;
  expect?: string;
}

export const ENTRYPOINT_OPTIONS: readonly OptionSpec[] = [
  { flags: "--timeout <seconds>", summary: "end the program and all that it started after this" },
  { flags: "--expect <regex>", summary: "call output that does not match suspicious-silent" },
];

/** Calls `work` with the flags' meaning, and with a signal that aborts when we are told to stop. */
export async function withEntrypointOptions<Result>(
  flags: EntrypointFlags,
  work: (options: VerifyOptions) => Promise<Result>,
): Promise<Result> {
  const options = {
    timeoutSeconds: parseTimeout(flags.timeout),
    expect: parseExpect(flags.expect),
  };
  // The child has a process group of its own, so Ctrl-C would otherwise leave it running.
  const controller = new AbortController();
  const abort = () => controller.abort();
  const signals: Deno.Signal[] = Deno.build.os === "windows"
    ? ["SIGINT"]
    : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
  for (const name of signals) Deno.addSignalListener(name, abort);
  try {
    return await work({ ...options, signal: controller.signal });
  } finally {
    for (const name of signals) Deno.removeSignalListener(name, abort);
  }
}

function parseExpect(text: string | undefined): RegExp | undefined {
  if (text === "") throw new UsageError("--expect is empty, so it would match any output.");
  try {
    return text === undefined ? undefined : new RegExp(text, "m");
  } catch (cause) {
    throw new UsageError(`--expect needs a regular expression: ${describeCause(cause)}.`, {
      cause,
    });
  }
}
