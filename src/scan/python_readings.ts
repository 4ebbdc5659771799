// What Python finds in a file, where that is not the UTF-8 text that a person sees.
import { attempt } from "../attempt.ts";

const DECLARATION = /^(?:[ \t\f]*(?:#[^\n]*)?\n)??[ \t\f]*#[^\n]*?coding[:=][ \t]*([\w.-]+)/;
/** Python's names for an encoding, without their hyphens, and the web's name for it. */
const LABELS: readonly (readonly [RegExp, string])[] = [
  [/^(?:utf8.*|u8|utf|cp65001|(?:us)?ascii)$/, "utf-8"],
  [/^(?:latin1?|l1)$/, "latin1"],
  [/^iso8859(\d+)$/, "iso-8859-$1"],
  [/^(?:cp|windows)(125\d)$/, "windows-$1"],
  [/^koi8([ru])$/, "koi8-$1"],
  [/^(?:gbk|gb2312|gb18030|cp936)$/, "gb18030"],
  [/^(?:shiftjis|sjis|cp932)$/, "shift_jis"],
  [/^euc(jp|kr)$/, "euc-$1"],
  [/^cp949$/, "euc-kr"],
  [/^(?:big5|cp950)$/, "big5"],
];
/** Where `str.splitlines` ends a line. */
// deno-lint-ignore no-control-regex
const LINE_END = /[\n\v\f\x1c-\x1e\x85\u2028\u2029]/;

/** The encoding that a comment on one of the first two lines declares. */
export function declaredEncoding(text: string): string | undefined {
  return DECLARATION.exec(text)?.[1];
}

/** Undefined for an encoding that we lack, such as UTF-7, in which any comment may hold code. */
export function decodeAs(encoding: string, bytes: Uint8Array): string | undefined {
  const name = encoding.toLowerCase().replace(/[_-]/g, "");
  const row = LABELS.find(([pattern]) => pattern.test(name));
  return row && attempt(() => new TextDecoder(name.replace(...row)).decode(bytes));
}

/** Python runs each import line of a `.pth` file by itself, even one that seems to be quoted. */
export function startUpLines(text: string): string {
  return text.split(LINE_END).map((line) => /^import[ \t]/.test(line) ? line : "").join("\n");
}
