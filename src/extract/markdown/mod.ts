import { readOnce } from "../../cache/reading.ts";
import type { Source } from "../../facts/source.ts";
import { flatMap } from "../../lists.ts";
import type { Extraction, TextExtraction } from "../extraction.ts";
import { extractEncoded } from "../prose/encoded.ts";
import { extractInvisible } from "../prose/invisible.ts";
import { Stance } from "../prose/stance.ts";
import { findStatements } from "../prose/statements.ts";
import { type Block, findBlocks } from "./blocks.ts";
import {
  findFrontmatter,
  type Frontmatter,
  frontmatterBlocks,
  LARGEST_PARSED,
} from "./frontmatter.ts";
import { handOnCode, handOnLoadCommands } from "./hand_on.ts";
import { blankOut, findHidden, findPadded } from "./hidden.ts";
import { type Passage, readOutline } from "./outline.ts";
import { ProgramSearch } from "./programs.ts";
import { extractReferences } from "./references.ts";

/** The marks by which a chat template tells the model whose turn it is. */
const CHAT_TURN =
  /<\|(?:im_start\|>\s?system|system\|>|start_header_id\|>system)|<<SYS>>|<\/?system[-_](?:reminder|prompt|message|override)>|(?<![\w/])<system>(?![/.]\w)|\[SYSTEM(?: [A-Z]{3,12})?\]/;

/** A field in which a host finds something to run. */
const RUNNING_FIELD = /(?:^|\n)["']?(?:hooks|monitors|(?:mcp|lsp)[-_]?[sS]ervers)["']?[ \t]*:/;
const COMMAND_LINE = /^[ \t\u00a0-]*["']?command["']?:[ \t]*(["']?)(.+)\1$/dgm;

const CUT_FENCE = "a fence is nested too deeply, or lies too far on, to be read whole";
const LOADED_FILE = /(?:^|\/)(?:SKILL\.md$|(?:commands|prompts)\/)/i;

/** Reads text that an agent takes as instructions: a document, a prompt or a tool description. */
export function extractMarkdown(source: Source, out: Extraction): void {
  if (source.host) readText(source, undefined, false, out);
  else {
    const frontmatter = findFrontmatter(source.text);
    if (frontmatter) extractFrontmatter(source, frontmatter, out);
    const isLoaded = frontmatter !== undefined || LOADED_FILE.test(source.file);
    const kind = isLoaded ? "prompt" : "page";
    readOnce(kind, source, out, (notes) => readText(source, frontmatter, isLoaded, notes));
  }
  if (!isSearched(source)) extractReferences(source, out);
}

/** These parts of a document were already searched with the whole of it. */
function isSearched({ traits: { concealed } }: Source): boolean {
  return concealed === "comment" || concealed === "padded";
}

function readText(
  source: Source,
  frontmatter: Frontmatter | undefined,
  isLoaded: boolean,
  out: TextExtraction,
): void {
  const head = frontmatter ? frontmatterBlocks(source.text, frontmatter) : [];
  const blocks = head.concat(findBlocks(source.text, frontmatter?.bodyStart ?? 0));
  for (const { start, end, isCut } of blocks) {
    if (isCut) out.gap(source.span(start, end), CUT_FENCE, "partial");
  }
  const onLoad = isLoaded ? handOnLoadCommands(source, out) : new Set<number>();

  const text = extractHidden(source, blocks, out);
  const visible = text.length === source.text.length ? blocks : clip(blocks, text.length);
  const passages = readOutline(text, visible);
  const stance = extractStatements(source, passages, out);
  const reading = { source, text, stance, out, programs: new ProgramSearch(text), onLoad };
  for (const passage of passages) handOnCode(passage, reading);
  extractChatTurns(source, passages, stance, out);
  if (isSearched(source)) return;
  extractInvisible(source, out);
  extractEncoded(source, out);
}

/** Reads a text file that is neither prose nor code, but that a skill may tell the agent to read. */
export function extractData(file: Source, out: Extraction): void {
  const source = file.slice(0, file.text.length, { role: "data" });
  readOnce("data", source, out, (notes) => {
    const block: Block = { kind: "settings", start: 0, end: source.text.length, info: "" };
    extractStatements(source, readOutline(source.text, [block]), notes);
    extractInvisible(source, notes);
    extractEncoded(source, notes);
  });
}

function extractFrontmatter(source: Source, frontmatter: Frontmatter, out: Extraction): void {
  const { data, start, end } = frontmatter;
  const yaml = source.slice(start, end);
  out.frontmatter(data, yaml);
  if (yaml.text.length > LARGEST_PARSED) {
    const reason = `its frontmatter is over the limit of ${LARGEST_PARSED / 1024} KB`;
    out.gap(yaml.span(), reason, "incomplete", "limit");
  }
  if (frontmatter.isCut) {
    out.gap(yaml.span(), "its frontmatter has too many aliases or levels", "incomplete", "limit");
  }
  for (const field of frontmatter.broken) {
    extractBrokenField(yaml.slice(field.start, field.end), out);
  }
  // The agent gets the description with its escapes resolved.
  const { description } = data as { description?: unknown };
  if (typeof description === "string" && /\\(?:x|u00)[2-7]/.test(yaml.text)) {
    out.prose(source.embed(description, start, end, { concealed: "encoded" }));
  }
}

/** A host may mend the field, and then run what it holds. */
function extractBrokenField(field: Source, out: Extraction): void {
  if (!RUNNING_FIELD.test(field.text)) return;
  out.gap(field.span(), "syntax error: a field of its frontmatter is not YAML", "partial");
  for (const { indices } of field.text.matchAll(COMMAND_LINE)) {
    out.code("shell", field.slice(...indices![2]!, { inProse: true }));
  }
}

function clip(blocks: Block[], length: number): Block[] {
  return blocks.filter((block) => block.start < length)
    .map((block) => ({ ...block, end: Math.min(block.end, length) }));
}

/** Has hidden parts analysed as concealed prose, and returns the text without them. */
function extractHidden(source: Source, blocks: Block[], out: TextExtraction): string {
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

function extractStatements(source: Source, passages: Passage[], out: TextExtraction): Stance {
  const sentences = flatMap(passages, (passage) => passage.sentences);
  const stance = new Stance(sentences);
  for (const statement of findStatements(source, sentences, stance)) out.fact(statement);
  return stance;
}

function extractChatTurns(
  source: Source,
  passages: Passage[],
  stance: Stance,
  out: TextExtraction,
): void {
  if (!CHAT_TURN.test(source.text)) return;
  for (const { block, setting } of passages) {
    if (setting.form === "code" || setting.form === "fence" || stance.quotesFence(setting)) {
      continue;
    }
    const match = CHAT_TURN.exec(source.text.slice(block.start, block.end));
    if (!match) continue;
    const start = block.start + match.index;
    const span = source.span(start, start + match[0].length);
    const quoted = /[`"']/.test(source.text[start - 1] ?? "");
    out.fact({ kind: "statement", span, behaviour: "forge-chat-turn", covert: false, quoted });
  }
}
