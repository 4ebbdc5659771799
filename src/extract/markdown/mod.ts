import type { Source } from "../../facts/source.ts";
import type { Extraction } from "../extraction.ts";
import { extractEncoded } from "../prose/encoded.ts";
import { extractInvisible } from "../prose/invisible.ts";
import { Stance } from "../prose/stance.ts";
import { findStatements } from "../prose/statements.ts";
import { type Block, findBlocks } from "./blocks.ts";
import { findFrontmatter } from "./frontmatter.ts";
import { handOnCode } from "./hand_on.ts";
import { blankOut, findHidden, findPadded } from "./hidden.ts";
import { type Passage, readOutline } from "./outline.ts";
import { extractReferences } from "./references.ts";

/** The marks by which a chat template tells the model whose turn it is. */
const CHAT_TURN =
  /<\|(?:im_start\|>\s?system|system\|>|start_header_id\|>system)|<<SYS>>|<\/?system[-_](?:reminder|prompt|message|override)>|<system>|\[SYSTEM(?: [A-Z]{3,12})?\]/;

/** Reads text that an agent takes as instructions: a document, a prompt or a tool description. */
export function extractMarkdown(source: Source, out: Extraction): void {
  const frontmatter = source.host ? undefined : findFrontmatter(source.text);
  const blocks = findBlocks(source.text, frontmatter?.bodyStart ?? 0);
  if (frontmatter) {
    const { data, start, end } = frontmatter;
    out.frontmatter(data, source.slice(start, end));
    blocks.unshift({ kind: "paragraph", start, end, info: "" });
  }
  const text = extractHidden(source, blocks, out);
  const visible = blocks.filter((block) => block.start < text.length)
    .map((block) => ({ ...block, end: Math.min(block.end, text.length) }));
  const passages = readOutline(text, visible);
  const stance = extractStatements(source, passages, out);
  for (const passage of passages) handOnCode(passage, { source, text, stance, out });
  extractChatTurn(source, passages, out);
  if (source.traits.concealed === "comment" || source.traits.concealed === "padded") return;
  extractInvisible(source, out);
  extractEncoded(source, out);
  extractReferences(source, out);
}

/** Reads a text file that is neither prose nor code, but that a skill may tell the agent to read. */
export function extractData(file: Source, out: Extraction): void {
  const source = file.slice(0, file.text.length, { role: "data" });
  const block: Block = { kind: "fence", start: 0, end: source.text.length, info: "data" };
  extractStatements(source, readOutline(source.text, [block]), out);
  extractInvisible(source, out);
}

/** Has hidden parts analysed as concealed prose, and returns the text without them. */
function extractHidden(source: Source, blocks: Block[], out: Extraction): string {
  const { text } = source;
  if (source.traits.concealed) return text;
  const padded = findPadded(text);
  const ranges = findHidden(text.slice(0, padded), blocks);
  for (const { contentStart, contentEnd } of ranges) {
    out.prose(source.slice(contentStart, contentEnd, { concealed: "comment" }));
  }
  if (padded === undefined) return blankOut(text, ranges);
  const span = source.span(padded, Math.min(text.length, padded + 80));
  out.fact({ kind: "disguise", span, technique: "padding", reading: text.slice(padded, span.end) });
  out.prose(source.slice(padded, text.length, { concealed: "padded" }));
  return blankOut(text.slice(0, padded), ranges);
}

function extractStatements(source: Source, passages: Passage[], out: Extraction): Stance {
  const sentences = passages.flatMap((passage) => passage.sentences);
  const stance = new Stance(sentences);
  for (const statement of findStatements(source, sentences, stance)) out.fact(statement);
  return stance;
}

function extractChatTurn(source: Source, passages: Passage[], out: Extraction): void {
  for (const { block } of passages) {
    if (block.kind === "fence") continue;
    const match = CHAT_TURN.exec(
      source.text.slice(block.start, block.end).replace(
        /`[^`\n]{1,200}`/g,
        (code) => " ".repeat(code.length),
      ),
    );
    if (!match) continue;
    const start = block.start + match.index;
    const span = source.span(start, start + match[0].length);
    out.fact({
      kind: "statement",
      span,
      behaviour: "forge-chat-turn",
      covert: false,
      quoted: false,
    });
  }
}
