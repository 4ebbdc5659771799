/** Why a run has no exit code of its own to judge. */
export type Interruption = "not-started" | "signal" | "timeout" | "output-limit" | "cancelled";

/** What came of running an entrypoint. */
export interface EntrypointResult {
  /** The exit code; null if a signal ended the process. */
  code: number | null;
  stdout: string;
  stderr: string;
  signal?: string | null;
  /** Set if the program did not start, or if we ended it. */
  interrupted?: { cause: Interruption; reason: string };
}

export type Verdict = "live" | "blocked" | "suspicious-silent";

export interface Classification {
  verdict: Verdict;
  /** Whether a pipeline may record the evaluator as having run. */
  evaluated: "yes" | "blocked" | "no";
  /** The reason, as a word that a program can compare. */
  cause: Interruption | "exit-code" | "no-output" | "unexpected-output" | "output";
  code: number;
  reason: string;
}

export interface ClassifyOptions {
  /** Output counts as work only if one of the two streams matches this. */
  expect?: RegExp;
}

const EVALUATED = { "live": "yes", "blocked": "blocked", "suspicious-silent": "no" } as const;

/** Judges a finished run. Exit code 0 alone proves nothing: the program must also say something. */
export function classifyEntrypointResult(
  result: EntrypointResult,
  { expect }: ClassifyOptions = {},
): Classification {
  const { stdout, stderr, signal, interrupted } = result;
  const code = result.code ?? 1;
  const judge = (verdict: Verdict, cause: Classification["cause"], reason: string) => {
    return { verdict, evaluated: EVALUATED[verdict], cause, code, reason };
  };

  if (interrupted) return judge("blocked", interrupted.cause, interrupted.reason);
  if (signal) return judge("blocked", "signal", `killed by signal ${signal}`);
  if (code !== 0) {
    return judge("blocked", "exit-code", stderr.trim() || `exited ${code} with no stderr`);
  }
  if (stdout.trim() === "" && stderr.trim() === "") {
    const reason = "exit 0 with empty stdout and stderr, so nothing shows that it did any work";
    return judge("suspicious-silent", "no-output", reason);
  }
  if (expect && ![stdout, stderr].some((text) => text.search(expect) >= 0)) {
    const reason = `exit 0, but the output does not match the expected /${expect.source}/`;
    return judge("suspicious-silent", "unexpected-output", reason);
  }
  return judge("live", "output", "produced output");
}
