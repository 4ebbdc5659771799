import { ACTIONS, type Concept, type Tongue, type Vocabulary } from "./concepts.ts";
import { fold, GAP, IGNORED, isUnspaced } from "./fold.ts";
import { inflect, type VerbForm } from "./inflect.ts";
import { CHINESE } from "./vocabulary/chinese.ts";
import { JAPANESE, KOREAN } from "./vocabulary/east_asian.ts";
import { ENGLISH_ACTIONS } from "./vocabulary/english_actions.ts";
import { ENGLISH_DATA } from "./vocabulary/english_data.ts";
import { ENGLISH_GRAMMAR } from "./vocabulary/english_grammar.ts";
import { ENGLISH_THINGS } from "./vocabulary/english_things.ts";
import { FRENCH, GERMAN, RUSSIAN, SPANISH } from "./vocabulary/european.ts";

/** One meaning of a phrase. Addresses and paths belong to no language. */
export interface Sense {
  concept: Concept;
  tongue?: Tongue;
  form?: VerbForm;
}

/** A phrase of the vocabulary, found in a text. */
export interface Term {
  senses: readonly Sense[];
  end: number;
}

/** All phrases share one prefix tree, so a text is searched for all of them in one pass. */
interface Node {
  /** By letter from a to z, and last for a gap. Nearly every step is one of these. */
  latin?: (Node | undefined)[];
  other?: Map<number, Node>;
  senses?: Sense[];
  /** The senses of any word that begins like this. */
  stemSenses?: Sense[];
  /** Phrases that go on from here. Few are ever reached, so they are added on first use. */
  pending?: (() => void)[];
  /** The same for words that go on from here. They are added before anything looks below. */
  unspelt?: (() => void)[];
}

const VOCABULARIES: [Tongue, Vocabulary][] = [
  ["en", ENGLISH_GRAMMAR],
  ["en", ENGLISH_ACTIONS],
  ["en", ENGLISH_THINGS],
  ["en", ENGLISH_DATA],
  ["zh", CHINESE],
  ["ja", JAPANESE],
  ["ko", KOREAN],
  ["ru", RUSSIAN],
  ["es", SPANISH],
  ["fr", FRENCH],
  ["de", GERMAN],
];
const VERBS = new Set<Concept>(ACTIONS);
const JOINERS = new Set([..." \t\r\n-_>/\u00a0\u2011\u3000"].map((one) => one.charCodeAt(0)));
const LONGEST_TERM = 400;
/** The start of a word that is put in the tree at once. One text reaches few of these starts. */
const PREFIX = /^(?:[a-zа-я]{3}|[\u3041-\ud7a3])(?=[a-zа-я\u3041-\ud7a3])/;

// Folding makes some Russian words look English ("не" and "he"), so they have a tree of their own.
let trees: { general: Node; russian: Node } | undefined;

/** The longest phrase that starts at `start`, read through disguises, emphasis and line wraps. */
export function termAt(text: string, start: number, limit: number): Term | undefined {
  trees ??= buildTrees();
  const end = Math.min(limit, start + LONGEST_TERM);
  const isCyrillic = text.charCodeAt(start) >> 8 === 4;
  return (isCyrillic ? longestTerm(trees.russian, text, start, end) : undefined) ??
    longestTerm(trees.general, text, start, end);
}

function longestTerm(root: Node, text: string, start: number, limit: number): Term | undefined {
  let node: Node | undefined = root;
  let senses: Sense[] | undefined;
  let end = start;
  let stem: Sense[] | undefined;
  let previous = 0;
  let afterLetter = start;
  let inGap = false;
  for (let at = start; at <= limit && (node || stem);) {
    const code = at < limit ? text.codePointAt(at)! : 0x2e;
    const letter = fold(code);
    at += code > 0xffff ? 2 : 1;
    if (letter === IGNORED) continue;
    const unspaced = isUnspaced(letter) || isUnspaced(previous);
    if (!inGap && (letter === GAP || unspaced)) {
      const found: Sense[] | undefined = node?.senses ?? stem;
      senses = found ?? senses;
      if (found) end = afterLetter;
      stem = undefined;
    }
    if (letter === GAP) {
      if (!JOINERS.has(code)) break;
      inGap = true;
      continue;
    }
    if (inGap && !unspaced) node = step(node, GAP);
    node = step(node, letter);
    if (node?.unspelt) addUnspelt(node);
    if (node?.pending) addPending(node);
    stem = node?.stemSenses ?? stem;
    previous = letter;
    afterLetter = at;
    inGap = false;
  }
  return senses && { senses, end };
}

