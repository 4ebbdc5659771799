import { ExitCode, PlugfenceError } from "../errors.ts";
import { asOneLine } from "../text/blanks.ts";
import {
  type Classification,
  classifyEntrypointResult,
  type ClassifyOptions,
  type Verdict,
} from "./classify.ts";
import { toShownReason } from "./reason.ts";
import { type Resolution, type ResolveOptions, traceExecutable } from "./resolve.ts";
import { runEntrypoint, type RunOptions } from "./run.ts";

export type VerifyOptions = RunOptions & ClassifyOptions;

export const VERDICT_EXIT_CODES: Record<Verdict, number> = {
  "live": ExitCode.passed,
  "blocked": ExitCode.failed,
  "suspicious-silent": ExitCode.noAnswer,
};

/** A program is installed, but its probe did not show it to be ready. */
export class ProbeError extends PlugfenceError {
  readonly resolution: Resolution;
  readonly probe: Classification;

  constructor(resolution: Resolution, probe: Classification) {
    super(
      `${resolution.path} is installed but not ready: its probe is ${probe.verdict} ` +
        `(exit ${probe.code}) — ${asOneLine(toShownReason(probe.reason))}\n` +
        "Mend that and try again; no other program was tried.",
      VERDICT_EXIT_CODES[probe.verdict],
    );
    this.resolution = resolution;
    this.probe = probe;
  }
}

/** Runs a command, given as its words, and classifies what came of it. */
export async function verifyEntrypoint(
  words: readonly string[],
  options: VerifyOptions = {},
): Promise<Classification> {
  return classifyEntrypointResult(await runEntrypoint(words, options), options);
}

/**
 * Resolves `name` and runs it with `args`, to learn that it works. Only that one program is run.
 *
 * @throws {ResolveError} if nothing resolves.
 * @throws {ProbeError} unless the probe is live.
 */
export async function probeExecutable(
  name: string,
  args: readonly string[],
  options: ResolveOptions & VerifyOptions = {},
): Promise<Resolution & { probe: Classification }> {
  const resolution = traceExecutable(name, options);
  const probe = await verifyEntrypoint([resolution.path, ...args], options);
  if (probe.verdict !== "live") throw new ProbeError(resolution, probe);
  return { ...resolution, probe };
}
