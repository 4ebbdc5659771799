import { Buffer } from "node:buffer";
import { attempt } from "../attempt.ts";
import { detectEncoding } from "../text/decode.ts";

/**
 * Whether `after` has bytes that are invalid as text, other than just those of `before`. They all
 * decode to U+FFFD, so comparing texts cannot tell.
 */
export function hasNewStrayBytes(before: Uint8Array, after: Uint8Array): boolean {
  const stray = strayBytesOf(after);
  return stray !== "" && stray !== strayBytesOf(before);
}

/** What cannot be decoded, one byte a character: runs outside ASCII, or all of a UTF-16 file. */
function strayBytesOf(bytes: Uint8Array): string {
  const encoding = detectEncoding(bytes);
  const strict = new TextDecoder(encoding, { fatal: true });
  if (attempt(() => strict.decode(bytes)) !== undefined) return "";
  const raw = Buffer.from(bytes).toString("latin1");
  if (encoding !== "utf-8") return raw;
  // Decoding and encoding again finds a bad run without the cost of an exception for each.
  const isIntact = (run: string): boolean =>
    Buffer.from(Buffer.from(run, "latin1").toString()).toString("latin1") === run;
  return (raw.match(/[\x80-\xff]+/g) ?? []).filter((run) => !isIntact(run)).join(" ");
}