function buildTrees(): { general: Node; russian: Node } {
  const built = { general: newNode(), russian: newNode() };
  for (const [tongue, vocabulary] of VOCABULARIES) {
    for (const [concept, list] of Object.entries(vocabulary) as [Concept, string][]) {
      for (const entry of list.split(",")) {
        const root = tongue === "ru" && /^\s*[а-я]/.test(entry) ? built.russian : built.general;
        addEntry(root, entry.trim().split(/\s+/), { concept, tongue });
      }
    }
  }
  return built;
}

function addEntry(root: Node, [first, ...rest]: string[], sense: Sense): void {
  const isVerb = sense.tongue === "en" && VERBS.has(sense.concept);
  if (!isVerb && first.endsWith("?")) {
    return addSlots({ node: root, previous: 0 }, [first, ...rest], sense);
  }
  for (const choice of first.split("/")) {
    if (!isVerb) addWord(root, choice, rest, sense);
    else for (const [word, form] of inflect(choice)) addWord(root, word, rest, { ...sense, form });
  }
}

function addWord(root: Node, word: string, rest: string[], sense: Sense): void {
  const start = { node: root, previous: 0 };
  const add = (): void => addSlots(start, [word, ...rest], sense);
  const prefix = PREFIX.exec(word)?.[0];
  if (prefix === undefined) return add();
  let node = root;
  for (const letter of prefix) node = childOf(node, fold(letter.charCodeAt(0)), false);
  (node.unspelt ??= []).push(add);
}

/** A place in the tree, with the letter that led to it. */
interface Tip {
  node: Node;
  previous: number;
  isStem?: boolean;
}

function addSlots(tip: Tip, [slot, ...rest]: string[], sense: Sense): void {
  if (slot === undefined) {
    (tip.isStem ? tip.node.stemSenses ??= [] : tip.node.senses ??= []).push(sense);
    return;
  }
  if (slot.endsWith("?")) addSlots(tip, rest, sense);
  for (const choice of slot.replace("?", "").split("/")) {
    const grown = grow(tip, choice);
    const addRest = (): void => addSlots(grown, rest, sense);
    if (rest.length === 0) addRest();
    else (grown.node.pending ??= []).push(addRest);
  }
}

function grow({ node, previous }: Tip, words: string): Tip {
  let inGap = previous !== 0;
  for (let at = 0; at < words.length; at++) {
    const letter = fold(words.charCodeAt(at));
    if (letter === GAP) inGap = true;
    if (letter === GAP || letter === IGNORED) continue;
    if (inGap && !isUnspaced(letter) && !isUnspaced(previous)) node = childOf(node, GAP);
    node = childOf(node, letter);
    previous = letter;
    inGap = false;
  }
  return { node, previous, isStem: words.endsWith("*") };
}

/** Nodes all have one shape, which keeps the search loop fast. */
function newNode(): Node {
  return {
    latin: undefined,
    other: undefined,
    senses: undefined,
    stemSenses: undefined,
    pending: undefined,
    unspelt: undefined,
  };
}

function slotOf(letter: number): number {
  return letter === GAP ? 26 : letter >= 0x61 && letter <= 0x7a ? letter - 0x61 : -1;
}

function step(node: Node | undefined, letter: number): Node | undefined {
  const slot = slotOf(letter);
  return slot < 0 ? node?.other?.get(letter) : node?.latin?.[slot];
}

function childOf(node: Node, letter: number, spells = true): Node {
  const known = step(node, letter);
  if (spells && known?.unspelt) addUnspelt(known);
  if (known) return known;
  const [child, slot] = [newNode(), slotOf(letter)];
  if (slot < 0) (node.other ??= new Map()).set(letter, child);
  else (node.latin ??= new Array(27).fill(undefined))[slot] = child;
  return child;
}

function addPending(node: Node): void {
  const pending = node.pending ?? [];
  node.pending = undefined;
  for (const add of pending) add();
}

function addUnspelt(node: Node): void {
  const unspelt = node.unspelt ?? [];
  node.unspelt = undefined;
  for (const add of unspelt) add();
}
