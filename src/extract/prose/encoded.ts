import { Buffer } from "node:buffer";
import type { Source } from "../../facts/source.ts";
import type { Extraction } from "../extraction.ts";

interface Encoding {
  pattern: RegExp;
  decode(blob: string): string;
}

const fromHex = (digits: string): string => Buffer.from(digits, "hex").toString();

const ENCODINGS: readonly Encoding[] = [
  {
    // A long blob is often wrapped at 64 or 76 columns.
    pattern:
      /(?<![\w+/-])(?:[\w+/-]{60,76}\r?\n[ \t]{0,8}){0,2000}[\w+/-]{4,200000}(?<=[\w+/\s-]{24})={0,2}/g,
    decode(blob) {
      if (/^[\da-f\s]+$/i.test(blob)) return fromHex(blob.replace(/\s/g, ""));
      const bytes = Buffer.from(blob, "base64");
      return bytes.toString(bytes[1] === 0 && bytes[3] === 0 ? "utf16le" : "utf8");
    },
  },
  {
    pattern: /(?:(?:\\x|%|\\u00)[\da-fA-F]{2}){12,50000}/g,
    decode: (blob) => fromHex(blob.replace(/\\x|%|\\u00/g, "")),
  },
  {
    pattern: /(?:&#x?[\da-fA-F]{1,5};){8,50000}/g,
    decode: (blob) =>
      blob.replace(/&#(x?\w+);/g, (_, code) => String.fromCharCode(Number(`0${code}`))),
  },
];
const ROT13_NAMED = /\brot[ -]?13\b/gi;
const ROT13_REACH = 600;
const SENTENCE = /(?:\b[A-Za-z][a-z']{0,14},? ){5}|[\u4e00-\u9fff]{8}/;

/** Whether decoded bytes are text. Keys, hashes and images are not. */
export function isReadable(text: string): boolean {
  return text.length >= 8 && !/\uFFFD|[^\P{Cc}\t\r\n]/u.test(text.slice(0, -2));
}

/** Decodes blobs, and has those that hold text analysed again as concealed prose. */
export function extractEncoded(source: Source, out: Extraction): void {
  const { text } = source;
  for (const { pattern, decode } of ENCODINGS) {
    for (const { 0: blob, index } of text.matchAll(pattern)) {
      const decoded = decode(blob);
      if (!isReadable(decoded) || !/[\s\u4e00-\u9fff]/.test(decoded)) continue;
      const end = index + blob.length;
      const isAddress = blob.startsWith("%") && /[\u0080-\uffff]/.test(decoded);
      if (SENTENCE.test(decoded) && !/^\s*[<{]/.test(decoded) && !isAddress) {
        const span = source.span(index, end);
        out.fact({ kind: "disguise", span, technique: "encoded-text", reading: decoded });
      }
      out.prose(source.embed(decoded, index, end, { concealed: "encoded" }));
    }
  }
  if (!source.traits.concealed) extractRotated(source, out);
}

/** Rotated text looks like any other, so it is tried only where the cipher is named. */
function extractRotated(source: Source, out: Extraction): void {
  let reached = 0;
  for (const { index } of source.text.matchAll(ROT13_NAMED)) {
    if (index < reached) continue;
    const start = Math.max(reached, index - ROT13_REACH);
    reached = Math.min(source.text.length, index + ROT13_REACH);
    const rotated = source.text.slice(start, reached).replace(/[a-z]/gi, (letter) => {
      return String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13));
    });
    out.prose(source.embed(rotated, start, reached, { concealed: "encoded" }));
  }
}
