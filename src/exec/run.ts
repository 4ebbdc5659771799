import { Buffer } from "node:buffer";
import { describeCause } from "../errors.ts";
import { decodeText } from "../text/decode.ts";
import type { EntrypointResult, Interruption } from "./classify.ts";
import { killGroup, spawnGroup } from "./process_group.ts";
import { ResolveError, resolveProgram } from "./resolve.ts";
import { findScriptProblem } from "./script.ts";

export interface RunOptions {
  /** Ends the whole process group after this long. There is no limit by default. */
  timeoutSeconds?: number;
  cwd?: string;
  /** Ends the whole process group when it is aborted. */
  signal?: AbortSignal;
}

const OUTPUT_LIMIT_MIB = 10;
/** How long to go on reading after the exit, since a background process can hold a pipe for ever. */
const DRAIN_MILLISECONDS = 1000;
/** What a shell and timeout(1) report in the same cases. */
const EXIT = { timeout: 124, cannotRun: 126, notFound: 127 };

/** Runs a command with no shell and no input. Whatever goes wrong with it is in the result. */
export async function runEntrypoint(
  [word, ...args]: readonly string[],
  options: RunOptions = {},
): Promise<EntrypointResult> {
  const { cwd, signal } = options;
  if (signal?.aborted) {
    const interrupted = { cause: "cancelled", reason: "cancelled before it started" } as const;
    return { code: 1, stdout: "", stderr: "", interrupted };
  }
  let child: Deno.ChildProcess;
  try {
    const program = resolveProgram(word, { cwd });
    const problem = findScriptProblem(program);
    if (problem) return notStarted(word, problem);
    child = spawnGroup(program, args, { cwd, stdin: "null", stdout: "piped", stderr: "piped" });
  } catch (error) {
    return notStarted(word, error);
  }
  return await supervise(child, options);
}

function notStarted(word: string, error: unknown): EntrypointResult {
  const isUnresolved = error instanceof ResolveError;
  const reason = isUnresolved
    ? `program not found. ${error.message}`
    : `could not start ${word}: ${describeCause(error)}`;
  const code = isUnresolved ? EXIT.notFound : EXIT.cannotRun;
  return { code, stdout: "", stderr: "", interrupted: { cause: "not-started", reason } };
}

async function supervise(child: Deno.ChildProcess, options: RunOptions): Promise<EntrypointResult> {
  const { timeoutSeconds, signal: abortSignal } = options;
  let interrupted: EntrypointResult["interrupted"];
  const interrupt = (cause: Interruption, reason: string) => {
    interrupted ??= { cause, reason };
    killGroup(child);
  };
  const cancel = () => interrupt("cancelled", "cancelled before it finished");
  const expire = () => interrupt("timeout", `timed out after ${timeoutSeconds} s (the timeout)`);
  const output = captureOutput(child, () => {
    interrupt("output-limit", `output passed the limit of ${OUTPUT_LIMIT_MIB} MiB`);
  });

  const timer = timeoutSeconds ? setTimeout(expire, timeoutSeconds * 1000) : undefined;
  abortSignal?.addEventListener("abort", cancel);
  const { code, signal } = await child.status;
  clearTimeout(timer);
  const [stdout, stderr] = await output.finish();
  abortSignal?.removeEventListener("abort", cancel);

  const reported = interrupted?.cause === "timeout" ? EXIT.timeout : interrupted ? code || 1 : code;
  return { code: reported, signal, stdout, stderr, interrupted };
}

function captureOutput(child: Deno.ChildProcess, onOverflow: () => void) {
  let room = OUTPUT_LIMIT_MIB * 2 ** 20;
  const readers = [child.stdout.getReader(), child.stderr.getReader()];
  const texts = Promise.all(readers.map(async (reader) => {
    const chunks: Uint8Array[] = [];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      room -= next.value.length;
      if (room < 0) onOverflow();
      else chunks.push(next.value);
    }
    return decodeText(Buffer.concat(chunks));
  }));
  return {
    async finish(): Promise<string[]> {
      const stop = () => readers.forEach((reader) => reader.cancel());
      const timer = setTimeout(stop, DRAIN_MILLISECONDS);
      return await texts.finally(() => clearTimeout(timer));
    },
  };
}
