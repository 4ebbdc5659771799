import { createScanner, type Node, parseTree } from "jsonc-parser";
import { appendTo } from "../multimap.ts";

/** A JSON text that was written anew, with the comments of the old one. */
export interface Commented {
  text: string;
  /** The comments whose field or item is gone. */
  lost: string[];
}

/** A field, an item of a list, or the whole document. */
interface Place {
  key: string;
  start: number;
  end: number;
}

/**
 * Puts each comment of `older` above the same field or item in `newer`, which has no
 * comments. Both must be valid. `identify` tells the items of a list apart.
 */
export function carryComments(
  older: string,
  newer: string,
  identify: (item: Node) => string,
): Commented {
  const comments = commentsIn(older);
  if (comments.length === 0) return { text: newer, lost: [] };
  const oldPlaces = placesIn(older, identify);
  const starts = new Map(placesIn(newer, identify).map(({ key, start }) => [key, start]));
  const lost: string[] = [];
  const above = new Map<number, string[]>();
  for (const [offset, comment] of comments) {
    const start = starts.get(subjectOf(older, offset, oldPlaces).key);
    if (start === undefined) lost.push(comment);
    else appendTo(above, start, comment);
  }
  const lineEnd = newer.includes("\r\n") ? "\r\n" : "\n";
  let [text, done] = ["", 0];
  for (const [start, lines] of [...above].sort(([left], [right]) => left - right)) {
    const [indent] = /^[ \t]*/.exec(newer.slice(newer.lastIndexOf("\n", start) + 1, start))!;
    text += newer.slice(done, start) + lines.map((line) => line + lineEnd + indent).join("");
    done = start;
  }
  return { text: text + newer.slice(done), lost };
}

function commentsIn(text: string): [offset: number, comment: string][] {
  const comments: [number, string][] = [];
  const scanner = createScanner(text);
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const offset = scanner.getTokenOffset();
    if (text[offset] === "/") comments.push([offset, text.slice(offset, scanner.getPosition())]);
  }
  return comments;
}

/** In the order of the text, each before those that it holds. */
function placesIn(text: string, identify: (item: Node) => string): Place[] {
  const places: Place[] = [];
  const visit = (node: Node, key: string): void => {
    places.push({ key, start: node.offset, end: node.offset + node.length });
    const value = node.type === "property" ? node.children![1] : node;
    for (const child of value.children ?? []) {
      const name = child.type === "property" ? child.children![0].value : identify(child);
      visit(child, `${key}\0${name}`);
    }
  };
  visit(parseTree(text, [], { allowTrailingComma: true })!, "");
  return places;
}

/** What stands before the comment on its line, or else what follows it, or else what holds it. */
function subjectOf(text: string, offset: number, places: Place[]): Place {
  const holder = places.findLast(({ start, end }) => start < offset && offset < end) ?? places[0];
  const inside = places.filter(({ start, end }) => start > holder.start && end <= holder.end);
  const lineStart = text.lastIndexOf("\n", offset) + 1;
  const before = inside.filter(({ end }) => end > lineStart && end <= offset);
  if (before.length > 0) return before.reduce((last, place) => place.end > last.end ? place : last);
  if (holder.start >= lineStart) return holder;
  return inside.find(({ start }) => start > offset) ?? holder;
}
