import grammar from "tree-sitter-bash/tree-sitter-bash.wasm" with { type: "bytes" };
import { Language, Parser, type TreeCursor } from "web-tree-sitter";
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "bytes" };
import type { Flaw, Range } from "../../flow/form.ts";
import { intern } from "../../remember.ts";
import { CHECKS, type Misreading, splitWord } from "./misreadings.ts";

/** A node of the syntax tree, copied out of the parser's memory. */
export interface Syntax extends Range {
  type: string;
  field: string | null;
  children: Syntax[];
  /** Its single quotes do not keep a shell from expanding what they hold. */
  isExposed?: boolean;
}

interface Parsed {
  root: Syntax;
  error?: Flaw;
  misreadings: Misreading[];
}

/** Parses a piece of a text. Offsets in the tree count from `start`, where the piece stands. */
export type Parse = (piece: string, start: number) => Parsed;

/** The lowering recurses, so the tree may not be deeper than the stack allows. */
const MAX_DEPTH = 300;
/**
 * The parser calls back for each chunk that it reads and after every hundred steps. Honest scripts
 * need far fewer calls than this allows; some broken ones make it read the same text over and over.
 */
const BYTES_PER_CALLBACK = 4;
const CHUNK_LENGTH = 1024;
const MAX_STAGES = 500;
/** How often, and how much in all, a text is parsed again with masks over what was misread. */
const MAX_ROUNDS = 32;
const MAX_REREAD = 1 << 20;
// Each question to the cursor is a call into WebAssembly, so common nodes are spared some.
const TOKENS = new Set(
  `word comment string_content raw_string variable_name test_operator " $ \${ } $( ) = | ;`
    .split(" "),
);
/** The lowering reads no field of these nodes. */
const FIELDLESS = new Set(
  `program command command_name string simple_expansion concatenation pipeline list
  command_substitution compound_statement if_statement do_group`.split(/\s+/),
);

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
  return (piece, start) => parse(parser, piece, start);
}

function parse(parser: Parser, piece: string, start: number): Parsed {
  const whole = `${piece}\n`;
  let script = breakLongPipelines(whole);
  const isBroken = script !== whole;
  let parsed = parseOnce(parser, script);
  for (let round = 1; parsed.misreadings.length > 0; round++) {
    const mended = withMasks(script, parsed.misreadings);
    const isSpent = round > MAX_ROUNDS || (round - 2) * script.length > MAX_REREAD;
    if (mended === script || isSpent) {
      const [{ start, end }] = parsed.misreadings;
      if (isSpent) noteLimit(parsed, { start, end }, "too tangled to parse");
      else parsed.error ??= { start, end, message: "a form that the parser misreads" };
      break;
    }
    const next = parseOnce(parser, script = mended);
    // Around an error, the tree is a guess, and so are its masks. They may spread the error.
    if (parsed.error && next.error && next.error.start < parsed.error.start) break;
    parsed = next;
  }
  if (isBroken) noteLimit(parsed, { start: 0, end: 0 }, "a pipeline is too long");
  if (parsed.error) move(parsed.error, start);
  if (start > 0) move(parsed.root, start);
  return parsed;
}

function move(range: Range & { children?: Syntax[] }, by: number): void {
  range.start += by;
  range.end += by;
  range.children?.forEach((child) => move(child, by));
}

/** Applies masks from the start, as far as the tree that they were found in can be trusted. */
function withMasks(script: string, misreadings: Misreading[]): string {
  let mended = "";
  for (const { start, mask, shifts } of misreadings.sort((a, b) => a.start - b.start)) {
    if (mask === undefined || start < mended.length) continue;
    mended += script.slice(mended.length, start) + mask;
    if (shifts) break;
  }
  return mended + script.slice(mended.length);
}

function parseOnce(parser: Parser, script: string): Parsed {
  let budget = 200 + script.length / BYTES_PER_CALLBACK;
  const read = (index: number): string => {
    budget--;
    return script.slice(index, index + CHUNK_LENGTH);
  };
  const tree = parser.parse(read, null, { progressCallback: () => --budget < 0 });
  if (!tree) {
    parser.reset();
    const root = { type: "ERROR", field: null, start: 0, end: script.length - 1, children: [] };
    const error = { start: 0, end: 0, message: "too tangled to parse", isLimit: true };
    return { root, error, misreadings: [] };
  }
  const cursor = tree.walk();
  try {
    return copyTree(cursor, script, tree.rootNode.hasError);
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

function copyTree(cursor: TreeCursor, script: string, hasError: boolean): Parsed {
  const length = script.length - 1;
  const root = copyNode(cursor, length, false);
  const parsed: Parsed = { root, error: undefined, misreadings: [] };
  /** Where the tree goes out of step with a shell. What follows is checked in the next round. */
  let doubt = Infinity;
  const note = (found: Misreading | undefined): void => {
    if (found) parsed.misreadings.push(found);
    if (found?.shifts) doubt = Math.min(doubt, found.start);
  };
  const check = (node: Syntax, parent: Syntax): void => {
    if (node.start > doubt) return;
    note(CHECKS.get(node.type)?.({ script, node, parent, ancestors: parents }));
  };
  const report = ({ start, end }: Range, message: string): void => {
    parsed.error ??= { start, end, message };
  };
  if (root.type === "ERROR") report(root, "unexpected text");
  if (!cursor.gotoFirstChild()) return parsed;
  const parents = [root];
  let depth = 0;
  while (true) {
    const parent = parents.at(-1)!;
    const node = copyNode(cursor, length, !FIELDLESS.has(parent.type));
    // `a && b && c` nests to the left, once for each operator.
    const isChained = node.type === "list" && parent.type === "list";
    if (hasError && cursor.nodeIsMissing) report(node, `missing ${node.type}`);
    else if (!isChained && node.type !== "comment") parent.children.push(node);
    if (node.type === "ERROR" && !isKnownOperator(script.slice(node.start, node.end), parents)) {
      report(node, "unexpected text");
    }
    if (depth >= MAX_DEPTH) {
      node.type = "ERROR";
      noteLimit(parsed, node, "nested too deeply");
    } else if (!TOKENS.has(node.type) && cursor.gotoFirstChild()) {
      parents.push(isChained ? parent : node);
      if (!isChained) depth++;
      continue;
    }
    if (script[node.end] === "\\") note(splitWord(script, node));
    check(node, parent);
    while (!cursor.gotoNextSibling()) {
      const finished = parents.pop()!;
      if (finished !== parents.at(-1)) depth--;
      if (parents.length === 0) return parsed;
      check(finished, parents.at(-1)!);
      cursor.gotoParent();
    }
  }
}

function copyNode(cursor: TreeCursor, length: number, hasField: boolean): Syntax {
  return {
    type: cursor.nodeType,
    field: hasField ? cursor.currentFieldName : null,
    start: Math.min(cursor.startIndex, length),
    end: Math.min(cursor.endIndex, length),
    children: [],
  };
}

/**
 * The grammar lacks the operator `<>`, and takes one half of it for an error. It also lacks the
 * last operator of `<<EOF >file | …`, which `chains.ts` reads.
 */
function isKnownOperator(error: string, parents: Syntax[]): boolean {
  if (parents.at(-1)!.type !== "file_redirect") return false;
  return /^[<>]$/.test(error) ||
    (/^[|;&]$/.test(error) && parents.at(-2)?.type === "heredoc_redirect");
}

export function childAt(node: Syntax, field: string): Syntax | undefined {
  return node.children.find((child) => child.field === field);
}

export function childrenAt(node: Syntax, field: string): Syntax[] {
  return node.children.filter((child) => child.field === field);
}
