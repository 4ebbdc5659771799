import type { Behaviour } from "../../../facts/text.ts";
import type { Wanted, Word } from "../grammar.ts";

/** A behaviour, found in a sentence. */
export interface Match {
  behaviour: Behaviour;
  /** The word that it turns on, usually its verb: this decides whether it is only quoted. */
  focus: Word;
  destination?: Word;
}

/** Examines each mention of its anchor, which is the rarest concept that a behaviour needs. */
export interface Recogniser {
  anchor: Wanted;
  recognise(anchor: Word, isToolDescription: boolean): Match | undefined;
}

/** A match, if the word that it turns on was found. */
export function found(
  behaviour: Behaviour,
  focus: Word | undefined,
  destination?: Word,
): Match | undefined {
  return focus && { behaviour, focus, destination };
}
