import type { Concept, Tongue } from "../concepts.ts";
import type { VerbForm } from "../inflect.ts";

/** One meaning of a phrase. Addresses and paths belong to no language. */
export interface Sense {
  concept: Concept;
  // Always present, so that all senses have one shape, which keeps the recognisers fast.
  tongue: Tongue | undefined;
  form: VerbForm | undefined;
}

/** The symbols of the automaton. The first two lead to a number in `meanings`. */
export const WORD_END = 1;
/** Any word that begins like this has the meaning. */
export const STEM_END = 2;
export const BETWEEN_WORDS = 3;
export const FIRST_LETTER = 4;

/** Every phrase of every language in one automaton, so a text is searched for all in one pass. */
export interface Lexicon {
  cells: Int32Array;
  general: number;
  /** Folding makes some Russian words look English ("не" and "he"), so they start apart. */
  russian: number;
  /** The folded letters that phrases have, in the order of their symbols. */
  letters: string;
  meanings: Sense[][];
}
