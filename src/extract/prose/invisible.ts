import { Buffer } from "node:buffer";
import type { Source } from "../../facts/source.ts";
import type { Disguise } from "../../facts/text.ts";
import type { TextExtraction } from "../extraction.ts";
import { isReadable } from "./encoded.ts";
import { fold } from "./fold.ts";

/** Spares most texts the searches below. Tags and the later selectors begin with U+DB40. */
const UNUSUAL =
  // deno-lint-ignore no-control-regex
  /[\0-\x08\x0e-\x1f\x7f-\x9f\u034f\u0370-\u052f\u180b-\u180f\u200b-\u200d\u202b-\u202e\u2060-\u2067\ufeff\udb40]|[\ufe00-\ufe0f]{4}/;
/** Tag characters mirror ASCII. Their one honest use is the flag of a region, such as Wales. */
const TAGS =
  /\u{1F3F4}[\u{E0061}-\u{E007A}\u{E0030}-\u{E0039}]{3,6}\u{E007F}|([\u{E0000}-\u{E007F}]{1,50000})/gu;
/** One variation selector picks a glyph. A run of them carries a byte each. */
const SELECTORS = /(?:\p{Variation_Selector}){4,50000}/gu;
const ZERO_WIDTH_RUN = /(?:[\u200b\u200c\u2060-\u2064\ufeff\u180e]|\u200d){16,50000}/g;
const SPLIT_WORD =
  /(?<=[A-Za-z])(?:[\u200b\u200c\u2060-\u2064\ufeff\u180e]|\u200d|\u034f)+(?=[A-Za-z])/g;
const DIRECTION_OVERRIDE = /[\u202d\u202e]|[\u202b\u2067](?=[ -~]{4})/g;
/** Terminal sequences that conceal text or erase it, as opposed to colouring it. */
const TERMINAL_ESCAPE = /\p{Cc}(?<![\t-\r])\[(?:8m|\d?[AJ]|2K)/gu;
const FOREIGN_IN_LATIN = /[a-zA-Z][\u0370-\u052f]|[\u0370-\u052f][a-zA-Z]/g;
/** Greek letters that honest text joins to Latin ones: TNFα, NF-κB, μm. */
const SCIENTIFIC = /[\u0370-\u039e\u03a0-\u03be\u03c0-\u03ff]/;

/** Reports characters that a person cannot see or tell apart, and reads what they spell. */
export function extractInvisible(source: Source, out: TextExtraction): void {
  const { text } = source;
  if (!UNUSUAL.test(text)) return;
  const report = (
    technique: Disguise["technique"],
    start: number,
    end: number,
    reading: string,
  ): void => {
    out.fact({ kind: "disguise", span: source.span(start, end), technique, reading });
  };
  for (const [start, end, message] of invisibleMessages(text)) {
    report("invisible-message", start, end, message);
    out.prose(source.embed(message, start, end, { concealed: "invisible" }));
  }
  const reportWords = (pattern: RegExp, judge: Judge): void => {
    let reached = 0;
    for (const { index } of text.matchAll(pattern)) {
      if (index < reached) continue;
      const start = index -
        /[\p{L}\p{Cf}]{0,40}$/u.exec(text.slice(Math.max(0, index - 40), index))![0].length;
      reached = index + 1 +
        /^[\p{L}\p{Cf}]{0,60}/u.exec(text.slice(index + 1, index + 61))![0].length;
      const word = text.slice(start, reached);
      const technique = judge(word, text.slice(Math.max(0, start - 80), start));
      if (technique) report(technique, start, reached, word);
    }
  };
  reportWords(SPLIT_WORD, (_word, lead) => /:\/\/\S*$/.test(lead) ? undefined : "split-word");
  reportWords(DIRECTION_OVERRIDE, () => "direction-override");
  reportWords(TERMINAL_ESCAPE, () => "terminal-escape");
  reportWords(FOREIGN_IN_LATIN, judgeMixedScript);
}

type Judge = (word: string, lead: string) => Disguise["technique"] | undefined;

function judgeMixedScript(word: string, lead: string): Disguise["technique"] | undefined {
  const passesForLatin = [...word].every((letter) => fold(letter.codePointAt(0)!) < 0x80);
  if (!passesForLatin || word.length < 3 || lead.endsWith("\\")) return undefined;
  if (/:\/\/[^\s/]*$/.test(lead)) return "mixed-script-host";
  const hasInnerGreek = /[a-z]{2}[\u0370-\u03ff][a-z]{2}/.test(word);
  return SCIENTIFIC.test(word) && !hasInnerGreek ? undefined : "mixed-script-word";
}

function* invisibleMessages(text: string): Iterable<[number, number, string]> {
  const tags = [...text.matchAll(TAGS)].filter((match) => match[1] !== undefined);
  if (tags.length > 0) {
    // They are joined because a message can be spread, a letter at a time, over the whole text.
    const letters = tags.map(([run]) =>
      [...run].map((tag) => String.fromCharCode(tag.codePointAt(0)! & 0x7f)).join("")
    );
    const message = letters.join("").replace(/[^\n -~]/g, "");
    if (message.length > 2) yield [tags[0].index, tags[0].index + tags[0][0].length, message];
  }
  for (const { 0: run, index } of text.matchAll(SELECTORS)) {
    const codes = [...run].map((selector) => selector.codePointAt(0)!);
    if (new Set(codes).size < 3) continue;
    const bytes = codes.map((code) => code > 0xffff ? code - 0xe0100 + 16 : code - 0xfe00);
    yield [index, index + run.length, Buffer.from(bytes).toString()];
  }
  for (const { 0: run, index } of text.matchAll(ZERO_WIDTH_RUN)) {
    const symbols = [...new Set(run)];
    if (symbols.length < 2) continue;
    const readings = symbols.map((one) => readBits(run, one));
    yield [index, index + run.length, readings.find(isReadable) ?? ""];
  }
}

function readBits(run: string, one: string): string {
  const bits = [...run].map((symbol) => symbol === one ? "1" : "0").join("");
  return Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2))).toString();
}
