// An editor shows a file as UTF-16 if its first bytes say so. A shell and most hosts take any file
// for UTF-8, and a shell drops NULs. So a false mark must not decide what is read.
import type { Language } from "../extract/extraction.ts";
import { hasMagic } from "../plugin/magic.ts";
import { decodeText, detectEncoding } from "../text/decode.ts";

const UTF8 = new TextDecoder();
/** Only such a character of UTF-16 has two bytes that may both mean something in UTF-8. */
const BEYOND_LATIN_1 = /[^\0-\xff]/;

/** The text of a file to its interpreter, or to a person if it is not code. */
export function mainReading(bytes: Uint8Array, language: Language | undefined): string {
  const shown = decodeText(bytes);
  switch (language) {
    case "javascript":
    case "typescript":
      // With a mark it runs as UTF-16 or not at all. A NUL may keep a comment from ending.
      return hasMark(bytes) ? shown : plainReading(bytes, shown) ?? shown;
    case "shell":
      return withoutNuls(plainReading(bytes, shown) ?? shown);
    default:
      return withoutNuls(shown);
  }
}

/** What a reader of UTF-8 finds in a file that looks like UTF-16, if that may be other text. */
export function secondReading(bytes: Uint8Array): string | undefined {
  const plain = isWide(bytes) ? plainReading(bytes, decodeText(bytes)) : undefined;
  return plain && withoutNuls(plain);
}

function plainReading(bytes: Uint8Array, shown: string): string | undefined {
  if (!isWide(bytes) || !BEYOND_LATIN_1.test(shown)) return undefined;
  return UTF8.decode(bytes.subarray(hasMark(bytes) ? 2 : 0));
}

function isWide(bytes: Uint8Array): boolean {
  return detectEncoding(bytes) !== "utf-8";
}

function hasMark(bytes: Uint8Array): boolean {
  return hasMagic(bytes, "\xff\xfe") || hasMagic(bytes, "\xfe\xff");
}

function withoutNuls(text: string): string {
  return text.includes("\0") ? text.replaceAll("\0", "") : text;
}
