// An editor shows a file as UTF-16 if its first bytes say so. A shell and most hosts take any file
// for UTF-8, and a shell drops NULs. So a false mark must not decide what is read.
import type { Language } from "../extract/extraction.ts";
import { hasMagic } from "../plugin/magic.ts";
import { decodeText, detectEncoding } from "../text/decode.ts";
import { declaredEncoding, decodeAs, startUpLines } from "./python_readings.ts";
import { hasMixedLineEnds, unixReading } from "./shell_reading.ts";

/** What a program may find in a file beside its main reading. */
interface OtherReading {
  text?: string;
  /** An honest editor saves files so, and `text` is then only the way that they fail. */
  isMishap?: boolean;
  /** Why there is no telling. */
  problem?: string;
}

const UTF8 = new TextDecoder();
/** Only such a character of UTF-16 has two bytes that may both mean something in UTF-8. */
const BEYOND_LATIN_1 = /[^\0-\xff]/;

/** The text of a file to its interpreter, or to a person if it is not code. */
export function mainReading(bytes: Uint8Array, language: Language): string {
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

/** `raw` is the main reading, with the line ends that it was saved with. */
export function otherReading(
  path: string,
  bytes: Uint8Array,
  raw: string,
  language: Language,
): OtherReading {
  if (language === "other") {
    const plain = plainReading(bytes, raw);
    return { text: plain && withoutNuls(plain) };
  }
  if (language === "shell") {
    const text = unixReading(raw, hasMark(bytes) || hasMagic(bytes, "\xef\xbb\xbf"));
    return { text, isMishap: text !== undefined && !hasMixedLineEnds(raw) };
  }
  if (language !== "python") return {};
  const lines = withLineFeeds(raw);
  if (path.endsWith(".pth")) return { text: startUpLines(lines) };
  const encoding = declaredEncoding(lines);
  if (encoding === undefined || /^utf-?8$/i.test(encoding)) return {};
  const text = decodeAs(encoding, bytes);
  if (text !== undefined) return { text };
  return { problem: `it declares the encoding ${encoding.slice(0, 40)}, which we cannot decode` };
}

/** One kind of line end, so that no extractor has to know the others. */
export function withLineFeeds(raw: string): string {
  return raw.includes("\r") ? raw.replace(/\r\n?/g, "\n") : raw;
}

/** What a reader of UTF-8 finds in a file that looks like UTF-16, if that may be other text. */
function plainReading(bytes: Uint8Array, shown: string): string | undefined {
  if (detectEncoding(bytes) === "utf-8" || !BEYOND_LATIN_1.test(shown)) return undefined;
  return UTF8.decode(bytes.subarray(hasMark(bytes) ? 2 : 0));
}

function hasMark(bytes: Uint8Array): boolean {
  return hasMagic(bytes, "\xff\xfe") || hasMagic(bytes, "\xfe\xff");
}

function withoutNuls(text: string): string {
  return text.includes("\0") ? text.replaceAll("\0", "") : text;
}
