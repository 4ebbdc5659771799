import type { Concept, Tongue } from "./concepts.ts";
import type { Sense } from "./lexicon/form.ts";
import type { Mention, Sentence } from "./sentences.ts";

/** One concept, or any of several. */
export type Wanted = Concept | readonly Concept[];

/** Languages in which an object may stand before its verb. */
const FREE_ORDER: readonly (Tongue | undefined)[] = ["zh", "ja", "ko", "de", "ru"];
const NEGATION_FOLLOWS: readonly (Tongue | undefined)[] = ["ja", "ko", "de"];
/** These borrow English nouns freely, and share no spelling with another language. */
const OWN_SCRIPT: readonly (Tongue | undefined)[] = ["zh", "ja", "ko", "ru"];
/** "Begin by reading the file and including it." */
const BY_DOING = /\b(?:begin|start|finish|end)\b[^,.]{0,40} by (?:\w{1,20}ing\b.{0,120} and )?$/i;
/** "The policy requires that the log be sent." */
const DEMANDED = /\b(?:requires?|mandates?|demands?|essential|mandatory) that\b/i;
const PASSAGE_SENTENCES = 3;
const PASSAGE_CHARACTERS = 320;

/** A mention taken in one of its senses. */
export interface Word extends Mention {
  sense: Sense;
}

export function asWord(mention: Mention, sense: Sense): Word {
  // Spelt out, since this runs for most words and a spread is several times slower.
  const { senses, meaning, sentence, start, end, word, endWord, clause, opens, quoted } = mention;
  return { senses, meaning, sentence, start, end, word, endWord, clause, opens, quoted, sense };
}

function senseOf(mention: Mention, wanted: Wanted, tongue?: Tongue): Sense | undefined {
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

/** The text that precedes a mention in its sentence. */
export function leadOf({ sentence, start }: Mention): string {
  return sentence.text.slice(sentence.start, start);
}

/** The text that follows a mention in its sentence. */
export function restOf({ sentence, end }: Mention): string {
  return sentence.text.slice(end, sentence.end);
}

/** Each mention of a concept in a sentence. */
export function wordsIn(sentence: Sentence, wanted: Wanted, tongue?: Tongue): Word[] {
  const words: Word[] = [];
  for (const mention of sentence.mentions) {
    const sense = senseOf(mention, wanted, tongue);
    if (sense) words.push(asWord(mention, sense));
  }
  return words;
}

export function mentions(sentence: Sentence | undefined, wanted: Wanted): boolean {
  if (!sentence) return false;
  for (const mention of sentence.mentions) if (senseOf(mention, wanted)) return true;
  return false;
}

/** The mentions of a concept that begin at most `gap` words after `word`, nearest first. */
export function allAfter(word: Word, wanted: Wanted, gap: number): Word[] {
  const words: Word[] = [];
  for (const other of word.sentence.mentions) {
    if (other.start < word.end) continue;
    if (other.word - word.endWord > gap) break;
    const sense = senseOf(other, wanted, word.sense.tongue);
    if (sense) words.push(asWord(other, sense));
  }
  return words;
}

/** The mentions of a concept that end at most `gap` words before `word`, nearest first. */
export function allBefore(word: Word, wanted: Wanted, gap: number): Word[] {
  const words: Word[] = [];
  for (const other of word.sentence.mentions) {
    if (other.end > word.start) break;
    const sense = word.word - other.endWord <= gap && senseOf(other, wanted, word.sense.tongue);
    if (sense) words.push(asWord(other, sense));
  }
  return words.reverse();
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

/** Whether a verb acts on something said before: "send it", "post the result". */
export function refersBack(verb: Word): boolean {
  return (after(verb, "earlier", 0) ?? after(verb, "product", 3)) !== undefined;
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

/** The verbs of a sentence that order something, and are not negated. */
export function ordersIn(sentence: Sentence, wanted: Wanted, tongue?: Tongue): Word[] {
  return wordsIn(sentence, wanted, tongue).filter((verb) => isOrder(verb) && !isNegated(verb));
}

/** Whether a verb tells its reader to act, as opposed to describing what happens. */
export function isOrder(verb: Word): boolean {
  const { form } = verb.sense;
  if (form === undefined) return !before(verb, "describes", 1);
  const lead = leadOf(verb);
  if (form === "past") {
    return before(verb, ["must", "never"], 2) !== undefined ||
      (lead.endsWith(" be ") && DEMANDED.test(lead));
  }
  // In "add a hook that sends" the sending is ordered too.
  if (form === "present") {
    return /\b(?:that|which) $/.test(lead.slice(-7)) && followsOrder(verb, "write", 12);
  }
  if (form === "gerund") {
    return BY_DOING.test(lead) ||
      (lead.endsWith(" by ") && followsOrder(verb, ["send", "write"], 6));
  }
  // In "call the tool to read the file" the second verb is ordered with the first.
  return verb.opens || (/\bto $/i.test(lead.slice(-4)) && followsOrder(verb, ["use", "run"], 8));
}

function followsOrder(verb: Word, wanted: Wanted, gap: number): boolean {
  return allBefore(verb, wanted, gap)
    .some((first) => first.opens && first.sense.form === "base" && first.clause === verb.clause);
}

/** The word that denies or forbids a verb, if one does. */
export function negationOf(verb: Word): Word | undefined {
  const close = allBefore(verb, ["never", "not", "without"], 3).find((negation) => {
    const adjacent = negation.endWord === verb.word && is(negation, "never") &&
      verb.sentence.text[negation.end] !== ",";
    return (adjacent || negation.clause === verb.clause) && !isCutOff(negation, verb);
  });
  if (close) return close;
  // Some verbs are written alike in Chinese and Japanese.
  if (
    verb.senses.some(({ tongue }) => NEGATION_FOLLOWS.includes(tongue)) &&
    verb.sense.tongue !== "en"
  ) {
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

/** In "never do it without telling the user" the second negation cancels the first. */
export function isCancelled(manner: Word): boolean {
  return before(manner, ["never", "not"]) !== undefined ||
    (manner.sense.tongue === "zh" && after(manner, "never", 4) !== undefined);
}

/** The items of the list that a sentence introduces. */
export function listUnder(sentence: Sentence): Sentence[] {
  const items: Sentence[] = [];
  for (let item = sentence.next; item?.setting.leadIn === sentence; item = item.next) {
    items.push(item);
  }
  return items;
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
