const MOST_REMEMBERED = 50_000;

/** Caches a pure function. Every entry is held against every access, so each is parsed once. */
export function remember<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    let result = results.get(text);
    if (result === undefined) {
      if (results.size >= MOST_REMEMBERED) results.clear();
      results.set(text, result = compute(text));
    }
    return result;
  };
}
