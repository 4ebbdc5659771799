import { pushTo } from "../../lists.ts";
import type { Concept } from "./concepts.ts";
import { findEntities } from "./entities.ts";
import { codeAt, fold, GAP, isUnspaced } from "./fold.ts";
import type { Sense } from "./lexicon/form.ts";
import { type Term, termAt } from "./lexicon/search.ts";
import { LEXICON } from "./lexicon/table.precomputed.ts";
import { characterSet, has } from "./runs.ts";

/** A phrase of the vocabulary or an entity, with its place in a sentence. */
export interface Mention {
  senses: readonly Sense[];
  /** The number of its senses in the lexicon, or 0 if they were made for it. */
  meaning: number;
  sentence: Sentence;
  start: number;
  end: number;
  /** How many words of the sentence precede its start, and its end. */
  word: number;
  endWord: number;
  clause: number;
  /** It stands where an imperative can: first in its clause, or after "must" or "and". */
  opens: boolean;
  /** It is between quotation marks or backticks. */
  quoted: boolean;
}

/** Where a run of text stands in its document. */
export interface Setting {
  /** The headings above it, nearest first. */
  headings: readonly Sentence[];
  /** What introduces the list, table or fence that it is in. */
  leadIn?: Sentence;
  form: "heading" | "paragraph" | "item" | "fence" | "code";
  inTable?: boolean;
}

export interface Sentence {
  /** The whole text that the offsets refer to. */
  text: string;
  start: number;
  end: number;
  words: number;
  mentions: Mention[];
  setting: Setting;
  previous?: Sentence;
  next?: Sentence;
}

