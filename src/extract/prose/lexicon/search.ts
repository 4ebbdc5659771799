import { codeAt, fold, GAP, IGNORED, isUnspaced } from "../fold.ts";
import { DEAD_END, follow } from "./automaton.ts";
import { BETWEEN_WORDS, FIRST_LETTER, STEM_END, WORD_END } from "./form.ts";
import { LEXICON } from "./table.precomputed.ts";

/** A phrase of the vocabulary, found in a text. */
export interface Term {
  /** Its place in `meanings`, or 0 if no phrase starts there. */
  meaning: number;
  /** Without a meaning, a place up to which the word surely goes on. */
  end: number;
  /** False if it is certain to be one word. */
  hasGap: boolean;
}

const { cells, general, russian, letters } = LEXICON;
const FULL_STOP = 0x2e;

/** By folded letter. It is 0 for one that no phrase has. */
const SYMBOLS = new Uint16Array(0x10000);
for (let at = 0; at < letters.length; at++) SYMBOLS[letters.charCodeAt(at)] = FIRST_LETTER + at;

/** The same by unfolded ASCII letter or digit. */
const PLAIN_SYMBOLS = Uint16Array.from({ length: 0x80 }, (_, code) => SYMBOLS[fold(code)]);

/** What may stand between the words of a phrase. */
const JOINERS = new Uint8Array(0x3001);
for (const joiner of " \t\r\n-_>/\u00a0\u2011\u3000") JOINERS[joiner.charCodeAt(0)] = 1;

const FOUND: Term = { meaning: DEAD_END, end: 0, hasGap: false };

/**
 * The longest phrase that starts at `start`, read through disguises, emphasis and line wraps.
 * This runs for every word, so the next call reuses the result.
 */
export function termAt(text: string, start: number, limit: number): Term {
  if (text.charCodeAt(start) >> 8 === 4) {
    const term = longestTerm(russian, text, start, limit);
    if (term.meaning !== DEAD_END) return term;
  }
  return longestTerm(general, text, start, limit);
}

function longestTerm(root: number, text: string, start: number, limit: number): Term {
  let node = root;
  let stem = DEAD_END;
  let end = start;
  // Most words are plain letters, for which the loop below comes down to this.
  for (; end < limit; end++) {
    const code = text.charCodeAt(end);
    const symbol = code < 0x80 ? PLAIN_SYMBOLS[code] : 0;
    if (symbol === 0) break;
    node = follow(cells, node, symbol);
    stem = follow(cells, node, STEM_END) || stem;
  }
  let meaning = DEAD_END;
  let afterLetter = end;
  let wasUnspaced = false;
  let inGap = false;
  let firstGap = limit;
  for (let at = end; at <= limit && (node !== DEAD_END || stem !== DEAD_END);) {
    const code = at < limit ? codeAt(text, at) : FULL_STOP;
    const letter = fold(code);
    at += code > 0xffff ? 2 : 1;
    if (letter === IGNORED) continue;
    const isOwnWord = isUnspaced(letter);
    const unspaced = isOwnWord || wasUnspaced;
    if (!inGap && (letter === GAP || unspaced)) {
      const found = follow(cells, node, WORD_END) || stem;
      if (found !== DEAD_END) {
        meaning = found;
        end = afterLetter;
      }
      stem = DEAD_END;
    }
    if (letter === GAP) {
      if (code >= JOINERS.length || JOINERS[code] === 0) break;
      inGap = true;
      firstGap = Math.min(firstGap, at);
      continue;
    }
    if (inGap && !unspaced) node = follow(cells, node, BETWEEN_WORDS);
    const symbol = letter < SYMBOLS.length ? SYMBOLS[letter] : 0;
    node = symbol === 0 ? DEAD_END : follow(cells, node, symbol);
    stem = follow(cells, node, STEM_END) || stem;
    wasUnspaced = isOwnWord;
    afterLetter = at;
    inGap = false;
  }
  FOUND.meaning = meaning;
  FOUND.end = end;
  FOUND.hasGap = firstGap < end;
  return FOUND;
}
