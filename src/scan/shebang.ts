import type { Source } from "../facts/source.ts";
import { quote } from "../text/escape.ts";

/** An interpreter or a runner, then nothing but options and the subcommands that run a file. */
const PLAIN =
  /^#!\s*(?:\S*\/env\s+(?:-S\s*)?)?(?!-)[^\s=]+(?:\s+(?:-\w+|--[\w-]+(?:=[\w,.-]*)?|run|python[\d.]*|tsx|ts-node|pipefail))*\s*$/;

/** The command by which the system starts a script, if its shebang does more than name a program. */
export function shebangCommand(source: Source): Source | undefined {
  // No system reads more than 512 bytes of it.
  const [line] = /^#![ \t]*[/\w.][^\n]{0,510}/.exec(source.text) ?? [];
  if (!line || PLAIN.test(line)) return undefined;
  const command = line.slice(2).trim()
    .replace(/^\S*\/env\s+(?:-S|--split-string=)?/, "env ")
    .replaceAll("\\_", " ")
    // Linux passes all that follows the program as one argument.
    .replace(/(?<=^\S+\s+)-[ce]\S.*/, quote);
  return source.embed(`${command} "$PLUGIN"/${quote(source.file)}`, 0, line.length);
}
