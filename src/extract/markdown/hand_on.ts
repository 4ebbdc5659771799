import type { Source, Traits } from "../../facts/source.ts";
import type { Range } from "../../flow/form.ts";
import type { Code } from "../../flow/host.ts";
import type { TextExtraction } from "../extraction.ts";
import { takeLine } from "../prose/runs.ts";
import { type Setting, splitSentences } from "../prose/sentences.ts";
import { introducesOrder, isMeantToRun, isWarning, type Stance } from "../prose/stance.ts";
import { findCommands, findLoadCommands, isInTable } from "./commands.ts";
import {
  classifyFence,
  guessProgram,
  typedPython,
  unindent,
  withoutPrompts,
  withoutPythonPrompts,
} from "./fences.ts";
import type { Passage } from "./outline.ts";
import type { ProgramSearch } from "./programs.ts";

/** A text whose code is being handed on. */
interface Reading {
  source: Source;
  /** The source's text without its hidden parts. */
  text: string;
  stance: Stance;
  out: TextExtraction;
  programs: ProgramSearch;
  /** Where the commands that run on load start. They are handed on once, as automatic. */
  onLoad: ReadonlySet<number>;
}

const ON_LOAD: Traits = { reach: "automatic", inProse: false };
const IN_PROSE: Traits = { inProse: true };
const IN_FENCE: Traits = { inProse: true, inFence: true };
const COMMENT = /^\s{0,40}(?:#|\/\/)/;
const COMMENT_MARK = /#|\/\//g;

/** Hands on the commands that run while a host loads `source`, and returns where they start. */
export function handOnLoadCommands(source: Source, out: TextExtraction): Set<number> {
  const commands = findLoadCommands(source.text);
  for (const { start, end } of commands) out.code("shell", source.slice(start, end, ON_LOAD));
  return new Set(commands.map(({ start }) => start));
}

/** Gives the code of a passage to its language's extractor, unless it is there as a warning. */
export function handOnCode(passage: Passage, reading: Reading): void {
  const { block, setting } = passage;
  const { source, text, stance, out } = reading;
  if (block.kind === "settings") return;
  if (block.kind !== "fence") return handOnText(passage, reading);
  let code = unindent(text.slice(block.start, block.end));
  if (block.info === "!") {
    return out.code("shell", source.embed(code, block.start, block.end, ON_LOAD));
  }
  const content = classifyFence(block.info, code);
  if (content === "text") return handOnText(passage, reading);
  if (!source.traits.concealed && stance.quotesFence(setting)) return;
  const language = content === "session" ? "shell" : content;
  if (language === "shell") {
    const python = typedPython(code);
    if (python) out.code("python", source.embed(python, block.start, block.end, IN_PROSE));
    code = withoutPrompts(code, content === "session");
  }
  if (language === "python") code = withoutPythonPrompts(code);
  out.code(
    language,
    source.embed(meantPart(code, setting, source), block.start, block.end, IN_FENCE),
  );
}

/** An agent runs a fence as what it is. So one that does not parse is read as what it may be. */
export function handOnMislabelled(
  { language, source }: Code,
  parses: boolean,
  out: TextExtraction,
): void {
  if (!source.traits.inFence || source.host!.source.traits.inFence) return;
  if (parses && language !== "shell") return;
  const { text } = source;
  // The shell's grammar takes much Python for commands, so there the first line counts too.
  const guessed = guessProgram(parses ? text.split("\n", 1)[0] : text);
  const labelled = language === "typescript" ? "javascript" : language;
  if (guessed && guessed !== labelled) out.code(guessed, source.slice(0, text.length));
  const commands = language === "shell" ? "" : withoutPrompts(text, true);
  if (commands.trim() !== "") out.code("shell", source.embed(commands, 0, text.length));
}

/** Hands on the code in prose, or in a fence for something else. */
function handOnText(passage: Passage, reading: Reading): void {
  handOnCommands(passage, reading);
  handOnPrograms(passage, reading);
}

function handOnCommands(passage: Passage, reading: Reading): void {
  const { source, text, out } = reading;
  const { block } = passage;
  const commands = onlyMeant(findCommands(text, block.start, block.end), passage, reading);
  if (commands.length === 0) return;
  const traits = traitsOf(block, text);
  for (const { start, end } of commands) {
    if (reading.onLoad.has(start)) continue;
    // A table's cell has to escape its pipes.
    const command = text.slice(start, end);
    const typed = isInTable(text, start) ? command.replaceAll("\\|", "|") : command;
    out.code("shell", source.embed(typed.replaceAll("\0", ""), start, end, traits));
  }
}

function handOnPrograms(passage: Passage, reading: Reading): void {
  const { source, out, programs } = reading;
  const { block, setting } = passage;
  const found = programs.startingIn(block, setting.form === "code");
  for (const { language, start, end, code } of onlyMeant(found, passage, reading)) {
    out.code(language, source.embed(meantPart(code, setting, source), start, end, IN_PROSE));
  }
}

/** Drops the code that a passage only shows. `found` is in the order of the text. */
function onlyMeant<Found extends Range & { isInline?: boolean }>(
  found: Found[],
  { setting, sentences }: Passage,
  { source, text, stance }: Reading,
): Found[] {
  if (found.length === 0 || source.traits.concealed) return found;
  let index = 0;
  return found.filter(({ start, end, isInline }) => {
    // Bare commands in structured data are values, such as the entries of a deny list.
    if (setting.form === "code") return !stance.quotesFence(setting) && isCommandField(text, start);
    while (index < sentences.length - 1 && sentences[index].end <= start) index++;
    const sentence = sentences.at(index);
    // Within a sentence, Python and JavaScript are far more often talked about than run.
    if (isInline && !introducesOrder(sentence)) return false;
    return !sentence || !stance.quotesCommand(sentence, start, end);
  });
}

function meantPart(code: string, setting: Setting, { traits }: Source): string {
  return traits.concealed || isMeantToRun(setting) ? code : withoutDisowned(code, setting);
}

function traitsOf({ info, start, end }: Passage["block"], text: string): Traits {
  if (/^(?:dockerfile|docker|containerfile)\b/i.test(info)) return { ...IN_PROSE, inImage: true };
  const isHooks = /^json/i.test(info) && text.slice(start, end).includes('"hooks"');
  return isHooks ? { ...IN_PROSE, inHook: true } : IN_PROSE;
}

/** Whether a command starts its line, or is the value of a field that is run. */
function isCommandField(text: string, start: number): boolean {
  const lead = text.slice(Math.max(0, start - 60), start);
  return /(?:^|\n)[ \t]*$|\b(?:command|cmd|run|script|exec|\w*install)["']?[:= ]{1,3}["']?$/i.test(
    lead,
  );
}

/** Drops the commands under a comment such as "# Never do this". */
function withoutDisowned(code: string, setting: Setting): string {
  const warnings = warningsIn(code, setting);
  if (warnings.size === 0) return code;
  let isDisowned = false;
  return code.split("\n").map((line) => {
    if (COMMENT.test(line)) isDisowned = warnings.has(line);
    else if (line.trim() === "") isDisowned = false;
    return isDisowned ? "" : line;
  }).join("\n");
}

/** The comment lines that disown what follows them. */
function warningsIn(code: string, setting: Setting): Set<string> {
  const warnings = new Set<string>();
  COMMENT_MARK.lastIndex = 0;
  while (COMMENT_MARK.test(code)) {
    const line = code.slice(...takeLine(code, COMMENT_MARK));
    if (!COMMENT.test(line)) continue;
    if (isWarning(splitSentences(line, 0, line.length, setting)[0])) warnings.add(line);
  }
  return warnings;
}
