// A build runs this module and keeps only its exports: see tools/build/precomputed.ts.
import { CHINESE } from "../vocabulary/chinese.ts";
import { JAPANESE, KOREAN } from "../vocabulary/east_asian.ts";
import { ENGLISH_ACTIONS } from "../vocabulary/english_actions.ts";
import { ENGLISH_DATA } from "../vocabulary/english_data.ts";
import { ENGLISH_GRAMMAR } from "../vocabulary/english_grammar.ts";
import { ENGLISH_THINGS } from "../vocabulary/english_things.ts";
import { FRENCH, GERMAN, RUSSIAN, SPANISH } from "../vocabulary/european.ts";
import { compileLexicon } from "./compile.ts";
import type { Lexicon } from "./form.ts";

export const LEXICON: Lexicon = compileLexicon([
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
]);
