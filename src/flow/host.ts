import type { Extraction, Language } from "../extract/extraction.ts";
import type { Source, Span } from "../facts/source.ts";
import type { Dialect } from "./dialect.ts";
import type { Import, Program } from "./form.ts";
import type { PackageWalk } from "./packages.ts";

export type ParsedLanguage = Exclude<Language, "other">;

/** Text in a language that has a parser. */
export interface Code {
  source: Source;
  language: ParsedLanguage;
}

/** A name that a command may find in a Python environment: after `python -m`, or as its program. */
export interface Installed {
  kind: "module" | "program";
  name: string;
}

/** What the engine needs from the scan around it. */
export interface Host {
  readonly out: Extraction;
  readonly packages: PackageWalk;
  /** How many packages deep imports are followed. */
  readonly depth: number;
  dialect(language: ParsedLanguage): Dialect;
  lower(code: Code): Program;
  /** At least those of its imports whose specifier is fixed. */
  importsOf(code: Code): readonly Import[];
  /** The code that a runtime for `language` finds in a file. */
  codeIn(path: string, language: ParsedLanguage): Code | undefined;
  /** As `out.runs`, for each of the plugin's files that a wildcard matches. False if none does. */
  runsMatches(glob: string, language: Language | undefined, span: Span): boolean;
  mayRunInstalled(installed: Installed, span: Span): void;
  /** Hears that an import loads a file of compiled code. */
  loadsCompiled(path: string, span: Span): void;
  /** The parsed content of a JSON file, if it is one. */
  dataIn(path: string): unknown;
  isFirstParty(path: string): boolean;
  /** False for a subcommand that the plugin asks for itself. */
  waitsToBeTyped(subcommand: string): boolean;
}
