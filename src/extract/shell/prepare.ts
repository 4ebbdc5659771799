import { HOLE } from "../../flow/text.ts";

/** `<name>` or `<a|b>`. With a space before its end, or around a bar, it may be shell syntax. */
const PLACEHOLDER =
  /(?<!<)<(?:@?\p{L}|\.\.\.)(?:[\p{L}\d_ .,:/'"@=#*+?…-]|(?<! )\|(?! )){0,80}(?<![ =]| \d)>/gu;
/** `{cat,file}` is a command without spaces, which the grammar takes for a broken group. */
const BRACED_COMMAND = /(?<=^|[;&|] ?)\{[\w/.-]{1,80}(?:,[^\s{},]{1,200}){1,20}\}(?=$|[\s;&|])/gm;
/** Valid syntax that the grammar lacks and that moves no value: `10#$n`, and `2>&1` before `<<<`. */
const UNPARSED = /(?<=[( +*-])10#(?=\$)|2>&1(?= <<<)/g;
/** The grammar takes no bar in `${name:-a|b}`. */
const PATTERN_DEFAULT = /(?<=(?<![\\$])\$\{\w{1,60}:-)[\w.*|-]{1,300}(?=\})/g;
/** What a host or a workflow fills in before a shell sees the text. */
const TEMPLATE = /(?<![\\$])\$\{\{[\w .|'-]{1,100}\}\}|\$\{\w{1,40}\.[\w.-]{1,80}\}/g;
/** The grammar takes these for blanks, and what follows for a comment. A shell does not. */
const FALSE_BLANK = /[\r\f\v](?=#)/g;

/** One of these is in all that the patterns above match, but for a placeholder. */
const MAY_NEED_REWRITING = /[{\r\f\v]|10#|<<</;

/**
 * Rewrites what is not shell syntax but is common in commands that people write down. Every
 * replacement has the length of what it replaces, so that offsets hold.
 */
export function prepare(written: string, inDocument: boolean): string {
  const text = written.includes("\0") ? written.replace(/\S+/g, withoutNuls) : written;
  const blank = (found: string): string => HOLE.repeat(found.length);
  const script = !MAY_NEED_REWRITING.test(text) ? text : text
    .replaceAll("\\\r\n", " \\\n")
    .replaceAll("\r\n", "\n\n")
    .replace(FALSE_BLANK, "_")
    .replace(/(?<!\$)\{baseDir\}/g, () => "${PLUGIN}")
    .replace(BRACED_COMMAND, (found) => found.replace(/[{,}]/g, " "))
    // What stands between quotes stays, since the first of them may end a string.
    .replace(TEMPLATE, (found) => found.replace(/^[^']+|[^']+$|(?<=')[ |]+(?=')/g, blank))
    .replace(PATTERN_DEFAULT, (found) => found.replaceAll("|", HOLE))
    .replace(UNPARSED, (found) => " ".repeat(found.length));
  return inDocument ? script.replace(PLACEHOLDER, blank) : script;
}

/** A shell drops these bytes, even from the middle of a word. */
function withoutNuls(word: string): string {
  return word.replaceAll("\0", "").padStart(word.length);
}
