import { Buffer } from "node:buffer";
import { inflateRawSync, unzipSync } from "node:zlib";
import { decodeBase64 } from "../../text/base64.ts";
import { decodeHex } from "../../text/hex.ts";
import type { Encoding } from "../effects.ts";
import type { Site } from "../site.ts";
import { provenanceAt } from "../slice/walk.ts";
import { mergeTaints, type Taint } from "../taint.ts";
import { HOLE, isKnown } from "../text.ts";
import { carriedBy, mapTexts, UNKNOWN, type Value, withTaints } from "../value.ts";

const MAX_INFLATED_BYTES = 1 << 20;
const UNPACKS_ARGUMENT = /^\w+(?: --?\w*){0,4} "?\$\{?[1-9@]\}?"?$/;
const SETS_ARGUMENTS = /\bset(?: [-+]\w+(?: pipefail)?){0,4} (?:--|["'$`])/;
const ESCAPES = "escapes";

const DECODERS: Record<Encoding, (encoded: string) => string> = {
  base64: (encoded) => asText(decodeBase64(encoded)),
  hex: (encoded) => asText(decodeHex(encoded.replace(/\s|\\x|0x/g, ""))),
  url: decodeURIComponent,
  rot13: (encoded) => encoded.replace(/[a-z]/gi, rotate),
  compressed: (encoded) => asText(inflate(Buffer.from(encoded, "latin1"))),
  encrypted: () => HOLE,
};

export function decode(site: Site, value: Value, encoding: Encoding): Value {
  const decoded = mapTexts(value, (encoded) => {
    try {
      return isKnown(encoded) ? DECODERS[encoding](encoded) : HOLE;
    } catch {
      return HOLE;
    }
  });
  const carried = recoded(value);
  const isFixed = value.texts.length > 0 && value.texts.every(isKnown);
  // Libraries decode what they are handed all day. Only a blob of their own is worth following.
  const isBlob = encoding === "url"
    ? isFixed && decoded.texts[0].length * 2 < value.texts[0].length
    : isFixed || (site.isHandWritten && !unpacksInput(site, encoding));
  if (!isBlob) return withTaints(decoded, carried);
  const blob = site.source("decoded", encoding, `decoded (${encoding})`);
  return withTaints(decoded, mergeTaints(blob.taints, carried));
}

/** People keep their own files compressed, so unpacking one that they name reveals nothing. */
function unpacksInput({ machine, span }: Site, encoding: Encoding): boolean {
  if (encoding !== "compressed") return false;
  const { unit, call } = machine.frame;
  if (unit.dialect.language !== "shell") return provenanceAt(machine, span) === "input";
  // The shell's words are hidden in its own operations, where the walk cannot see them.
  const { text, host } = unit.source;
  return !call && !host && UNPACKS_ARGUMENT.test(text.slice(span.start, span.end)) &&
    !SETS_ARGUMENTS.test(text);
}

export function decodeCharacters(site: Site, codes: Value): Value {
  const { machine, span } = site;
  const provenance = site.isHandWritten ? provenanceAt(machine, span) : "data";
  if (provenance === "data") return decode(site, codes, "encrypted");
  const blob = provenance === "input" ? UNKNOWN : site.source("decoded", ESCAPES, "unescaped");
  return withTaints(UNKNOWN, mergeTaints(blob.taints, recoded(codes)));
}

/** Whether a blob is only what a parser of escapes made of a text of unknown origin. */
export function isUnescaped({ origin: { kind, name } }: Taint): boolean {
  return kind === "decoded" && name === ESCAPES;
}

function recoded(value: Value): Taint[] {
  return carriedBy(value).map((taint) => ({ ...taint, encoded: true }));
}

/** Bytes that are not UTF-8 are kept one to a character, so that they can still be inflated. */
function asText(bytes: Buffer): string {
  const content = bytes.toString("utf8");
  return content.includes("\uFFFD") ? bytes.toString("latin1") : content;
}

function inflate(bytes: Buffer): Buffer {
  const options = { maxOutputLength: MAX_INFLATED_BYTES };
  try {
    return unzipSync(bytes, options);
  } catch {
    return inflateRawSync(bytes, options);
  }
}

function rotate(letter: string): string {
  return String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13));
}
