import { describeCause, ExitCode, PlugfenceError } from "../errors.ts";
import { resolveProgram } from "../exec/resolve.ts";

/**
 * Runs the publisher in `cwd`, without a shell, on our standard streams. With `output`, its
 * standard output goes there. A publisher that cannot be found, started or finished throws.
 */
export async function runPublisher(
  [word, ...args]: readonly string[],
  cwd: string,
  output?: (bytes: Uint8Array) => void,
): Promise<void> {
  // A relative path starts from where the user stands, so the plugin cannot supply the program.
  const program = resolveProgram(word);
  const stdout = output ? "piped" : "inherit";
  let child: Deno.ChildProcess;
  try {
    child = new Deno.Command(program, { args, cwd, stdin: "inherit", stdout, stderr: "inherit" })
      .spawn();
  } catch (cause) {
    const message = `Cannot start the publisher ${word}: ${
      describeCause(cause)
    }. Nothing was published.`;
    throw new PlugfenceError(message, ExitCode.failed, { cause });
  }
  if (output) { for await (const bytes of child.stdout) output(bytes); }
  const { success, code, signal } = await child.status;
  if (success) return;
  const ending = signal ? `was ended by ${signal}` : `exited with ${code}`;
  throw new PlugfenceError(
    `The gate was open, but the publisher ${word} ${ending}. See its output.`,
    ExitCode.failed,
  );
}
