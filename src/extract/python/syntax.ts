import type { Program, Range } from "../../flow/form.ts";
import { pushTo } from "../../lists.ts";
import { Records } from "./records.ts";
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

const ERROR = "⚠";
const NO_CHILDREN: readonly Syntax[] = [];
const MAX_DEPTH = 300;
const MAX_ATTEMPTS = 2;
const PUNCTUATION = new Set(["(", ")", "[", "]", "{", "}", ",", ";", ":", "."]);

/** The parser misses valid forms inside these, and none of them runs any code. */
const FORGIVEN = /Pattern|TypeParam/;

/** Repairing a `with` that is really in a string could hide code, so each is checked. */
function parseRepaired(text: string): Records {
  let brackets = findWithBrackets(text);
  for (let attempt = 0; attempt < MAX_ATTEMPTS && brackets.length > 0; attempt++) {
    const records = new Records(repair(text, brackets));
    const ends = endsOfWith(records);
    const real = brackets.filter((at) => ends.has(at) || ends.has(at - 1));
    if (real.length === brackets.length) return records;
    brackets = real;
  }
  return new Records(repair(text, []));
}

function endsOfWith(records: Records): Set<number> {
  const ends = new Set<number>();
  for (let node = records.before(records.limit); node >= 0; node = records.before(node)) {
    if (records.typeOf(node) === "with") ends.add(records.endOf(node));
  }
  return ends;
}

/** Parses as much as it can, and notes the first place where it could not. */
export function parse(text: string): Parsed {
  const reader = new Reader(text);
  return { root: reader.root(), error: reader.error };
}

/** Builds the tree from its end to its start, so the error that it notes last is the first. */
class Reader {
  error: Program["error"];
  readonly #text: string;
  readonly #records: Records;

  constructor(text: string) {
    this.#text = text;
    this.#records = parseRepaired(text);
  }

  root(): Syntax {
    const children = this.#children(0, this.#records.limit, "Script", 1);
    return { type: "Script", start: 0, end: this.#text.length, children };
  }

  #read(node: number, depth: number): Syntax {
    const records = this.#records;
    let type = records.typeOf(node);
    let children = NO_CHILDREN;
    const first = records.firstOf(node);
    if (first < node && records.before(node) >= first) {
      if (depth > MAX_DEPTH) this.#fail(node, "the code is nested too deeply", true);
      else if (this.#isAddition(node) && this.#isAddition(this.#leftOf(node))) {
        type = "Sum";
        children = this.#terms(node, depth + 1);
      } else children = this.#children(first, node, type, depth + 1);
    }
    return { type, start: records.startOf(node), end: records.endOf(node), children };
  }

  #children(first: number, limit: number, parentType: string, depth: number): Syntax[] {
    const records = this.#records;
    const last = records.before(limit);
    let count = 0;
    for (let node = last; node >= first; node = records.previous(node)) {
      if (records.typeOf(node) !== "Comment") count++;
    }
    const children = new Array<Syntax>(count);
    for (let node = last; node >= first; node = records.previous(node)) {
      const type = records.typeOf(node);
      if (type !== "Comment") children[--count] = this.#read(node, depth);
      if (type === ERROR && !FORGIVEN.test(parentType)) this.#fail(node, "invalid Python syntax");
    }
    return children;
  }

  /** The terms of `a + b + c`. Obfuscated code has more of them than could be nested. */
  #terms(sum: number, depth: number): Syntax[] {
    const terms: Syntax[] = [];
    let left = sum;
    for (; this.#isAddition(left); left = this.#leftOf(left)) {
      terms.push(this.#read(this.#records.before(left), depth));
    }
    terms.push(this.#read(left, depth));
    return terms.reverse();
  }

  /** Whether a node is two operands with a plus between them, and nothing else. */
  #isAddition(node: number): boolean {
    const records = this.#records;
    if (records.typeOf(node) !== "BinaryExpression") return false;
    const [first, right] = [records.firstOf(node), records.before(node)];
    const operator = right < first ? -1 : records.previous(right);
    const left = operator < first ? -1 : records.previous(operator);
    return left >= first && records.previous(left) < first && records.typeOf(right) !== ERROR &&
      this.#text[records.startOf(operator)] === "+";
  }

  #leftOf(addition: number): number {
    const records = this.#records;
    return records.previous(records.previous(records.before(addition)));
  }

  #fail(node: number, message: string, isLimit = false): void {
    if (this.error?.isLimit && !isLimit) return;
    const records = this.#records;
    this.error = { start: records.startOf(node), end: records.endOf(node), message, isLimit };
  }
}

export function childOf(node: Syntax | undefined, type: string): Syntax | undefined {
  for (const child of node?.children ?? NO_CHILDREN) if (child.type === type) return child;
  return undefined;
}

export function withoutPunctuation(nodes: readonly Syntax[]): Syntax[] {
  return nodes.filter((node) => !PUNCTUATION.has(node.type));
}

/** Cuts a run of nodes at each separator, and drops the empty runs. */
export function splitAt(nodes: readonly Syntax[], separator: string): Syntax[][] {
  let runs: Syntax[][] | undefined;
  for (let start = 0, end = 0; end <= nodes.length; end++) {
    if (end < nodes.length && nodes[end].type !== separator) continue;
    if (end > start) {
      runs = pushTo(runs, end === start + 1 ? [nodes[start]] : nodes.slice(start, end));
    }
    start = end + 1;
  }
  return runs ?? [];
}

/** What lies between a node's brackets. */
export function inside(node: Syntax): Syntax[] {
  const last = node.children.at(-1)?.type;
  const isClosed = last === ")" || last === "]" || last === "}";
  return node.children.slice(1, isClosed ? -1 : undefined);
}
