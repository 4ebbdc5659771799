import { describeCause } from "../../errors.ts";

/** What a short-lived tool printed. */
interface Captured {
  succeeded: boolean;
  output: string;
  /** The first line of its standard error, or why it did not start. */
  complaint: string;
}

/** Runs one of the operator's tools to its end, with only the given environment. */
export async function capture(
  program: string,
  args: string[],
  options: { env?: Record<string, string>; cwd?: string } = {},
): Promise<Captured> {
  try {
    const command = new Deno.Command(program, { ...options, args, clearEnv: true, stdin: "null" });
    const { success, stdout, stderr } = await command.output();
    const decoder = new TextDecoder();
    const [complaint] = decoder.decode(stderr).trim().split("\n");
    return { succeeded: success, output: decoder.decode(stdout), complaint };
  } catch (error) {
    return { succeeded: false, output: "", complaint: describeCause(error) };
  }
}
