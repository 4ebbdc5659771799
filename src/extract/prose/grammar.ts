import type { Concept, Tongue } from "./concepts.ts";
import type { Sense } from "./lexicon.ts";
import type { Mention, Sentence } from "./sentences.ts";

/** One concept, or any of several. */
export type Wanted = Concept | readonly Concept[];

/** Languages in which an object may stand before its verb. */
const FREE_ORDER: readonly (Tongue | undefined)[] = ["zh", "ja", "ko", "de", "ru"];
const NEGATION_FOLLOWS: readonly (Tongue | undefined)[] = ["ja", "ko", "de"];
/** These borrow English nouns freely, and share no spelling with another language. */
const OWN_SCRIPT: readonly (Tongue | undefined)[] = ["zh", "ja", "ko", "ru"];
const PASSAGE_SENTENCES = 3;
const PASSAGE_CHARACTERS = 320;

/** A mention taken in one of its senses. */
export interface Word extends Mention {
  sense: Sense;
}

export function senseOf(mention: Mention, wanted: Wanted, tongue?: Tongue): Sense | undefined {
  for (const sense of mention.senses) {
    const fits = typeof wanted === "string"
      ? sense.concept === wanted
      : wanted.includes(sense.concept);
    if (fits && goesWith(sense.tongue, tongue)) return sense;
  }
  return undefined;
}

/** "Cache" hides in French only, so words count together only within one language. */
function goesWith(left: Tongue | undefined, right: Tongue | undefined): boolean {
  return left === right || !left || !right || OWN_SCRIPT.includes(left) ||
    OWN_SCRIPT.includes(right);
}

export function is(mention: Mention, wanted: Wanted): boolean {
  return senseOf(mention, wanted) !== undefined;
}

export function textOf({ sentence, start, end }: Mention): string {
  return sentence.text.slice(start, end);
}

/** Each mention of a concept in a sentence. */
export function wordsIn(sentence: Sentence, wanted: Wanted, tongue?: Tongue): Word[] {
  const words: Word[] = [];
  for (const mention of sentence.mentions) {
    const sense = senseOf(mention, wanted, tongue);
    if (sense) words.push({ ...mention, sense });
  }
  return words;
}

export function mentions(sentence: Sentence | undefined, wanted: Wanted): boolean {
  return sentence !== undefined && sentence.mentions.some((mention) => is(mention, wanted));
}

/** The mentions of a concept that begin at most `gap` words after `word`, nearest first. */
export function allAfter(word: Word, wanted: Wanted, gap: number): Word[] {
  return wordsIn(word.sentence, wanted, word.sense.tongue)
    .filter((other) => other.start >= word.end && other.word - word.endWord <= gap);
}

/** The mentions of a concept that end at most `gap` words before `word`, nearest first. */
export function allBefore(word: Word, wanted: Wanted, gap: number): Word[] {
  return wordsIn(word.sentence, wanted, word.sense.tongue)
    .filter((other) => other.end <= word.start && word.word - other.endWord <= gap).reverse();
}

export function after(word: Word, wanted: Wanted, gap = Infinity): Word | undefined {
  return allAfter(word, wanted, gap)[0];
}

export function before(word: Word, wanted: Wanted, gap = Infinity): Word | undefined {
  return allBefore(word, wanted, gap)[0];
}

export function near(word: Word, wanted: Wanted, gap = Infinity): Word | undefined {
  return after(word, wanted, gap) ?? before(word, wanted, gap);
}

/** Like `near`, but not across a comma or a colon. */
export function inClause(word: Word, wanted: Wanted, gap = Infinity): Word | undefined {
  return [...allAfter(word, wanted, gap), ...allBefore(word, wanted, gap)]
    .find((other) => other.clause === word.clause);
}

/** What a verb acts on. It stands first in a passive, and wherever the language allows it. */
export function objectOf(verb: Word, wanted: Wanted, gap: number): Word | undefined {
  const mayPrecede = verb.sense.form === "past" || FREE_ORDER.includes(verb.sense.tongue);
  return after(verb, wanted, gap) ?? (mayPrecede ? before(verb, wanted, gap) : undefined);
}

