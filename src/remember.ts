const MOST_REMEMBERED = 10_000;
const LONGEST_REMEMBERED = 300;

/** Caches a pure function of short texts, such as names and paths. */
export function remember<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (text.length > LONGEST_REMEMBERED) return compute(text);
    let result = results.get(text);
    if (result === undefined && !results.has(text)) {
      if (results.size >= MOST_REMEMBERED) results.clear();
      const own = detach(text);
      results.set(own, result = compute(own));
    }
    return result as Result;
  };
}

/** A copy of a text that does not keep alive the larger one that it was cut from. */
function detach(text: string): string {
  return ` ${text}`.slice(1);
}

/** The one copy of a text that V8 shares with literals, and can compare with them by address. */
export function intern(text: string): string {
  return Object.keys({ [text]: true })[0];
}
