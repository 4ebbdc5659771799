import type { SyntaxNode, Tree, TreeCursor } from "@lezer/common";
import { parser } from "@lezer/python";
import type { Program, Range } from "../../flow/form.ts";
import { intern } from "../../remember.ts";
import { findWithBrackets, repair } from "./repair.ts";

/** A node of the parse tree, without comments. Keywords and punctuation are their own type. */
export interface Syntax extends Range {
  type: string;
  children: readonly Syntax[];
}

interface Parsed {
  root: Syntax;
  error: Program["error"];
}

const TYPES = parser.nodeSet.types.map(({ name }) => intern(name));
const NO_CHILDREN: readonly Syntax[] = [];
const MAX_DEPTH = 300;
const MAX_ATTEMPTS = 2;
const PUNCTUATION = new Set(["(", ")", "[", "]", "{", "}", ",", ";", ":", "."]);

/** The parser misses valid forms inside these, and none of them runs any code. */
const FORGIVEN = /Pattern|TypeParam/;

/** Repairing a `with` that is really in a string could hide code, so each is checked. */
function parseRepaired(text: string): Tree {
  let brackets = findWithBrackets(text);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const tree = parser.parse(repair(text, brackets));
    const real = brackets.filter((at) => tree.resolveInner(at - 2, 1).name === "with");
    if (real.length === brackets.length) return tree;
    brackets = real;
  }
  return parser.parse(repair(text, []));
}

/** The terms of `a + b + c`. Obfuscated code has more of them than could be nested. */
function termsOf(sum: SyntaxNode, text: string): SyntaxNode[] {
  const terms: SyntaxNode[] = [];
  let left = sum;
  while (left.name === "BinaryExpression") {
    const operator = left.firstChild?.nextSibling;
    const right = operator?.nextSibling;
    if (!right || right.type.isError || right.nextSibling || text[operator.from] !== "+") break;
    terms.push(right);
    left = left.firstChild!;
  }
  return [left, ...terms.reverse()];
}

/** Parses as much as it can, and notes the first place where it could not. */
export function parse(text: string): Parsed {
  let error: Program["error"];

  function read(cursor: TreeCursor, depth: number): Syntax {
    const node: Syntax = {
      type: TYPES[cursor.type.id],
      start: cursor.from,
      end: cursor.to,
      children: NO_CHILDREN,
    };
    const terms = node.type === "BinaryExpression" ? termsOf(cursor.node, text) : undefined;
    if (terms && terms.length > 2 && depth <= MAX_DEPTH) {
      node.type = "Sum";
      node.children = terms.map((term) => read(term.cursor(), depth + 1));
    } else if (cursor.firstChild()) {
      if (depth <= MAX_DEPTH) node.children = readChildren(cursor, node, depth + 1);
      else error ??= { ...rangeOf(node), message: "the code is nested too deeply" };
      cursor.parent();
    }
    return node;
  }

  function readChildren(cursor: TreeCursor, parent: Syntax, depth: number): Syntax[] {
    const children: Syntax[] = [];
    do {
      if (cursor.type.isError && !FORGIVEN.test(parent.type)) {
        error ??= { start: cursor.from, end: cursor.to, message: "invalid Python syntax" };
      }
      if (TYPES[cursor.type.id] !== "Comment") children.push(read(cursor, depth));
    } while (cursor.nextSibling());
    return children;
  }

  const root = read(parseRepaired(text).cursor(), 0);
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
  const last = node.children.at(-1)?.type;
  const isClosed = last === ")" || last === "]" || last === "}";
  return node.children.slice(1, isClosed ? -1 : undefined);
}
