/** How many texts are remembered, and the longest. */
interface Room {
  most: number;
  longest: number;
}

/** For names and paths of scanned code, of which a sweep meets no end. */
const FOR_NAMES: Room = { most: 10_000, longest: 300 };
/** Every entry of a manifest is held against every access, so each must be parsed only once. */
export const FOR_ENTRIES: Room = { most: 50_000, longest: Infinity };

/** Caches a pure function. */
export function remember<Result>(
  compute: (text: string) => Result,
  { most, longest }: Room = FOR_NAMES,
): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (text.length > longest) return compute(text);
    let result = results.get(text);
    if (result === undefined && !results.has(text)) {
      if (results.size >= most) results.clear();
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
