import { UsageError } from "../errors.ts";

/** A longer timer would overflow and fire at once. */
const MAX_TIMEOUT_SECONDS = 2_000_000;

/** The value of `--timeout`, in seconds. */
export function parseTimeout(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const seconds = Number(text);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  throw new UsageError(
    `--timeout needs a number of seconds above 0, up to ${MAX_TIMEOUT_SECONDS}, not "${text}".`,
  );
}
