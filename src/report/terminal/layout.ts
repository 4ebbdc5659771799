import { escapeControls } from "../../text/escape.ts";
import type { TerminalStyle } from "../context.ts";
import { createPaint, type Paint, type Tone } from "./paint.ts";

const PROSE_WIDTH = 100;
const NARROWEST_TEXT = 12;
const ELLIPSIS = "...";

// A table of widths costs more to load than a small scan takes, and these ranges cover the scripts
// and emoji that terminals draw two columns wide.
const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3ffff}\p{Emoji_Presentation}]/u;

/** How many terminal columns text takes. */
export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text) {
    width += /\p{M}/u.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
  }
  return width;
}

/** The longest start of `text` that fits in `width` columns. */
function head(text: string, width: number): string {
  let [used, end] = [0, 0];
  for (const character of text) {
    used += widthOf(character);
    if (used > width) break;
    end += character.length;
  }
  return text.slice(0, end);
}

/** Fits text into `width` columns by cutting its end. */
export function cutEnd(text: string, width: number): string {
  return widthOf(text) <= width ? text : head(text, width - ELLIPSIS.length) + ELLIPSIS;
}

/** Fits text into `width` columns by cutting its start. */
export function cutStart(text: string, width: number): string {
  const reverse = (forward: string): string => [...forward].reverse().join("");
  return widthOf(text) <= width ? text : reverse(cutEnd(reverse(text), width));
}

/** Breaks text at spaces, and inside a word only if it is longer than a line. */
export function wrap(text: string, width: number): string[] {
  if (widthOf(text) <= width) return [text];
  const lines: string[] = [];
  let line = "";
  for (let word of text.split(" ")) {
    if (line && widthOf(line) + 1 + widthOf(word) <= width) {
      line += ` ${word}`;
      continue;
    }
    if (line) lines.push(line);
    for (line = head(word, width); line !== word; line = head(word, width)) {
      lines.push(line);
      word = word.slice(line.length);
    }
  }
  return [...lines, line];
}

/** A piece of text with its colour. */
export type Cell = string | [tone: Tone | undefined, text: string];

function parts(cell: Cell): [Tone | undefined, string] {
  return typeof cell === "string"
    ? [undefined, escapeControls(cell)]
    : [cell[0], escapeControls(cell[1])];
}

/** Lays out lines for one terminal. All text that goes through it is escaped. */
export class Layout {
  readonly width: number;
  readonly verbose: boolean;
  readonly paint: Paint;

  constructor({ color, width, verbose }: TerminalStyle) {
    this.width = width ?? Infinity;
    this.verbose = verbose ?? false;
    this.paint = createPaint(color);
  }

  /** A label and its text. Further lines hang below the text, or below the label if room is short. */
  hang(label: Cell, body: Cell, width: number = this.width): string[] {
    const [labelTone, labelText] = parts(label);
    const [tone, text] = parts(body);
    const indent = widthOf(labelText);
    if (indent > Math.min(width / 2, width - NARROWEST_TEXT) && indent + widthOf(text) > width) {
      const below = wrap(text, Math.max(width - 4, NARROWEST_TEXT));
      return [
        ...wrap(labelText.trimEnd(), width).map((line) => this.paint(labelTone, line)),
        ...below.map((line) => `    ${this.paint(tone, line)}`),
      ];
    }
    return wrap(text, width - indent).map((line, index) =>
      (index === 0 ? this.paint(labelTone, labelText) : " ".repeat(indent)) + this.paint(tone, line)
    );
  }

  /** As `hang`, for running text, which stays readable in a wide terminal or a file. */
  prose(label: Cell, body: Cell): string[] {
    return this.hang(label, body, Math.min(this.width, PROSE_WIDTH));
  }

  /** Aligned columns. The last one is wrapped, or cut to keep each row on one line. */
  table(rows: readonly Cell[][], indent: string, overflow: "wrap" | "cut"): string[] {
    const escaped = rows.map((row) => row.map(parts));
    const widths = (escaped[0] ?? []).slice(0, -1).map((_, column) =>
      escaped.reduce((widest, row) => Math.max(widest, widthOf(row[column][1])), 0)
    );
    const used = widths.reduce((sum, width) => sum + width + 2, indent.length);
    const room = this.width - used;
    return escaped.flatMap((row) => {
      if (room < NARROWEST_TEXT) {
        return this.hang(
          `${indent}${row[0][1]}  `,
          row.slice(1).map(([, text]) => text).join("  "),
        );
      }
      const start = widths.map((width, column) =>
        this.paint(...row[column]) + " ".repeat(width - widthOf(row[column][1]) + 2)
      ).join("");
      const [tone, last] = row.at(-1)!;
      return (overflow === "cut" ? [cutEnd(last, room)] : wrap(last, room)).map((line, index) =>
        ((index === 0 ? indent + start : " ".repeat(used)) + this.paint(tone, line)).trimEnd()
      );
    });
  }

  /** The first `limit` items, or all of them with `--verbose`, and a line about the rest. */
  shorten<Item>(items: readonly Item[], limit: number): { shown: Item[]; rest: string[] } {
    if (this.verbose || items.length <= limit + 1) return { shown: [...items], rest: [] };
    const rest = `and ${items.length - limit} more (--verbose shows them)`;
    return { shown: items.slice(0, limit), rest: this.hang("  ", ["dim", rest]) };
  }
}

/** Joins blocks of lines with one empty line between them. */
export function joinBlocks(blocks: readonly string[][]): string[] {
  return blocks.filter((block) => block.length > 0)
    .flatMap((block, index) => index === 0 ? block : ["", ...block]);
}
