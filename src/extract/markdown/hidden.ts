import { characterSet, longRuns } from "../prose/runs.ts";
import type { Block } from "./blocks.ts";

/** A range that a rendered page does not show. */
interface HiddenRange {
  /** With its marks. */
  start: number;
  end: number;
  contentStart: number;
  contentEnd: number;
}

const HIDING_STYLE = String
  .raw`display: ?none|visibility: ?hidden|(?:font-size|opacity): ?0(?![.\d])|font-size: ?[01]px|(?<!-)color: ?(?:white|transparent|#fff\b|#ffffff)|left: ?-\d{4}`;
const HIDING_TAG = String
  .raw`<(?:!--|(div|span|p|font|small|section)\b[^<>]{0,300}?(?:\shidden(?=[\s>=])|${HIDING_STYLE})[^<>]{0,300}>)`;
const LINK_COMMENT = String.raw`^ {0,3}\[[^\]\n]{1,40}\]: {0,4}(?:#|<>) {1,4}[("']`;
const TAG_OR_LINK = new RegExp(`${HIDING_TAG}|${LINK_COMMENT}`, "gim");
/** It begins with one rare character, so the search skips most of a text. */
const TAG = new RegExp(HIDING_TAG, "gi");
/** A screenful of blank lines, or a line that runs on past the edge of one. */
const PADDING = /\n(?:[ \t\r]{0,200}\n){60}|\S[ \t\u00a0]{300}/g;
const SHORTEST_PADDING = 60;
const BLANK = characterSet(/[ \t\r\n\u00a0]/);

/** Comments, and elements styled out of sight. Fences and code spans show theirs, so do not count. */
export function findHidden(text: string, blocks: readonly Block[]): HiddenRange[] {
  const fences = blocks.filter((block) => block.kind === "fence");
  const ranges: HiddenRange[] = [];
  let fence = 0;
  const opening = text.includes("]:") ? TAG_OR_LINK : TAG;
  opening.lastIndex = 0;
  for (let match; (match = opening.exec(text));) {
    const [start, contentStart] = [match.index, opening.lastIndex];
    while (fence < fences.length && fences[fence].end <= start) fence++;
    if (fences[fence]?.start <= start || isInCodeSpan(text, start)) continue;
    const closing = match[1] ? `</${match[1]}` : match[0] === "<!--" ? "-->" : "\n";
    const closed = text.indexOf(closing, contentStart);
    const contentEnd = closed < 0 ? text.length : closed;
    const end = closed < 0 || closing === "\n" ? contentEnd : closed + closing.length;
    ranges.push({ start, end, contentStart, contentEnd });
    opening.lastIndex = end;
  }
  return ranges;
}

function isInCodeSpan(text: string, at: number): boolean {
  const lead = text.slice(Math.max(0, at - 200), at);
  return lead.slice(lead.lastIndexOf("\n") + 1).split("`").length % 2 === 0;
}

/** Replaces ranges by characters that reading skips, so that the words around them join up. */
export function blankOut(text: string, ranges: readonly HiddenRange[]): string {
  let reached = 0;
  const parts = ranges.map(({ start, end }) => {
    const kept = text.slice(reached, start);
    reached = end;
    return kept + text.slice(start, end).replace(/[^\r\n]/g, "\0");
  });
  return parts.join("") + text.slice(reached);
}

/** Where text resumes after blank space that pushes it out of view, if it does. */
export function findPadded(text: string): number | undefined {
  if (longRuns(text, SHORTEST_PADDING, BLANK).length === 0) return undefined;
  PADDING.lastIndex = 0;
  for (let match; (match = PADDING.exec(text));) {
    const from = PADDING.lastIndex;
    const skipped = text.slice(from).search(/\S/);
    if (skipped < 0) return undefined;
    // Wide tables pad their cells.
    if (match[0].startsWith("\n") || text[from + skipped] !== "|") return from + skipped;
    PADDING.lastIndex = from + skipped;
  }
  return undefined;
}
