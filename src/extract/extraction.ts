import type { Fact } from "../facts/fact.ts";
import type { Source, Span } from "../facts/source.ts";
import type { Plugin } from "../plugin/plugin.ts";
import type { Reach, Skipped } from "../scan/result.ts";

/** Languages with a parser, and `other` for code that gets only the text rules. */
export type Language = "javascript" | "typescript" | "python" | "shell" | "other";

/** Where extractors put what they find. */
export interface Extraction {
  readonly plugin: Plugin;
  fact(fact: Fact): void;
  /** Analyses embedded code. The traits of `source` say how it comes to run. */
  code(language: Language, source: Source): void;
  /** Analyses text that an agent reads as instructions. */
  prose(source: Source): void;
  /** Analyses the parsed frontmatter of a skill, command or agent as configuration. */
  frontmatter(data: unknown, source: Source): void;
  /** Says that the text at `span` leads to a file of the tree, which then shares its reach. */
  reference(path: string, span: Span): void;
  /**
   * Says that a file is run: by an interpreter of `language`, or else by itself. `isChoice` says
   * that a condition picks the file or the interpreter.
   */
  runs(path: string, language: Language | undefined, isChoice?: boolean): void;
  /** Lists an entry point. With `path`, that file has the given reach. */
  entry(label: string, span: Span, reach: Reach, path?: string): void;
  /** Records something that was not fully read. `partial` counts only if `span` is reached. */
  gap(span: Span, reason: string, effect: Skipped["effect"], cause?: Skipped["cause"]): void;
}

/** The part of it that needs nothing but the text at hand. */
export type TextExtraction = Pick<Extraction, "fact" | "gap" | "code" | "prose">;
