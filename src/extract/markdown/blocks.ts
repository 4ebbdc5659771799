import MarkdownIt, { type Token } from "markdown-it";

/** A run of lines that belong together. */
export interface Block {
  /** `settings` is structured data: frontmatter, or a data file. */
  kind: "heading" | "paragraph" | "item" | "fence" | "settings";
  /** For a fence, the range of its content. */
  start: number;
  end: number;
  /** What follows a fence's opening marks, or a heading's level. */
  info: string;
  /** It holds a fence that is not read as one piece of code. */
  isCut?: boolean;
}

// An agent reads the source and not its rendering, so the rules that would swallow text (HTML
// blocks, link definitions, indented code) stay off and that text comes out as paragraphs.
const PARSER = new MarkdownIt("zero", { maxNesting: 20 })
  .enable(["fence", "list", "blockquote", "heading", "hr"]);
PARSER.core.ruler.enableOnly(["normalize", "block"]);

/** The parser's own tokens are slow to make, and carry much that only rendering needs. */
PARSER.block.State = class extends PARSER.block.State {
  override push(type: string, _tag: string, nesting: Token["nesting"]): Token {
    if (nesting < 0) this.level--;
    const { level } = this;
    const token = { type, nesting, level, map: null, markup: "", info: "", content: "" };
    if (nesting > 0) this.level++;
    this.tokens.push(token as Token);
    return token as Token;
  }
};

const FENCE_MARK = /```|~~~/;
const LINE_BREAK = /\r\n?|\n/g;
/** The parser keeps several numbers for each line, so a huge document is read in parts. */
const LINES_AT_ONCE = 50_000;

/** Splits `text`, from `start` on, into blocks that cover every line with something on it. */
export function findBlocks(text: string, start: number): Block[] {
  const blocks: Block[] = [];
  for (let from = start; from < text.length;) {
    const lines = lineStarts(text, from);
    addBlocks(text, lines, blocks);
    from = lines[lines.length - 1];
    const last = blocks.at(-1);
    if (from < text.length && last?.kind === "fence" && last.end >= from) last.isCut = true;
  }
  return blocks;
}

/** Where the next lines start, and last where they end. */
function lineStarts(text: string, from: number): number[] {
  const starts = [from];
  LINE_BREAK.lastIndex = from;
  while (starts.length <= LINES_AT_ONCE) {
    if (!LINE_BREAK.test(text)) return [...starts, text.length];
    starts.push(LINE_BREAK.lastIndex);
  }
  return starts;
}

function addBlocks(text: string, lines: number[], blocks: Block[]): void {
  const limit = lines[lines.length - 1];
  let covered = lines[0];
  // Text that is nested too deeply for the parser is still read by the agent.
  const coverUpTo = (end: number): void => {
    if (end <= covered) return;
    const skipped = text.slice(covered, end);
    if (!/[^\s>*_+-]/.test(skipped)) return;
    const isCut = FENCE_MARK.test(skipped);
    blocks.push({ kind: "paragraph", start: covered, end, info: "", ...isCut && { isCut } });
  };
  let listDepth = 0;
  for (const token of PARSER.parse(text.slice(lines[0], limit), {})) {
    if (token.type.startsWith("list_item_")) listDepth += token.nesting;
    const kind = kindOf(token.type, listDepth);
    if (!kind || !token.map) continue;
    const [first, last] = token.map;
    coverUpTo(lines[first]);
    covered = lines[last] ?? limit;
    if (kind !== "fence") {
      blocks.push({ kind, start: lines[first], end: covered, info: token.markup });
      continue;
    }
    const info = token.info.trim();
    // Words after the language are dropped by a renderer, but not by the agent.
    if (/\s\S+\s/.test(info.slice(0, 200))) {
      blocks.push({ kind: "paragraph", start: lines[first], end: lines[first + 1], info: "" });
    }
    const contentLines = countLines(token.content);
    const end = token.content === "" ? lines[first + 1] : lines[first + 1 + contentLines];
    blocks.push({ kind, start: lines[first + 1] ?? limit, end: end ?? limit, info });
  }
  coverUpTo(limit);
}

function countLines(text: string): number {
  let count = 1;
  for (let at = -1; (at = text.indexOf("\n", at + 1)) >= 0 && at < text.length - 1;) count++;
  return count;
}

function kindOf(type: string, listDepth: number): Block["kind"] | undefined {
  if (type === "fence") return "fence";
  if (type === "heading_open") return "heading";
  if (type === "paragraph_open") return listDepth > 0 ? "item" : "paragraph";
  return undefined;
}
