import { ACTIONS, type Concept, type Tongue, type Vocabulary } from "../concepts.ts";
import { fold, GAP, IGNORED, isUnspaced } from "../fold.ts";
import { inflect } from "../inflect.ts";
import { type Branch, pack } from "./automaton.ts";
import {
  BETWEEN_WORDS,
  FIRST_LETTER,
  type Lexicon,
  type Sense,
  STEM_END,
  WORD_END,
} from "./form.ts";

const VERBS = new Set<Concept>(ACTIONS);

/** A node of the prefix tree that all phrases share. */
interface Node {
  /** By folded letter, or `GAP`. */
  children: Map<number, Node>;
  senses?: Sense[];
  /** The senses of any word that begins like this. */
  stemSenses?: Sense[];
}

/** A place in the tree, with the letter that led to it. */
interface Tip {
  node: Node;
  previous: number;
  isStem?: boolean;
}

/** Spells out every phrase of some vocabularies, and packs them for `termAt`. */
export function compileLexicon(vocabularies: readonly [Tongue, Vocabulary][]): Lexicon {
  const [general, russian]: Node[] = [{ children: new Map() }, { children: new Map() }];
  for (const [tongue, vocabulary] of vocabularies) {
    for (const [concept, list] of Object.entries(vocabulary) as [Concept, string][]) {
      for (const entry of list.split(",")) {
        const root = tongue === "ru" && /^\s*[а-я]/.test(entry) ? russian : general;
        addEntry(root, entry.trim().split(/\s+/), { concept, tongue, form: undefined });
      }
    }
  }
  return packTrees([general, russian]);
}

function addEntry(root: Node, [first, ...rest]: string[], sense: Sense): void {
  const start = { node: root, previous: 0 };
  if (sense.tongue !== "en" || !VERBS.has(sense.concept)) {
    return addSlots(start, [first, ...rest], sense);
  }
  for (const [word, form] of first.split("/").flatMap(inflect)) {
    addSlots(start, [word, ...rest], { ...sense, form });
  }
}

function addSlots(tip: Tip, [slot, ...rest]: string[], sense: Sense): void {
  if (slot === undefined) {
    (tip.isStem ? tip.node.stemSenses ??= [] : tip.node.senses ??= []).push(sense);
    return;
  }
  if (slot.endsWith("?")) addSlots(tip, rest, sense);
  for (const choice of slot.replace("?", "").split("/")) addSlots(grow(tip, choice), rest, sense);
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

function childOf({ children }: Node, letter: number): Node {
  let child = children.get(letter);
  if (!child) children.set(letter, child = { children: new Map() });
  return child;
}

function packTrees(roots: Node[]): Lexicon {
  const symbols = new Map<number, number>();
  const meanings: Sense[][] = [[]];
  const numbers = new Map<string, number>();

  function symbolOf(letter: number): number {
    if (letter === GAP) return BETWEEN_WORDS;
    if (!symbols.has(letter)) symbols.set(letter, FIRST_LETTER + symbols.size);
    return symbols.get(letter)!;
  }

  function numberOf(senses: Sense[]): number {
    const key = senses.map(({ concept, tongue, form }) => `${concept} ${tongue} ${form}`).join();
    if (!numbers.has(key)) numbers.set(key, meanings.push(senses) - 1);
    return numbers.get(key)!;
  }

  function toBranch({ children, senses, stemSenses }: Node): Branch {
    const branch: Branch = new Map();
    if (senses) branch.set(WORD_END, numberOf(senses));
    if (stemSenses) branch.set(STEM_END, numberOf(stemSenses));
    for (const [letter, child] of children) branch.set(symbolOf(letter), toBranch(child));
    return branch;
  }

  const trees = roots.map(toBranch);
  const { cells, roots: [general, russian] } = pack(trees, FIRST_LETTER + symbols.size);
  return { cells, general, russian, letters: String.fromCharCode(...symbols.keys()), meanings };
}
