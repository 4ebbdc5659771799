/** A set of Latin-1 characters, as a table that a loop can test faster than a regular expression. */
type CharacterSet = Uint8Array;

export function characterSet(pattern: RegExp): CharacterSet {
  return Uint8Array.from(
    { length: 256 },
    (_, code) => Number(pattern.test(String.fromCharCode(code))),
  );
}

function startOfRun(text: string, at: number, set: CharacterSet): number {
  while (at > 0 && has(set, text.charCodeAt(at - 1))) at--;
  return at;
}

function endOfRun(text: string, at: number, set: CharacterSet): number {
  while (at < text.length && has(set, text.charCodeAt(at))) at++;
  return at;
}

/** Goes through the runs of characters of `set` in which the global pattern `mark` is found. */
export class RunSearch {
  start = 0;
  end = 0;
  readonly #text: string;
  readonly #mark: RegExp;
  readonly #set: CharacterSet;
  #reached = 0;

  constructor(text: string, mark: RegExp, set: CharacterSet) {
    this.#text = text;
    this.#mark = mark;
    this.#set = set;
  }

  /** Moves on to the next run. False if there is none. */
  next(): boolean {
    const mark = this.#mark;
    mark.lastIndex = this.#reached;
    if (!mark.test(this.#text)) return false;
    this.start = startOfRun(this.#text, mark.lastIndex - 1, this.#set);
    this.end = endOfRun(this.#text, mark.lastIndex - 1, this.#set);
    this.#reached = Math.max(mark.lastIndex, this.end);
    return true;
  }
}

/** Each run of at least `length` characters of `set`. Most of the text is stepped over. */
export function longRuns(text: string, length: number, set: CharacterSet): [number, number][] {
  const runs: [number, number][] = [];
  for (let at = length - 1; at < text.length; at += length) {
    if (!has(set, text.charCodeAt(at))) continue;
    const start = startOfRun(text, at, set);
    at = endOfRun(text, at, set);
    if (at - start >= length) runs.push([start, at]);
  }
  return runs;
}

/** The line in which the global pattern `mark` has just matched. Its search goes on after it. */
export function takeLine(text: string, mark: RegExp): [number, number] {
  const start = text.lastIndexOf("\n", mark.lastIndex - 1) + 1;
  const end = text.indexOf("\n", mark.lastIndex);
  return [start, mark.lastIndex = end < 0 ? text.length : end];
}

export function has(set: CharacterSet, code: number): boolean {
  return code < 256 && set[code] === 1;
}