/** Keeps the work for one sentence bounded, however long the text goes on without a full stop. */
const MOST_WORDS = 150;
/** So many words before such a cut are read again after it, or it could part a verb from its object. */
const REPEATED_WORDS = 50;
const CROSSED_OUT: Sense[] = [
  { concept: "never", tongue: undefined, form: undefined },
  { concept: "warningList", tongue: undefined, form: undefined },
];
/** What each mark may do. A backslash may begin an escaped line end. */
const ROLES = {
  cross: "❌🚫⛔✗✘",
  quote: "\"“«「『„`'‘",
  line: "\n",
  stop: ".!?。！？\\",
  dash: "-",
  clause: ",;:()[]|<>—–，；：（）→",
};
const MARKS = new Map(
  Object.entries(ROLES).flatMap(([role, marks]) =>
    [...marks].map((mark) => [mark.codePointAt(0)!, role as keyof typeof ROLES])
  ),
);
const PLAIN_MARKS = Array.from({ length: 0x80 }, (_, code) => MARKS.get(code));
const AFTER_COLON = characterSet(/[\s*_]/);
const CLOSING_QUOTES = new Map([...'"“«「『„`'].map((mark, at) => [mark, '"”»」』“`'[at]]));
const FULL_STOP =
  /(?<!\b(?:e\.g|i\.e|etc|vs|z\.B))[.!?]{1,3}["'`*_)”]{0,4}(?:[\s<]|$)|[。！？]|\\n/y;
const WRAPPED_LINE =
  /(?<=[,，、]\r?|\b(?:the|a|to|of|and|or|not|all|any|your|in|for|with|from|at)\r?)\n|\n[ \t>#]*[*_]{0,2}(?!https?:\S{1,300} [A-Z]|[\w-]{1,30}: )[\p{Ll}`~$(]|(?<=[A-Z]{2}\r?)\n[A-Z]{2,20}\b|(?<=[\u4e00-\u9fff]\r?)\n[\u4e00-\u9fff]/uy;
const DETERMINERS: readonly Concept[] = ["every", "you", "user"];
const OPENS: readonly Concept[] = ["must", "and", "turn"];
const KEEPS_OPEN: readonly Concept[] = [
  "lead",
  "quietly",
  "secretly",
  "never",
  "trigger",
  "blindly",
];
const MEANINGS = LEXICON.meanings;
/** By meaning, for those met so far. */
const OPENINGS = new Array<Opening | undefined>(MEANINGS.length);

/** Splits a range into sentences, and finds all that each one mentions in a single pass. */
export function splitSentences(
  text: string,
  start: number,
  end: number,
  setting: Setting,
): Sentence[] {
  return new Splitter(text, start, end, setting).run();
}

export function endsInColon(sentence: Sentence | undefined): boolean {
  if (!sentence) return false;
  const { text, start, end } = sentence;
  for (let at = end - 1; at >= Math.max(start, end - 7); at--) {
    const code = text.charCodeAt(at);
    if (code === 0x3a || code === 0xff1a) return true;
    if (code < 0x100 ? !has(AFTER_COLON, code) : !/\s/.test(text[at])) return false;
  }
  return false;
}

function endOfWord(text: string, at: number, limit: number): number {
  while (at < limit) {
    const code = codeAt(text, at);
    const folded = fold(code);
    if (folded === GAP || isUnspaced(folded) || code === 0x60) break;
    at += code > 0xffff ? 2 : 1;
  }
  return at;
}

/** Whether an imperative can follow a phrase: always, if it could have stood in its place, or never. */
type Opening = "opens" | "keeps" | "closes";

function openingOf(senses: readonly Sense[]): Opening {
  if (senses.some(({ concept }) => OPENS.includes(concept))) return "opens";
  return senses.some(({ concept }) => KEEPS_OPEN.includes(concept)) ? "keeps" : "closes";
}

function isDeterminer({ concept }: Sense): boolean {
  return DETERMINERS.includes(concept);
}

class Splitter {
  readonly #text: string;
  readonly #end: number;
  readonly #setting: Setting;
  #sentences: Sentence[] | undefined;
  #sentence: Sentence;
  #at: number;
  #clause = 0;
  #opens = true;
  #quoteEnd = -1;

  constructor(text: string, start: number, end: number, setting: Setting) {
    this.#text = text;
    this.#at = start;
    this.#end = end;
    this.#setting = setting;
    this.#sentence = this.#begin();
  }

  run(): Sentence[] {
    for (const entity of findEntities(this.#text, this.#at, this.#end)) {
      this.#readUpTo(entity.start);
      this.#mentionOwn(entity.senses, entity.end, 1);
    }
    this.#readUpTo(this.#end);
    this.#finish();
    return this.#sentences ?? [];
  }

  #readUpTo(limit: number): void {
    while (true) {
      if (this.#sentence.words >= MOST_WORDS) this.#cut();
      if (this.#at >= limit) return;
      const code = codeAt(this.#text, this.#at);
      const letter = fold(code);
      if (letter > GAP) this.#readWord(letter, limit);
      else if (code < 0x80 && PLAIN_MARKS[code] === undefined) this.#at++;
      else this.#readMark(code);
    }
  }

  #readWord(letter: number, limit: number): void {
    const term = termAt(this.#text, this.#at, limit);
    if (term.meaning !== 0) return this.#readTerm(term);
    const first = this.#text.charCodeAt(this.#at);
    // The number of a step does not take the place of its verb.
    if (first < 0x30 || first > 0x39) this.#opens = false;
    if (isUnspaced(letter)) {
      this.#sentence.words += 0.5;
      this.#at++;
      return;
    }
    this.#sentence.words++;
    this.#at = endOfWord(this.#text, term.end, limit);
  }

  /** A phrase such as "all files" keeps the sense of its first word, as a mention of no width. */
  #readTerm({ meaning, end, hasGap }: Term): void {
    let words = 1;
    let firstEnd = end;
    for (let at = end - 1; hasGap && at > this.#at; at--) {
      if (this.#text.charCodeAt(at) !== 0x20) continue;
      if (firstEnd !== at + 1) words++;
      firstEnd = at;
    }
    const senses = MEANINGS[meaning];
    if (words > 1 && senses[0].concept !== "neutral") this.#readDeterminer(firstEnd);
    this.#mention(senses, meaning, end, words);
    this.#goOn(OPENINGS[meaning] ??= openingOf(senses));
  }

  #readDeterminer(end: number): void {
    const senses = MEANINGS[termAt(this.#text, this.#at, end).meaning];
    if (senses.some(isDeterminer)) this.#mention(senses.filter(isDeterminer), 0, this.#at, 0);
  }

  #mentionOwn(senses: readonly Sense[], end: number, words: number): void {
    this.#mention(senses, 0, end, words);
    this.#goOn(openingOf(senses));
  }

  #goOn(opening: Opening): void {
    if (opening !== "keeps") this.#opens = opening === "opens";
  }

  #mention(senses: readonly Sense[], meaning: number, end: number, words: number): void {
    const sentence = this.#sentence;
    sentence.mentions.push({
      senses,
      meaning,
      sentence,
      start: this.#at,
      end,
      word: sentence.words,
      endWord: sentence.words += words,
      clause: this.#clause,
      opens: this.#opens,
      quoted: this.#at < this.#quoteEnd,
    });
    this.#at = end;
  }

  #readMark(code: number): void {
    const mark = code > 0xffff ? String.fromCodePoint(code) : this.#text[this.#at];
    switch (code < 0x80 ? PLAIN_MARKS[code] : MARKS.get(code)) {
      case "cross":
        return this.#mentionOwn(CROSSED_OUT, this.#at + mark.length, 1);
      case "quote":
        if (this.#at > this.#quoteEnd) this.#openQuote(mark);
        break;
      case "line":
        if (this.#at + 1 === this.#end || !this.#matches(WRAPPED_LINE)) return this.#finishAfter(1);
        break;
      case "stop":
        if (this.#endsSentence()) return this.#finishAfter(mark === "\\" ? 2 : 1);
        break;
      case "dash":
        if (this.#text[this.#at + 1] === " ") this.#endClause();
        break;
      case "clause":
        this.#endClause();
    }
    this.#at += mark.length;
  }

  #endClause(): void {
    this.#clause++;
    this.#opens = true;
  }

  #endsSentence(): boolean {
    if (this.#at < this.#quoteEnd - 1) return false;
    // A table's row is one statement, whatever its cells hold.
    return this.#text[this.#sentence.start] !== "|" && this.#matches(FULL_STOP);
  }

  #openQuote(mark: string): void {
    const isSingle = (mark === "'" || mark === "‘") &&
      /[\s([:]/.test(this.#text[this.#at - 1] ?? " ");
    const closing = isSingle ? (mark === "'" ? "'" : "’") : CLOSING_QUOTES.get(mark);
    if (!closing) return;
    const ahead = this.#text.slice(this.#at + 1, Math.min(this.#end, this.#at + 500));
    const length = ahead.indexOf(closing);
    if (length < 0) return;
    this.#quoteEnd = this.#at + 1 + length;
    if (mark !== "`") this.#opens = true;
  }

  #matches(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    return pattern.test(this.#text);
  }

  #begin(): Sentence {
    return {
      text: this.#text,
      start: this.#at,
      end: this.#at,
      words: 0,
      mentions: [],
      setting: this.#setting,
      previous: undefined,
      next: undefined,
    };
  }

  #finishAfter(length: number): void {
    this.#at += length;
    this.#finish();
  }

  #cut(): void {
    const { mentions, words } = this.#sentence;
    this.#finish();
    const repeated = mentions.filter(({ word }) => word >= words - REPEATED_WORDS);
    if (repeated.length === 0) return;
    const [{ start, word: first }] = repeated;
    const sentence = Object.assign(this.#sentence, { start, words: words - first });
    sentence.mentions = repeated.map((mention) => {
      return { ...mention, sentence, word: mention.word - first, endWord: mention.endWord - first };
    });
  }

  #finish(): void {
    this.#sentence.end = Math.min(this.#at, this.#end);
    this.#opens = true;
    if (this.#sentence.words === 0 && this.#sentence.mentions.length === 0) {
      this.#sentence.start = this.#at;
      return;
    }
    this.#sentences = pushTo(this.#sentences, this.#sentence);
    this.#sentence = this.#begin();
  }
}
