import { maskSecrets } from "../text/mask.ts";

const MAX_REASON_LENGTH = 2000;

/** A child's error text, fit for a log. It is masked first, as half a secret is not recognised. */
export function toShownReason(reason: string): string {
  const masked = maskSecrets(reason);
  if (masked.length <= MAX_REASON_LENGTH) return masked;
  return `${masked.slice(0, MAX_REASON_LENGTH / 2)} … ${masked.slice(-MAX_REASON_LENGTH / 2)}`;
}
