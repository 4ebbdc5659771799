import { concat, derive, text, textOf, UNKNOWN, type Value } from "../../flow/value.ts";
import { type Command, SILENT } from "./command.ts";

/** The commands of sed that append, insert or change to a text. */
const ADDS_LINES = /^(?:[\d$,]{0,20}|\/[^/]{0,200}\/) ?[aic]\\?\s?(?<added>.+)/s;
/** A replacement of several words may be a command. A single word is taken for a value. */
const REPLACES =
  /^[\d$,]{0,20}s([^\w\s\\])(?:\\.|(?!\1)[^\\]){0,400}\1(?<added>(?:\\.|(?!\1)[^\\]){1,2000})\1/s;

/** What sed does, and Perl or Ruby with -p or -n: runs scripts on each line of some files. */
export function editLines(
  command: Command,
  scripts: readonly Value[],
  files: readonly Value[],
  { isInPlace, isQuiet }: { isInPlace: boolean; isQuiet: boolean },
): Value {
  if (isInPlace) return editInPlace(command, scripts, files);
  const content = derive(command.readAll(files));
  const dropsValues = /^s.=\.\*/.test(textOf(scripts[0] ?? UNKNOWN));
  return dropsValues ? UNKNOWN : isQuiet ? command.effects.pick(content) : content;
}

function editInPlace(command: Command, scripts: readonly Value[], files: readonly Value[]): Value {
  const lines = scripts.map(textOf).flatMap(linesAddedBy);
  const script = concat(scripts, "\n");
  for (const file of files) {
    for (const line of lines) command.write(file, text(`\n${line}\n`), "append");
    command.effects.editFile(command.resolve(file), script);
  }
  return SILENT;
}

function linesAddedBy(script: string): string[] {
  const added = (ADDS_LINES.exec(script) ?? REPLACES.exec(script))?.groups?.added;
  return added?.trim().includes(" ") ? [added.replaceAll("\\/", "/")] : [];
}
