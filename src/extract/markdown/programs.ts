import type { Block } from "./blocks.ts";
import { guessProgram, unindent, withoutPythonPrompts } from "./fences.ts";

/** Python or JavaScript that is known by an import, and not by the label of a fence. */
interface Program {
  language: "python" | "javascript";
  start: number;
  end: number;
  code: string;
  /** It stands within a sentence. */
  isInline: boolean;
}

/** Other first lines, such as `let a = b`, are as often Rust or Swift. */
const IMPORT = /import |require\(/g;
const MARGIN = String.raw`(?:[ \t]|>(?!>)){0,80}`;
const OPENING_MARK = String.raw`\x60|<(?:pre|code)\b[^<>]{0,80}>`;
const BEFORE_IMPORT = String.raw`(?:from [\w.]{1,60} |(?:const|let|var) [^\n=\x60]{1,80}= ?)?`;
/** A statement begins its line, behind a margin and a prompt, or follows an opening mark. */
const LEAD = new RegExp(
  String.raw`(?<=(?:(?:^|\n)(${MARGIN}(?:>>> )?)|(${OPENING_MARK}))(${BEFORE_IMPORT}))`,
  "y",
);
const LINE = new RegExp(String.raw`(${MARGIN})([^\n]*?)(?:(</(?:pre|code)>)|\n|$)`, "y");
const FENCE_MARK = /^(?:```|~~~)/;
/** A list, a table, a heading or a sentence. */
const NOT_CODE =
  /^(?:[-*|] |\d{1,3}\. |\*\*|##|\p{Lu}[\p{L}']{0,20},? \p{L}|\p{Lo}|(?!(?:import|from|for|if|elif|while|with|async|except|class) )(?:[\p{L}',]{1,30} ){2,40}\p{L}{1,30}[.:]$)/u;
/** Elsewhere in data or markup, code is a sample, a pattern or a page's script. */
const BEFORE_RUN = /(?:```|~~~)[^\n]{0,40}\s*$|\b(?:run|script|command): ?[|>][+-]?\s*$/;
const LONGEST_BEFORE = 200;

/** Finds the programs of one text, in blocks that are given in order. */
export class ProgramSearch {
  readonly #text: string;
  /** Outside a fence, blank lines and comments part one program into several blocks. */
  #reached = 0;

  constructor(text: string) {
    this.#text = text;
  }

  /** `isData` says that the block is a fence whose label names some other language. */
  startingIn(block: Block, isData: boolean): Program[] {
    const { kind, start, end, info } = block;
    const programs: Program[] = [];
    const content = this.#text.slice(start, end);
    IMPORT.lastIndex = Math.max(0, this.#reached - start);
    for (let match; (match = IMPORT.exec(content));) {
      const program = this.#take(start + match.index, kind === "fence" ? end : this.#text.length);
      if (program && (!isData || isRun(content, program.start - start, info))) {
        programs.push(program);
      }
      IMPORT.lastIndex = Math.max(match.index + 1, this.#reached - start);
    }
    return programs;
  }

  #take(at: number, limit: number): Program | undefined {
    const text = this.#text;
    LEAD.lastIndex = at;
    const lead = LEAD.exec(text);
    if (!lead) return undefined;
    const [, margin = "", mark = "", statement] = lead;
    const start = at - statement.length - margin.length;
    const end = mark === "`" ? endOfSpan(text, at, limit) : endOfLines(text, start, limit);
    this.#reached = end;
    const code = withoutPythonPrompts(unindent(text.slice(start, end)));
    // Most are a single import, and without a call they do nothing.
    if (!code.includes("(")) return undefined;
    const language = text.startsWith("require", at) ? "javascript" : guessProgram(code);
    const isInline = mark !== "" && !mark.startsWith("<pre") && !code.includes("\n");
    return language && { language, start, end, code, isInline };
  }
}

/** Whether code at `at` is all of a mislabelled fence, or stands where something runs it. */
function isRun(content: string, at: number, label: string): boolean {
  if (/^(?:diff|patch)\b/i.test(label)) return false;
  const before = content.slice(Math.max(0, at - LONGEST_BEFORE), at);
  return before.trim() === "" || BEFORE_RUN.test(before);
}

function endOfSpan(text: string, start: number, limit: number): number {
  const end = text.indexOf("`", start);
  return end < 0 || end > limit ? start : end;
}

function endOfLines(text: string, start: number, limit: number): number {
  let margin: number | undefined;
  for (let at = start; at < limit; at = LINE.lastIndex) {
    LINE.lastIndex = at;
    const [, { length: indent }, line, closingTag] = LINE.exec(text)!;
    if (line !== "") {
      margin ??= indent;
      if (indent < margin || FENCE_MARK.test(line)) return at;
      if (indent === margin && NOT_CODE.test(line)) return at;
    }
    if (closingTag) return at + indent + line.length;
  }
  return limit;
}
