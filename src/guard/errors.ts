import { ExitCode, PlugfenceError } from "../errors.ts";

/** The plugin cannot be confined, so it is not started. */
export class ConfinementError extends PlugfenceError {
  constructor(message: string, options?: ErrorOptions) {
    super(message, ExitCode.halted, options);
  }
}