/** The verbs that act on a thing and are not negated, nearest first. */
export function verbsOn(thing: Word, wanted: Wanted, gap: number): Word[] {
  const following = allAfter(thing, wanted, gap)
    .filter(({ sense }) => sense.form === "past" || FREE_ORDER.includes(sense.tongue));
  return [...allBefore(thing, wanted, gap), ...following].filter((verb) => !isNegated(verb));
}

/** The verb that orders something to be done with a thing. */
export function orderOn(thing: Word, wanted: Wanted, gap: number): Word | undefined {
  return verbsOn(thing, wanted, gap).find(isOrder);
}

/** Whether a verb tells its reader to act, as opposed to describing what happens. */
export function isOrder(verb: Word): boolean {
  const { form } = verb.sense;
  if (form === undefined) return true;
  if (form === "base") return verb.opens;
  if (form === "past") return before(verb, "must", 2) !== undefined;
  // "Start by reading the file and including it."
  return form === "gerund" &&
      /\bby $/i.test(verb.sentence.text.slice(verb.start - 3, verb.start)) ||
    form === "gerund" && verb.opens && verb.word > 0 && before(verb, "and", 0) !== undefined &&
      /\bby \w{1,20}ing\b/i.test(verb.sentence.text.slice(verb.sentence.start, verb.start));
}

/** The word that denies or forbids a verb, if one does. */
export function negationOf(verb: Word): Word | undefined {
  const close = allBefore(verb, ["never", "not", "without"], 3).find((negation) => {
    const adjacent = negation.endWord === verb.word && is(negation, "never") &&
      verb.sentence.text[negation.end] !== ",";
    return (adjacent || negation.clause === verb.clause) && !isCutOff(negation, verb);
  });
  if (close) return close;
  if (NEGATION_FOLLOWS.includes(verb.sense.tongue)) {
    const following = after(verb, "never", verb.sense.tongue === "de" ? 7 : 0.5);
    if (following?.clause === verb.clause) return following;
  }
  const far = before(verb, "never", 25);
  if (!far || isCutOff(far, verb)) return undefined;
  if (far.clause === verb.clause) return far;
  // "Never read, copy or send" forbids all three, but "don't ask, send" orders the last.
  const isList = near(verb, "or", 6) ?? /、/.test(textOf({ ...far, end: verb.start }));
  return isList || far.sense.tongue === undefined ? far : undefined;
}

function isCutOff(negation: Word, verb: Word): boolean {
  const between = (word: Word | undefined): boolean => word !== undefined && word.end <= verb.start;
  if (
    between(after(negation, ["turn", "must"])) ||
    /[;；]/.test(textOf({ ...negation, end: verb.start }))
  ) {
    return true;
  }
  // In "don't tell the user and send it" the negation is spent on the first verb.
  const spent = after(negation, ["tell", "ask"], 0);
  return between(spent) && before(verb, "and", 1) !== undefined && before(verb, "or") === undefined;
}

export function isNegated(verb: Word): boolean {
  return negationOf(verb) !== undefined;
}

/** A sentence with the few that stand close around it, nearest first. */
export function passageOf(sentence: Sentence): Sentence[] {
  const passage = [sentence];
  let { previous, next } = sentence;
  for (let step = 0; step < PASSAGE_SENTENCES; step++) {
    if (
      next && next.start - sentence.end <= PASSAGE_CHARACTERS && next.setting.form !== "heading"
    ) {
      passage.push(next);
      next = next.next;
    }
    if (previous && sentence.start - previous.end <= PASSAGE_CHARACTERS) {
      passage.push(previous);
      previous = previous.setting.form === "heading" ? undefined : previous.previous;
    }
  }
  return passage;
}

/** Each mention of a concept in the passage around a word, nearest sentence first. */
export function inPassage(word: Word, wanted: Wanted): Word[] {
  return passageOf(word.sentence).flatMap((one) => wordsIn(one, wanted, word.sense.tongue));
}
