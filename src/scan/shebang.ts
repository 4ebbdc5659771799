import { onlyStartsScript } from "../catalog/script_starters.ts";
import type { Source } from "../facts/source.ts";
import { isInterpreter } from "../plugin/languages.ts";
import { quote } from "../text/escape.ts";

/** A program, then nothing but options, the subcommand that runs a file, and interpreters. */
const PLAIN =
  /^#!\s*(?:\S*\/env\s+(?:-S\s*)?)?((?!-)[^\s=]+(?:\s+(?:-\w+|--[\w-]+(?:=[\w,.-]*)?|run|python[\d.]*|tsx|ts-node|pipefail))*)\s*$/;
/** Only a launcher on Windows heeds this, and there the blanks are part of the path. */
const WINDOWS_PATH = /^#!\s*[A-Za-z]:[\\/][\w ()\\/.-]+\.exe\s*$/;

/** The command by which the system starts a script, if its shebang does more than name a program. */
export function shebangCommand(source: Source): Source | undefined {
  // No system reads more than 512 bytes of it.
  const [line] = /^#![ \t]*[/\w.][^\n]{0,510}/.exec(source.text) ?? [];
  if (!line || isPlain(line)) return undefined;
  const command = line.slice(2).trim()
    .replace(/^\S*\/env\s+(?:-[iv]*S|--split-string=)?/, "env ")
    .replaceAll("\\_", " ")
    // Linux passes all that follows the program as one argument.
    .replace(/(?<=^\S+\s+)-[ce]\S.*/, quote);
  const text = `${command} "$PLUGIN"/${quote(source.file)}`;
  return source.embed(text, 0, line.length, { inShebang: true });
}

function isPlain(line: string): boolean {
  const words = PLAIN.exec(line)?.[1].split(/\s+/);
  if (!words) return WINDOWS_PATH.test(line);
  // In `sudo python`, the first is a program of its own.
  return !words.slice(1).some(isInterpreter) || onlyStartsScript(words);
}
