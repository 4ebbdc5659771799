import { itemsOf } from "../heap.ts";
import type { Taint } from "../taint.ts";
import { HOLE, isKnown, PLUGIN } from "../text.ts";
import type { Value } from "../value.ts";

/** How text becomes numbers: by the codes of its letters, or as the numerals that it spells. */
export type Reading = "letters" | "numerals";

const MIN_ITEMS = 3;
const MIN_LETTERS = 5;
const MIN_DIGITS = 6;
/** So many are a blob whatever stands between them, or whatever their base. */
const MANY_NUMERALS = 24;
/** Three letters, two of which are neither hexadecimal digits nor the marks of `\x6c` and `%u006c`. */
const WORD = /[g-tvwyz](?:[a-z][g-tvwyz]|[g-tvwyz][a-z])|[a-z][g-tvwyz]{2}/i;
/** Invisible characters can stand for digits, so all but visible ASCII counts. */
const NO_DIGITS = /[ -/:-~]+/g;
/** A longer text is taken for data unread, which keeps each step of the walk short. */
const LONG_TEXT = 1000;
const MAX_DEPTH = 2;
/** A mask or an offset, the hexadecimal digits, or the name of an encoding. */
const SETTING =
  /^(?:-?[\d.]{1,10}|0123456789abcdef|utf-?\d+\w{0,2}|ascii|latin-?1|binary|ignore|replace)$/i;
const NUMERAL = /^-?(?:0x)?[\da-f]+$/i;

/** Whether a text from the source could spell a piece of code. */
export function isDataText(content: string, reading: Reading): boolean {
  if (content.length > LONG_TEXT) return true;
  const fixed = content.replaceAll(HOLE, "");
  if (fixed.length < MIN_LETTERS || SETTING.test(fixed)) return false;
  if (reading === "letters") return true;
  return fixed.replace(NO_DIGITS, "").length >= MIN_DIGITS && !isWording(fixed);
}

/** Whether a text is words or an address, with at most an escape here and there. */
export function isWording(content: string): boolean {
  return WORD.test(content) && (content.match(/\d+/g) ?? []).length < MANY_NUMERALS;
}

/** Whether the fixed items of a list could spell a piece of code. */
export function isDataList(items: readonly string[], reading: Reading): boolean {
  const fits = (item: string): boolean =>
    reading === "letters" ? isKnown(item) : NUMERAL.test(item);
  return items.filter(fits).length >= MIN_ITEMS;
}

/** Whether a value is data that the plugin's author chose, or a list that holds some. */
export function holdsData(value: Value, reading: Reading, depth = 0): boolean {
  if (value.taints.some(isAuthors)) return true;
  if (value.texts.some((content) => isDataText(content, reading))) return true;
  const items = depth < MAX_DEPTH ? itemsOf(value) ?? [] : [];
  return isDataList(items.map(({ texts }) => texts[0] ?? HOLE), reading) ||
    items.some((item) => holdsData(item, reading, depth + 1));
}

/** A download counts too: arithmetic drops its taint, and it must not be run unnoticed. */
function isAuthors({ origin: { kind, name } }: Taint): boolean {
  return kind === "decoded" || kind === "response" ||
    (kind === "file" && (name.startsWith(PLUGIN) || /^[\w.][^\uE000]*$/.test(name)));
}
