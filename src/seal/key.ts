import { Buffer } from "node:buffer";
import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { describeCause, UsageError } from "../errors.ts";
import { readStart } from "../file_system.ts";
import { decodeText } from "../text/decode.ts";

/** The secret of one working session. */
export interface SealKey {
  /** Tells keys apart, and may be shown: it reveals nothing of the secret. */
  readonly id: string;
  readonly secret: Uint8Array;
}

/** What a tag is for. A tag made for one purpose never verifies for another. */
type Purpose = "seal" | "ledger" | "receipt" | "key-id";

/** What is authenticated: one text or byte string, or several whose boundaries count. */
export type Document = string | Uint8Array | readonly (string | Uint8Array)[];

const KEY_MARK = "plugfence-seal-key";
export const LEDGER_MARK = "plugfence-seal-ledger";

const KEY_LINE = new RegExp(`^${KEY_MARK} 1 ([0-9a-f]{64})$`);
const KEY_BYTES = 32;
/** Room for a key file even in UTF-16. */
const HEAD_BYTES = 512;

/** Makes a random key, or the key with the given secret. */
export function createSealKey(secret: Uint8Array = randomBytes(KEY_BYTES)): SealKey {
  return { id: signDocument({ secret }, "key-id", []).slice(0, 16), secret };
}

/** The text of a key file. */
export function formatSealKey(key: SealKey): string {
  return `${KEY_MARK} 1 ${Buffer.from(key.secret).toString("hex")}\n`;
}

/**
 * Reads a file that `seal keygen` made.
 *
 * @throws {UsageError} if it is missing or is no key.
 */
export function readSealKey(keyFile: string): SealKey {
  const remedy = `Make one with "plugfence seal keygen --key-file FILE".`;
  let text: string;
  try {
    text = readHead(keyFile);
  } catch (cause) {
    const message = `Cannot read the key file "${keyFile}": ${describeCause(cause)}. ${remedy}`;
    throw new UsageError(message, { cause });
  }
  const secret = KEY_LINE.exec(text.trim())?.[1];
  if (!secret) throw new UsageError(`"${keyFile}" is not a version 1 seal key. ${remedy}`);
  return createSealKey(Buffer.from(secret, "hex"));
}

/** Where the ledger of a key is kept. */
export function ledgerFileOf(keyFile: string): string {
  return `${keyFile}.ledger`;
}

/** Where a rotation keeps the new key until it replaces the old one. */
export function stagedKeyFileOf(keyFile: string): string {
  return `${keyFile}.pfnext`;
}

/** Whether `path` leads to a seal key or a ledger. It goes by content, so any name is found. */
export function isSealKeyFile(path: string): boolean {
  try {
    // Opening a named pipe would wait for a writer.
    if (!Deno.statSync(path).isFile) return false;
    const head = readHead(path).trimStart();
    return head.startsWith(`${KEY_MARK} `) || head.startsWith(`${LEDGER_MARK} `);
  } catch {
    return false;
  }
}

/** HMAC-SHA256, in hex, of the netstrings of `plugfence-PURPOSE` and of each part of `document`. */
export function signDocument(
  key: Pick<SealKey, "secret">,
  purpose: Purpose,
  document: Document,
): string {
  const hmac = createHmac("sha256", key.secret);
  // Each update costs more than hashing a kilobyte does, so runs of text go in together.
  let text = "";
  for (const part of [`plugfence-${purpose}`, document].flat()) {
    if (typeof part === "string") {
      text += `${Buffer.byteLength(part)}:${part},`;
    } else {
      hmac.update(`${text}${part.length}:`).update(part);
      text = ",";
    }
  }
  return hmac.update(text).digest("hex");
}

/** Whether `tag` is what {@link signDocument} gives. It compares in constant time. */
export function verifyDocument(
  key: SealKey,
  purpose: Purpose,
  document: Document,
  tag: string,
): boolean {
  const encoder = new TextEncoder();
  const expected = encoder.encode(signDocument(key, purpose, document));
  const given = encoder.encode(tag);
  return given.length === expected.length && timingSafeEqual(given, expected);
}

function readHead(path: string): string {
  return decodeText(readStart(path, HEAD_BYTES));
}
