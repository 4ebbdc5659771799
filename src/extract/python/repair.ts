// The parser rejects some valid Python, and overlooks the expression in `f"\{x}"`. Each repair
// keeps the length of the text and its quotes, and names and strings are read from the original,
// so a repair that lands in a string or a comment changes nothing.

type Repair = readonly [RegExp, (found: string, at: number, text: string) => string];

const blank = (found: string) => " ".repeat(found.length);

const REPAIRS: readonly Repair[] = [
  [/\\\r\n/g, () => " \\\n"],
  [/(?<!\\)\\{1,64}(?=\{)/g, blank],
  [/^\f(?=\r?$)/gm, blank],
  // A bare `yield`, a number that ends in its point, and a template string.
  [/\byield(?=[ \t]{0,80}(?:[\r\n)#;]|$))/g, () => "None "],
  [/(?<=[^\w.]\d{1,20})\.(?![\w.])/g, blank],
  [/(?<=[\s(=,[])t(?=["'])/g, () => "f"],
  // `print` as a plain name, and `=` as an alignment in a format.
  [/\bprint\b(?! {1,8}["'\w])/g, () => "Print"],
  [/(?<=\{\w{1,40}:)=/g, blank],
  // `with` takes only a name after `as`, and any opening bracket for a list of items.
  [/\bas(?= {0,8}[([]| {1,8}\w{1,80}(?:\.\w|\[))/g, () => ", "],
  [/\bwith (?=\()/g, (found, at, text) => opensItems(text, at + found.length) ? found : "with+"],
  // Stars and commas in places where newer versions allow them.
  [/(?<=\w\[|\bfor |\+= |\*\w{1,40}: )\*(?=\w)/g, blank],
  [/ in \*[^\n]{1,200}/g, (found) => found.replace(/(?<=in |, )\*/g, " ")],
  [/(?<=^[ \t]{0,80}(?:match|except) )[\w.,()[\] ]{1,200}:(?=\r?$)/gm, joinSubjects],
];

const MAX_ITEMS_LENGTH = 2000;

/** Whether the bracket at `start` holds all the items of its `with`. */
function opensItems(text: string, start: number): boolean {
  const end = Math.min(text.length, start + MAX_ITEMS_LENGTH);
  let depth = 0;
  for (let at = start; at < end; at++) {
    if (text[at] === "(") depth++;
    else if (text[at] === ")" && --depth === 0) return /^ *:/.test(text.slice(at + 1, at + 9));
  }
  return true;
}

function joinSubjects(subjects: string): string {
  return /[([]/.test(subjects) ? subjects : subjects.replace(/,(?= *\w)/g, "|");
}

/** Respells what the parser cannot read, without moving anything. */
export function repair(text: string): string {
  return REPAIRS.reduce((result, [pattern, mend]) => result.replace(pattern, mend), text);
}
