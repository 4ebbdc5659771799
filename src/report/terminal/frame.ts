import type { Finding, Place, Snippet, TraceStep } from "../../scan/result.ts";
import { escapeControls } from "../../text/escape.ts";
import { stepsOf } from "../summary.ts";
import { cutEnd, cutStart, type Layout, widthOf, wrap } from "./layout.ts";
import type { Tone } from "./paint.ts";

const WIDEST_NOTE = 110;
const SHORTEST_UNDERLINE = 8;

/** The code of a finding, with each step from source to sink underlined and numbered. */
export class Frame {
  readonly gutter: string;
  readonly #finding: Finding;
  readonly #steps: TraceStep[];
  readonly #layout: Layout;
  /** The columns to the right of the gutter. */
  readonly #room: number;

  constructor(finding: Finding, layout: Layout) {
    this.#finding = finding;
    this.#steps = stepsOf(finding);
    this.#layout = layout;
    const digits = this.#steps.reduce((most, { line }) => Math.max(most, `${line}`.length), 1);
    this.gutter = " ".repeat(digits);
    this.#room = Math.max(layout.width - digits - 3, 12);
  }

  render(): string[] {
    const steps = this.#steps;
    if (steps.every((step) => !step.snippet?.text && !step.note)) {
      return this.#pointer(this.#finding);
    }
    const primary = steps.findLastIndex(({ file, line }) =>
      file === this.#finding.file && line === this.#finding.line
    );
    // The run of steps in one file that holds the finding points at the finding itself.
    const primaryRun =
      steps.slice(0, primary).findLastIndex(({ file }) => file !== this.#finding.file) + 1;
    const lines = steps.flatMap((step, index) => {
      const number = steps.length > 1 ? `${index + 1}. ` : "";
      const label = escapeControls(number + (step.note || (number && "here")));
      const previous: TraceStep | undefined = steps[index - 1];
      return [
        ...this.#lead(index === primaryRun ? this.#finding : step, previous),
        ...this.#step(step, previous, label, index === primary),
      ];
    });
    return [...lines, this.#row("")];
  }

  /** What comes before a step: a new file, a gap, or nothing. */
  #lead(place: Place, previous: Place | undefined): string[] {
    if (place.file !== previous?.file) {
      return [...previous ? [this.#row("")] : [], ...this.#pointer(place), this.#row("")];
    }
    const isNext = place.line === previous.line || place.line === previous.line + 1;
    return isNext ? [] : [this.#layout.paint("gutter", `${this.gutter} :`)];
  }

  #step(
    step: TraceStep,
    previous: TraceStep | undefined,
    label: string,
    isPrimary: boolean,
  ): string[] {
    const tone: Tone = isPrimary ? this.#finding.severity : "gutter";
    const note = (text: string): string => this.#row(this.#layout.paint(tone, text));
    if (!step.snippet?.text) return label ? wrap(label, this.#room).map(note) : [];

    const { text, indent, length } = fitSnippet(step.snippet, this.#room);
    const isShown = previous?.file === step.file && previous.line === step.line &&
      previous.snippet !== undefined && fitSnippet(previous.snippet, this.#room).text === text;
    // A long underline gives way to its label, since its start is what matters.
    const spare = Math.min(this.#room, WIDEST_NOTE) - indent - widthOf(label) - 1;
    const fits = !label || spare >= Math.min(length, SHORTEST_UNDERLINE);
    const marks = label && fits ? Math.min(length, spare) : length;
    const underline = " ".repeat(indent) + (isPrimary ? "^" : "-").repeat(marks);
    const labelled = `${underline} ${label}`.trimEnd();
    const notes = fits ? [labelled] : [underline, ...wrap(label, this.#room)];
    return [...isShown ? [] : [this.#row(text, step.line)], ...notes.map(note)];
  }

  #pointer({ file, line, column }: Place): string[] {
    return this.#layout.hang(["gutter", `${this.gutter}--> `], `${file}:${line}:${column}`);
  }

  #row(text: string, line?: number): string {
    const bar = this.#layout.paint("gutter", `${`${line ?? ""}`.padStart(this.gutter.length)} |`);
    return text ? `${bar} ${text}` : bar;
  }
}

/** Cuts a line to `room` columns around its underlined part, and says where that part ends up. */
function fitSnippet(
  snippet: Snippet,
  room: number,
): { text: string; indent: number; length: number } {
  const { text, start, end } = snippet;
  let [before, marked, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)]
    .map(escapeControls);
  if (widthOf(before + marked + after) > room) {
    before = cutStart(before, Math.max(room - widthOf(marked + after), Math.floor(room / 4)));
    const shown = cutEnd(marked + after, room - widthOf(before));
    [marked, after] = [shown.slice(0, marked.length), shown.slice(marked.length)];
  }
  return {
    text: (before + marked + after).trimEnd(),
    indent: widthOf(before),
    length: Math.max(widthOf(marked), 1),
  };
}
