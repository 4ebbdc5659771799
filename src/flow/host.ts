import type { Extraction, Language } from "../extract/extraction.ts";
import type { Source } from "../facts/source.ts";
import type { Dialect } from "./dialect.ts";
import type { Import, Program } from "./form.ts";

export type ParsedLanguage = Exclude<Language, "other">;

/** Text in a language that has a parser. */
export interface Code {
  source: Source;
  language: ParsedLanguage;
}

/** What the engine needs from the scan around it. */
export interface Host {
  readonly out: Extraction;
  /** How many packages deep imports are followed. */
  readonly depth: number;
  dialect(language: ParsedLanguage): Dialect;
  lower(code: Code): Program;
  /** At least those of its imports whose specifier is fixed. */
  importsOf(code: Code): readonly Import[];
  /** The code that a runtime for `language` finds in a file. */
  codeIn(path: string, language: ParsedLanguage): Code | undefined;
  /**
   * Hears that a file is run: by an interpreter of `language`, or else by itself. `isChoice` says
   * that a condition picks the file or the interpreter.
   */
  runs(path: string, language: Language | undefined, isChoice?: boolean): void;
  /** The parsed content of a JSON file, if it is one. */
  dataIn(path: string): unknown;
  isFirstParty(path: string): boolean;
}
