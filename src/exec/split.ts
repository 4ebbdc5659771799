import { UsageError } from "../errors.ts";

// The shlex package cannot tell a quoted operator from a bare one, and that is the whole job here.
const PIECE = /([ \t]+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|(.)/gsy;
const OPERATOR = /[|&;<>()`\n\r]/;
const EXPANSION = /^\$[\w{(@*#?$!'"-]/;
const QUOTED_EXPANSION = /`|\$[\w{(@*#?$!-]/;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/**
 * Splits a command into words by POSIX quoting. Nothing is expanded, so syntax that only a shell
 * could honour is refused: passed on as plain text, it would run some other command.
 *
 * @throws {UsageError} on an operator, an expansion, an open quote or an empty command.
 */
export function splitCommand(command: string, remedy = "add --shell"): string[] {
  const refuse = (syntax: string | undefined) => {
    if (syntax === undefined) return;
    throw new UsageError(
      `The command holds ${syntax}, and no shell is used. Put it in single quotes, or ${remedy}.`,
    );
  };
  const text = command.trim();
  if (ASSIGNMENT.test(text)) refuse("a variable assignment");

  const words: string[] = [];
  let inWord = false;
  for (
    const { 1: blank, 2: single, 3: double, 4: escaped, 5: bare, index } of text.matchAll(PIECE)
  ) {
    if (blank !== undefined) inWord = false;
    if (blank !== undefined || escaped === "\n") continue;
    if (bare !== undefined) refuse(findBareSyntax(text.slice(index, index! + 2), inWord));
    if (double && QUOTED_EXPANSION.test(double.replace(/\\./gs, " "))) refuse("an expansion");
    const piece = single ?? escaped ?? bare ?? unquote(double);
    words.push(inWord ? words.pop() + piece : piece);
    inWord = true;
  }
  if (!words[0]) throw new UsageError("The command is empty. Name a program to run.");
  return words;
}

/** What a shell would make of the first character of `ahead`, which nothing quotes. */
function findBareSyntax(ahead: string, inWord: boolean): string | undefined {
  const [character] = ahead;
  if (`'"\\`.includes(character)) {
    throw new UsageError(
      `The command has an unfinished ${character}. Close the quote, or escape it.`,
    );
  }
  if (OPERATOR.test(character)) return `the shell operator ${JSON.stringify(character)}`;
  if (EXPANSION.test(ahead)) return "a $ expansion";
  if (inWord) return undefined;
  if (character === "#") return "a # comment";
  return ahead === "~/" || ahead.trim() === "~" ? "a ~ expansion" : undefined;
}

function unquote(text: string): string {
  return text.replace(/\\([$`"\\\n])/g, (_, character) => character === "\n" ? "" : character);
}
