import type { TreeCursor } from "@lezer/common";
import { parser } from "@lezer/python";
import type { Program, Range } from "../../flow/form.ts";
import { repair } from "./repair.ts";

/** A node of the parse tree, without comments. Keywords and punctuation are their own type. */
export interface Syntax extends Range {
  type: string;
  children: Syntax[];
}

export interface Parsed {
  root: Syntax;
  error: Program["error"];
}

const MAX_DEPTH = 300;
const PUNCTUATION = new Set(["(", ")", "[", "]", "{", "}", ",", ";", ":", "."]);

/** The parser misses valid forms inside these, and none of them runs any code. */
const FORGIVEN = /Pattern|TypeParam/;

/** Parses as much as it can, and notes the first place where it could not. */
export function parse(text: string): Parsed {
  let error: Program["error"];

  function read(cursor: TreeCursor, depth: number): Syntax {
    const node: Syntax = { type: cursor.name, start: cursor.from, end: cursor.to, children: [] };
    if (!cursor.firstChild()) return node;
    if (depth > MAX_DEPTH) {
      error ??= { ...rangeOf(node), message: "the code is nested too deeply" };
    } else {
      do {
        if (cursor.type.isError && !FORGIVEN.test(node.type)) {
          error ??= { start: cursor.from, end: cursor.to, message: "invalid Python syntax" };
        }
        if (cursor.name !== "Comment") node.children.push(read(cursor, depth + 1));
      } while (cursor.nextSibling());
    }
    cursor.parent();
    return node;
  }

  const root = read(parser.parse(repair(text)).cursor(), 0);
  return { root, error };
}

export function rangeOf({ start, end }: Range): Range {
  return { start, end };
}

export function childOf(node: Syntax | undefined, type: string): Syntax | undefined {
  return node?.children.find((child) => child.type === type);
}

export function withoutPunctuation(nodes: readonly Syntax[]): Syntax[] {
  return nodes.filter((node) => !PUNCTUATION.has(node.type));
}

/** Cuts a run of nodes at each separator, and drops the empty runs. */
export function splitAt(nodes: readonly Syntax[], separator: string): Syntax[][] {
  const runs: Syntax[][] = [[]];
  for (const node of nodes) {
    if (node.type === separator) runs.push([]);
    else runs[runs.length - 1].push(node);
  }
  return runs.filter((run) => run.length > 0);
}

/** What lies between a node's brackets. */
export function inside(node: Syntax): Syntax[] {
  const isClosed = /^[)\]}]$/.test(node.children.at(-1)?.type ?? "");
  return node.children.slice(1, isClosed ? -1 : undefined);
}
