import type { Place, Reach } from "../scan/result.ts";

/** How text is kept from a person who reads the file. */
export type Concealment = "comment" | "encoded" | "invisible" | "padded";

/** How a piece of text comes to run. Text that is embedded in it inherits these. */
export interface Traits {
  /** Overrides the reach of the file, as for a command that runs when a skill loads. */
  reach?: Reach;
  /** A command or example in prose: it answers to the threat rules, but not to the manifest. */
  inProse?: boolean;
  /** Code whose language only the label of a fence gives. */
  inFence?: boolean;
  /** A step of a container's recipe, which changes the image and not the user's machine. */
  inImage?: boolean;
  /** The command of a hook in an example of settings: once copied, it runs by itself. */
  inHook?: boolean;
  /** The command by which the system starts a script, or code that this command holds. */
  inShebang?: boolean;
  concealed?: Concealment;
  /** A subcommand, or a library function that nothing calls: it never runs by itself. */
  onRequest?: boolean;
  /** Prose that is not a document: a tool's description, or a data file. */
  role?: "tool-description" | "data";
}

/** How deeply text that is embedded in other text is followed. */
export const MAX_EMBEDDING = 8;

/** A range of a source, as offsets into its text. */
export interface Span {
  source: Source;
  start: number;
  end: number;
}

/** The text of a file, or text embedded in one: a fence, a JSON string, a decoded blob. */
export class Source {
  readonly file: string;
  readonly text: string;
  readonly traits: Traits;
  /** Where embedded text sits in the source that holds it. */
  readonly host: Span | undefined;
  /** How many times this text is embedded. */
  readonly depth: number;
  #lineStarts: number[] | undefined;
  #verbatimAt: number | undefined;

  constructor(file: string, text: string, traits: Traits = {}, host?: Span) {
    this.file = file;
    this.text = text;
    this.traits = traits;
    this.host = host;
    this.depth = host ? host.source.depth + 1 : 0;
  }

  span(start = 0, end: number = this.text.length): Span {
    return { source: this, start, end };
  }

  /** A part of this text as a source of its own. */
  slice(start: number, end: number, traits: Traits = {}): Source {
    return this.embed(this.text.slice(start, end), start, end, traits);
  }

  /** Text that a range stands for once it is unquoted, unindented or decoded. */
  embed(text: string, start: number, end: number, traits: Traits = {}): Source {
    return new Source(this.file, text, { ...this.traits, ...traits }, this.span(start, end));
  }

  /** The range of the whole file that a range of this text stands for. */
  inFile(start: number, end: number): Span {
    if (!this.host) return this.span(start, end);
    const { source, start: base, end: limit } = this.host;
    const hostText = source.text.slice(base, limit);
    this.#verbatimAt ??= hostText.indexOf(this.text);
    if (this.#verbatimAt >= 0) {
      return source.inFile(base + this.#verbatimAt + start, base + this.#verbatimAt + end);
    }
    // The text was rewritten, but its first line often survives and marks the place.
    const [firstLine] = this.text.slice(start, end).split("\n", 1);
    const found = firstLine.length > 3 ? hostText.indexOf(firstLine) : -1;
    return found < 0
      ? source.inFile(base, limit)
      : source.inFile(base + found, base + found + firstLine.length);
  }

  /** The line and column, from 1, of an offset into this text. */
  position(offset: number): { line: number; column: number } {
    const starts = this.#lineStarts ??= findLineStarts(this.text);
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - starts[low] + 1 };
  }
}

/** A span for a fact about a whole file that has no text to show. */
export function wholeFile(file: string): Span {
  return new Source(file, "").span();
}

export function placeOf(span: Span): Place {
  const { source, start, end } = span.source.inFile(span.start, span.end);
  const { line: endLine, column: endColumn } = source.position(Math.max(start, end));
  return { file: source.file, ...source.position(start), endLine, endColumn };
}

function findLineStarts(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}
