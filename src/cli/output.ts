import { describeCause, ExitCode, PlugfenceError } from "../errors.ts";
import { toSafeJson, toSafeLine } from "../report/safe_text.ts";

interface ByteWriter {
  writeSync(bytes: Uint8Array): number;
}

/** The reader of our output went away, as `head` does. */
export class ClosedPipeError extends PlugfenceError {
  constructor() {
    super("The output was closed before the result was written", ExitCode.noAnswer);
  }
}

const encoder = new TextEncoder();

/** Writes all of `data`; `name` says where to, should it fail. */
export function writeAll(writer: ByteWriter, data: string | Uint8Array, name: string): void {
  const bytes = typeof data === "string" ? encoder.encode(data) : data;
  try {
    for (let done = 0; done < bytes.length;) done += writer.writeSync(bytes.subarray(done));
  } catch (cause) {
    if (cause instanceof Deno.errors.BrokenPipe) throw new ClosedPipeError();
    throw new PlugfenceError(
      `Cannot write to ${name}: ${describeCause(cause)}. Free some space or write elsewhere.`,
      ExitCode.noAnswer,
      { cause },
    );
  }
}

/** Writes a result to standard output, exactly as given. */
export function writeResult(data: string | Uint8Array): void {
  writeAll(Deno.stdout, data, "standard output");
}

export function printLine(line: string): void {
  writeResult(`${line}\n`);
}

export function printJson(value: unknown): void {
  printLine(toSafeJson(value, 2));
}

/** Prints to standard error, with control characters other than line ends spelled out. */
export function printNote(text: string): void {
  writeAside(`${text.split("\n").map(toSafeLine).join("\n")}\n`);
}

/** Writes to standard error, exactly as given. It never fails. */
export function writeAside(data: string | Uint8Array): void {
  try {
    writeAll(Deno.stderr, data, "standard error");
  } catch {
    // There is nowhere left to report this, and the exit code still tells the outcome.
  }
}
