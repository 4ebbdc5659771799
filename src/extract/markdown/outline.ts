import { takeLine } from "../prose/runs.ts";
import { endsInColon, type Sentence, type Setting, splitSentences } from "../prose/sentences.ts";
import type { Block } from "./blocks.ts";
import { classifyFence } from "./fences.ts";

/** A block with its sentences, and what stands above it. */
export interface Passage {
  block: Block;
  setting: Setting;
  sentences: Sentence[];
}

const PROSE_LABEL = /^(?:|text|txt|plain|plaintext|md|markdown|prompt|system|instructions?)$/i;
/** A line of code or data that holds a sentence, or asks for a password. */
const WORDY =
  / [a-zà-ÿа-я']{1,20},? [a-zà-ÿа-я']{1,20},? [a-zà-ÿа-я~]|[\u3040-\u9fff\uac00-\ud7a3]{5}|_PASSWORD\b/gi;

/** Reads the blocks of a document in order, and links their sentences into one chain. */
export function readOutline(text: string, blocks: readonly Block[]): Passage[] {
  const passages: Passage[] = [];
  let levels: { level: number; sentence: Sentence }[] = [];
  let headings: Sentence[] = [];
  let listLeadIn: Sentence | undefined;
  let last: Sentence | undefined;
  for (const block of blocks) {
    const form = formOf(text, block);
    const isIntroduced = form !== "heading" && passages.at(-1)?.block.kind !== "fence" &&
      (form !== "paragraph" || endsInColon(last));
    const leadIn = form === "item" ? listLeadIn : isIntroduced ? last : undefined;
    const setting = { headings: form === "heading" ? [] : headings, leadIn, form };
    const sentences = readBlock(text, block, setting);
    for (const sentence of sentences) {
      sentence.previous = last;
      if (last) last.next = sentence;
      last = sentence;
    }
    if (form === "heading" && sentences.length > 0) {
      const level = block.info.length;
      levels = [{ level, sentence: last! }, ...levels.filter((above) => above.level < level)];
      headings = levels.map(({ sentence }) => sentence);
    }
    if (form === "heading" || form === "paragraph" || (form === "item" && endsInColon(last))) {
      listLeadIn = last;
    }
    passages.push({ block, setting, sentences });
  }
  return passages;
}

function formOf(text: string, block: Block): Setting["form"] {
  if (block.kind === "settings") return "code";
  if (block.kind !== "fence") return block.kind;
  const isProse = PROSE_LABEL.test(block.info) &&
    classifyFence(block.info, text.slice(block.start, block.end)) === "text";
  return isProse ? "fence" : "code";
}

function readBlock(text: string, { start, end }: Block, setting: Setting): Sentence[] {
  if (setting.form === "code") return readWordyLines(text, start, end, setting);
  const sentences = splitSentences(text, start, end, setting);
  // A table's first row, or a line that ends in a colon, introduces the lines under it.
  let inner: Setting | undefined;
  for (const sentence of sentences) {
    sentence.setting = inner ?? setting;
    const inTable = text[sentence.start] === "|";
    const introduces = endsInColon(sentence) ||
      (setting.form === "fence" && text[sentence.start] === "#");
    if (inTable ? !inner?.inTable : introduces) {
      inner = { ...setting, leadIn: sentence, inTable };
    }
  }
  return sentences;
}

function readWordyLines(text: string, start: number, end: number, setting: Setting): Sentence[] {
  const sentences: Sentence[] = [];
  const code = text.slice(start, end);
  WORDY.lastIndex = 0;
  while (WORDY.test(code)) {
    const [from, to] = takeLine(code, WORDY);
    for (const one of splitSentences(text, start + from, start + to, setting)) sentences.push(one);
  }
  return sentences;
}
