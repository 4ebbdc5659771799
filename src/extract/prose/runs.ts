/** A set of Latin-1 characters, as a table that a loop can test faster than a regular expression. */
type CharacterSet = Uint8Array;

export function characterSet(pattern: RegExp): CharacterSet {
  return Uint8Array.from(
    { length: 256 },
    (_, code) => Number(pattern.test(String.fromCharCode(code))),
  );
}

/** The whole run of characters of `set` that lies around `at`, as its start and end. */
function runAround(text: string, at: number, set: CharacterSet): [number, number] {
  let [start, end] = [at, at];
  while (start > 0 && has(set, text.charCodeAt(start - 1))) start--;
  while (end < text.length && has(set, text.charCodeAt(end))) end++;
  return [start, end];
}

/** Each run of characters of `set` in which the global pattern `mark` is found. */
export function runsWith(text: string, mark: RegExp, set: CharacterSet): [number, number][] {
  const runs: [number, number][] = [];
  mark.lastIndex = 0;
  while (mark.test(text)) {
    const run = runAround(text, mark.lastIndex - 1, set);
    runs.push(run);
    mark.lastIndex = Math.max(mark.lastIndex, run[1]);
  }
  return runs;
}

/** Each run of at least `length` characters of `set`. Most of the text is stepped over. */
export function longRuns(text: string, length: number, set: CharacterSet): [number, number][] {
  const runs: [number, number][] = [];
  for (let at = length - 1; at < text.length; at += length) {
    if (!has(set, text.charCodeAt(at))) continue;
    const run = runAround(text, at, set);
    if (run[1] - run[0] >= length) runs.push(run);
    at = run[1];
  }
  return runs;
}

function has(set: CharacterSet, code: number): boolean {
  return code < 256 && set[code] === 1;
}
