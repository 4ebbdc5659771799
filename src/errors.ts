/** The exit codes of every command. */
export const ExitCode = {
  passed: 0,
  failed: 1,
  noAnswer: 2,
  usage: 64,
  bug: 70,
  halted: 77,
} as const;

/** A failure that we foresaw. Its message names the cause and the remedy. */
export class PlugfenceError extends Error {
  /** What the command line exits with. */
  readonly exitCode: number;

  constructor(message: string, exitCode: number, options?: ErrorOptions) {
    super(message, options);
    this.name = new.target.name;
    this.exitCode = exitCode;
  }
}

/** Wrong usage, or a path or configuration from the user that cannot be used. */
export class UsageError extends PlugfenceError {
  constructor(message: string, options?: ErrorOptions) {
    super(message, ExitCode.usage, options);
  }
}

/** Why a system call failed, without the absolute path that Deno appends. */
export function describeCause(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  // Deno's own advice is a flag that plugfence does not have.
  if (/^Requires all access to /.test(message)) {
    return "plugfence has no access to devices and system files, such as those in /dev and /proc";
  }
  return message.replace(/ \(os error \d+\).*$/s, "").replace(/^[A-Z](?=[a-z])/, (letter) => {
    return letter.toLowerCase();
  });
}
