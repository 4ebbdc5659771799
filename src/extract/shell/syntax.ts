import grammar from "tree-sitter-bash/tree-sitter-bash.wasm" with { type: "bytes" };
import { Language, Parser, type TreeCursor } from "web-tree-sitter";
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "bytes" };
import type { Flaw, Range } from "../../flow/form.ts";
import { intern } from "../../remember.ts";

/** A node of the syntax tree, copied out of the parser's memory. */
export interface Syntax extends Range {
  type: string;
  field: string | null;
  children: Syntax[];
}

interface Parsed {
  root: Syntax;
  error?: Flaw;
}

/** Parses a range of a text. Offsets in the tree count from the start of the whole text. */
export type Parse = (text: string, range: Range) => Parsed;

/** The lowering recurses, so the tree may not be deeper than the stack allows. */
const MAX_DEPTH = 300;
/**
 * The parser calls back for each chunk that it reads and after every hundred steps. Honest scripts
 * need far fewer calls than this allows; some broken ones make it read the same text over and over.
 */
const BYTES_PER_CALLBACK = 4;
const CHUNK_LENGTH = 1024;
const MAX_STAGES = 500;

/** Notes that code was left unread at a limit, which counts for more than any syntax error. */
export function noteLimit(holder: { error?: Flaw }, { start, end }: Range, message: string): void {
  if (!holder.error?.isLimit) holder.error = { start, end, message, isLimit: true };
}

export async function loadParser(): Promise<Parse> {
  await Parser.init({ wasmBinary: runtime });
  const parser = new Parser();
  const language = await Language.load(grammar);
  parser.setLanguage(language);
  // Nodes are told apart by comparing these, which is fastest for interned texts.
  language.types = language.types.map(intern);
  language.fields = language.fields.map((name) => name && intern(name));
  return (text, range) => parse(parser, text, range);
}

function parse(parser: Parser, text: string, { start, end }: Range): Parsed {
  const whole = `${text.slice(start, end)}\n`;
  const script = breakLongPipelines(whole);
  let budget = 200 + script.length / BYTES_PER_CALLBACK;
  const read = (index: number): string => {
    budget--;
    return script.slice(index, index + CHUNK_LENGTH);
  };
  const tree = parser.parse(read, null, { progressCallback: () => --budget < 0 });
  if (!tree) {
    parser.reset();
    const root = { type: "ERROR", field: null, start, end, children: [] };
    return { root, error: { start, end: start, message: "too tangled to parse", isLimit: true } };
  }
  const cursor = tree.walk();
  try {
    const parsed = copyTree(cursor, { start, end }, tree.rootNode.hasError);
    if (script !== whole) noteLimit(parsed, { start, end: start }, "a pipeline is too long");
    return parsed;
  } finally {
    cursor.delete();
    tree.delete();
  }
}

/** An error after a long pipeline costs the parser the square of its length, in a single step. */
function breakLongPipelines(script: string): string {
  if (script.length < MAX_STAGES) return script;
  let stages = 0;
  return script.replace(/\|\s{0,80}|\\\n|\n/g, (mark) => {
    if (mark === "\n") stages = 0;
    const isBreak = mark[0] === "|" && ++stages % MAX_STAGES === 0;
    return isBreak ? `;${mark.slice(1)}` : mark;
  });
}

function copyTree(cursor: TreeCursor, range: Range, hasError: boolean): Parsed {
  const root = copyNode(cursor, range);
  const parsed: Parsed = { root };
  const report = ({ start, end }: Range, message: string): void => {
    parsed.error ??= { start, end, message };
  };
  if (root.type === "ERROR") report(root, "unexpected text");
  if (!cursor.gotoFirstChild()) return parsed;
  const parents = [root];
  let depth = 0;
  while (true) {
    const parent = parents.at(-1)!;
    const node = copyNode(cursor, range);
    // `a && b && c` nests to the left, once for each operator.
    const isChained = node.type === "list" && parent.type === "list";
    if (hasError && cursor.nodeIsMissing) report(node, `missing ${node.type}`);
    else if (!isChained && node.type !== "comment") parent.children.push(node);
    if (node.type === "ERROR" && !isReadWriteRedirection(node, parent)) {
      report(node, "unexpected text");
    }
    if (depth >= MAX_DEPTH) {
      node.type = "ERROR";
      noteLimit(parsed, node, "nested too deeply");
    } else if (cursor.gotoFirstChild()) {
      parents.push(isChained ? parent : node);
      if (!isChained) depth++;
      continue;
    }
    while (!cursor.gotoNextSibling()) {
      if (parents.pop() !== parents.at(-1)) depth--;
      if (parents.length === 0) return parsed;
      cursor.gotoParent();
    }
  }
}

function copyNode(cursor: TreeCursor, range: Range): Syntax {
  return {
    type: cursor.nodeType,
    field: cursor.currentFieldName,
    start: Math.min(range.start + cursor.startIndex, range.end),
    end: Math.min(range.start + cursor.endIndex, range.end),
    children: [],
  };
}

/** The grammar lacks the operator `<>`, and takes one half of it for an error. */
function isReadWriteRedirection(error: Syntax, parent: Syntax): boolean {
  return parent.type === "file_redirect" && error.end - error.start === 1;
}

export function childAt(node: Syntax, field: string): Syntax | undefined {
  return node.children.find((child) => child.field === field);
}

export function childrenAt(node: Syntax, field: string): Syntax[] {
  return node.children.filter((child) => child.field === field);
}
