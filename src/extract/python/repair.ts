// The parser rejects some valid Python, and overlooks the expression in `f"\{x}"`. Each repair
// keeps the length of the text and its quotes, and names and strings are read from the original,
// so a repair that lands in a string or a comment changes nothing.

type Repair = readonly [RegExp, (found: string) => string];

const blank = (found: string) => " ".repeat(found.length);

/** Each pattern begins with what it replaces and looks back afterwards, which is far faster. */
const REPAIRS: readonly Repair[] = [
  [/\\\r\n/g, () => " \\\n"],
  [/\\(?<!\\\\)\\*(?=\{)/g, blank],
  [/^\f(?=\r?$)/gm, blank],
  // A bare `yield`, a number that ends in its point, and a template string.
  [/\byield(?=[ \t]{0,80}(?:[\r\n)#;]|$))/g, () => "None "],
  [/\.(?![\w.])(?<=[^\w.]\d[\d_]{0,20}\.)/g, blank],
  [/t(?=r?["'])(?<=[\s(=,[]r?t)/gi, () => "f"],
  // `print` as a plain name, and `=` as an alignment in a format.
  [/\bprint\b(?! {1,8}["'\w])/g, () => "Print"],
  [/=(?<=\{\w{1,40}:=)/g, blank],
  // `with` takes only a name after `as`.
  [/\bas(?= {0,8}[([]| {1,8}\w{1,80}(?:\.\w|\[))/g, () => ", "],
  // Stars and commas in places where newer versions allow them.
  [/\*(?=\w)(?<=(?:\w\[|\bfor (?:\w{1,40}, ?){0,9}|\+= |\*\w{1,40}: )\*)/g, blank],
  [/ in \*[^\n]{1,200}/g, (found) => found.replace(/(?<=in |, )\*/g, " ")],
  [
    /(?:match|except) (?<=^[ \t]{0,80}(?:match|except) )[\w.,()[\] ]{1,200}:(?=\r?$)/gm,
    joinSubjects,
  ],
];

const WITH_BRACKET = /^[ \t]{0,200}(?:async )?with ?\(/gm;
const MAX_ITEMS_LENGTH = 4000;
/** Without quotes or braces, it hides no code even if it is really part of a string. */
const PLAIN_COMMENT = /^#[^"'{]*$/;
const TOKEN = /#[^\r\n]*|"(?:\\.|[^"\\\n]){0,400}"|'(?:\\.|[^'\\\n]){0,400}'|[()]/g;

/** The bracket that `text` begins with, put on one line. */
function flattenBracket(text: string): string | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "(") depth++;
    if (token !== ")" || --depth > 0) continue;
    const content = text.slice(1, index).replace(
      TOKEN,
      (it) => PLAIN_COMMENT.test(it) ? blank(it) : it,
    );
    const hasComment = content.match(TOKEN)?.some((it) => it.startsWith("#"));
    return hasComment ? undefined : ` ${content.replace(/\\?[\r\n]/g, blank)} `;
  }
  return undefined;
}

/** Where a line begins with `with (`, in code or in a string. Each is the bracket's offset. */
export function findWithBrackets(text: string): number[] {
  if (!/with ?\(/.test(text)) return [];
  return [...text.matchAll(WITH_BRACKET)].map(({ 0: head, index }) => index + head.length - 1);
}

/** The parser takes a bracket after `with` for a list of items, and loses track of its end. */
function repairWith(text: string, brackets: readonly number[]): string {
  let repaired = "";
  for (const start of brackets) {
    if (start <= repaired.length) continue;
    const items = flattenBracket(text.slice(start, start + MAX_ITEMS_LENGTH));
    if (items === undefined) continue;
    const isList = text[start - 1] !== " " || text[start + items.length] === ":";
    const before = text.slice(repaired.length, start);
    // The first item may itself begin with a bracket.
    if (isList) repaired += before + items.replace(/^ (?= *\()/, "+");
    else repaired += `${before.slice(0, -1)}+`;
  }
  return repaired + text.slice(repaired.length);
}

function joinSubjects(subjects: string): string {
  return /[([]/.test(subjects) ? subjects : subjects.replace(/,(?= *\w)/g, "|");
}

/** Respells what the parser cannot read, without moving anything. */
export function repair(text: string, withBrackets: readonly number[]): string {
  let repaired = repairWith(text, withBrackets);
  for (const [pattern, mend] of REPAIRS) {
    // A replacement by a function is slow even where nothing matches.
    if (repaired.search(pattern) >= 0) repaired = repaired.replace(pattern, mend);
  }
  return repaired;
}
