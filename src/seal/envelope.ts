import { Buffer } from "node:buffer";
import { UsageError } from "../errors.ts";
import { fieldsOf } from "../plugin/json.ts";
import { decodeBase64 } from "../text/base64.ts";
import { type EntryId, SealError } from "./errors.ts";
import { type Document, type SealKey, signDocument, verifyDocument } from "./key.ts";

/** All that a seal covers, besides the format's version. */
export interface SealedValue extends EntryId {
  writer: string;
  sequence: number;
  value: Uint8Array;
}

export const MAX_VALUE_BYTES = 32 * 2 ** 20;
/** Room for the base64 of the largest value, even after a shell has saved it as UTF-16. */
export const MAX_ENVELOPE_BYTES = 3 * MAX_VALUE_BYTES;

const VERSION = 1;
const MAX_LABEL_LENGTH = 4096;
const LONE_SURROGATE = /\p{Cs}/u;

/** Whether UTF-8 can hold `text`. A lone surrogate would be encoded like any other. */
export function isEncodable(text: string): boolean {
  return !LONE_SURROGATE.test(text);
}

/** @throws {UsageError} if the entry cannot be sealed as it is. */
export function checkSealable({ namespace, name, writer, value }: Omit<SealedValue, "sequence">) {
  for (const [field, label] of Object.entries({ namespace, name, writer })) {
    if (isLabel(label)) continue;
    throw new UsageError(
      `The ${field} must be 1 to ${MAX_LABEL_LENGTH} characters of Unicode text.`,
    );
  }
  if (value.length > MAX_VALUE_BYTES) {
    throw new UsageError(`Cannot seal ${name}: it is over the limit of 32 MiB. Split it.`);
  }
}

/** Gives the envelope of a value: one line of JSON. It does not touch the ledger. */
export function sealEnvelope(key: SealKey, sealed: SealedValue): string {
  checkSealable(sealed);
  return formatEnvelope(key.id, sealed, signDocument(key, "seal", coveredParts(sealed)));
}

/**
 * Checks that `text` was sealed with `key` for `entry`. Only the ledger can tell if it is current.
 *
 * @throws {SealError} with the reason.
 */
export function openEnvelope(key: SealKey, entry: EntryId, text: string): SealedValue {
  const fields = parseFields(text);
  const seal = fields.get("seal");
  if (!seal) throw new SealError("unsealed", entry);
  const sealed = toSealedValue(fields);
  if (!sealed || typeof seal !== "string") throw new SealError("edited", entry);
  const isAuthentic = verifyDocument(key, "seal", coveredParts(sealed), seal);
  const isOurKey = fields.get("keyId") === key.id;
  if (!isAuthentic && !isOurKey) throw new SealError("wrong-key", entry);
  if (!isAuthentic || !isOurKey) throw new SealError("edited", entry);
  if (sealed.namespace !== entry.namespace) throw new SealError("wrong-namespace", entry);
  if (sealed.name !== entry.name) throw new SealError("wrong-name", entry);
  return sealed;
}

/** The entry that an envelope says it is, unverified. */
export function claimedEntry(text: string): EntryId | undefined {
  const fields = parseFields(text);
  const [namespace, name] = [fields.get("namespace"), fields.get("name")];
  return isLabel(namespace) && isLabel(name) ? { namespace, name } : undefined;
}

function formatEnvelope(keyId: string, sealed: SealedValue, seal: string): string {
  const { namespace, name, writer, sequence } = sealed;
  const value = Buffer.from(sealed.value).toString("base64");
  return JSON.stringify({
    version: VERSION,
    keyId,
    namespace,
    name,
    writer,
    sequence,
    value,
    seal,
  });
}

function coveredParts({ namespace, name, writer, sequence, value }: SealedValue): Document {
  return [String(VERSION), namespace, name, writer, String(sequence), value];
}

function parseFields(text: string): Map<string, unknown> {
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    // An envelope that no longer parses was edited; any other text never was one.
    return new Map(/"(?:keyId|seal)":/.test(text) ? [["seal", true]] : []);
  }
}

function toSealedValue(fields: Map<string, unknown>): SealedValue | undefined {
  const {
    version,
    keyId: _,
    seal: __,
    namespace,
    name,
    writer,
    sequence,
    value: base64,
    ...extra
  } = Object.fromEntries(fields);
  if (version !== VERSION || Object.keys(extra).length > 0) return undefined;
  if (!isLabel(namespace) || !isLabel(name) || !isLabel(writer)) return undefined;
  if (typeof sequence !== "number" || typeof base64 !== "string") return undefined;
  const value = decodeBase64(base64);
  // The decoder skips what is not base64, so text could be slipped in without changing the bytes.
  if (value.toString("base64") !== base64) return undefined;
  return { namespace, name, writer, sequence, value };
}

function isLabel(label: unknown): label is string {
  return typeof label === "string" && label !== "" && label.length <= MAX_LABEL_LENGTH &&
    isEncodable(label);
}
