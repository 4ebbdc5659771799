import { Buffer } from "node:buffer";
import { inflateRawSync, unzipSync } from "node:zlib";
import { decodeBase64 } from "../../text/base64.ts";
import { decodeHex } from "../../text/hex.ts";
import type { Encoding } from "../effects.ts";
import { isHandWritten } from "../frame.ts";
import type { Site } from "../site.ts";
import { worksOnInputAlone } from "../slice/numbers.ts";
import { mergeTaints, type Taint } from "../taint.ts";
import { HOLE, isKnown } from "../text.ts";
import { carriedBy, mapTexts, UNKNOWN, type Value, withTaints } from "../value.ts";

const MAX_INFLATED_BYTES = 1 << 20;
const NAMED_BY_USER = /^\uE000(?:\.\w{1,4})?$/;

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
    : isFixed || (isHandWritten(site.machine.frame.unit) && !unpacksInput(site, value, encoding));
  if (!isBlob) return withTaints(decoded, carried);
  const blob = site.source("decoded", encoding, `decoded (${encoding})`);
  return withTaints(decoded, mergeTaints(blob.taints, carried));
}

/** People keep their own files compressed, so unpacking one that they name reveals nothing. */
function unpacksInput({ machine, span }: Site, value: Value, encoding: Encoding): boolean {
  if (encoding !== "compressed") return false;
  const origins = carriedBy(value).map(({ origin }) => origin);
  if (origins.length === 0) {
    // The shell's pipes are hidden in its own operations, where the walk cannot see them.
    return machine.frame.unit.dialect.language !== "shell" &&
      worksOnInputAlone(machine.frame, span);
  }
  return value.texts.every((content) => content === HOLE) &&
    origins.every(({ kind, name }) => kind === "file" && NAMED_BY_USER.test(name));
}

export function decodeCharacters(site: Site, codes: Value): Value {
  const { frame } = site.machine;
  return isHandWritten(frame.unit) && worksOnInputAlone(frame, site.span)
    ? withTaints(UNKNOWN, recoded(codes))
    : decode(site, codes, "encrypted");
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
