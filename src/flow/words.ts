import { remember } from "../remember.ts";
import { isSensitivePath } from "./effects/files.ts";
import { BUNDLE_LENGTH } from "./frame.ts";
import { anyText, textsOf, type Value, withTaints } from "./value.ts";

/** The last of so many words may be any of those that follow. */
export const MAX_WORDS = 60;
/** A shorter text cannot have more parts than are kept. */
const SHORTEST_REMEMBERED = 2 * MAX_WORDS;

/** Makes a function that splits a text. A long one may be used very often, and is split once. */
function splitter(split: (content: string) => string[]): (content: string) => string[] {
  const splitLong = remember((content) => {
    const parts = split(content);
    // Of the rest, a value has room only for the first few and for sensitive paths.
    const rest = [...new Set(parts.splice(MAX_WORDS))];
    return parts.concat(rest.filter((part, index) => index < MAX_WORDS || isSensitivePath(part)));
  }, { most: 8, longest: BUNDLE_LENGTH });
  return (content) => content.length < SHORTEST_REMEMBERED ? split(content) : splitLong(content);
}

const wordsIn = splitter((content) => content.split(/\s+/).filter(Boolean));
const linesIn = splitter((content) => content.trim().split("\n"));

/** The words of a value. Where its alternatives differ, each place holds all of them. */
export function wordsOf(value: Value): Value[] {
  const rows = textsOf(value).map(wordsIn);
  const length = Math.min(MAX_WORDS, Math.max(...rows.map((row) => row.length)));
  return Array.from({ length }, (_, index) => {
    const end = index + 1 < length ? index + 1 : undefined;
    return withTaints(anyText(rows.flatMap((row) => row.slice(index, end))), value.taints);
  });
}

/** Any one of its lines, without what it carries. */
export function anyLine(value: Value): Value {
  return anyText(textsOf(value).flatMap(linesIn));
}
