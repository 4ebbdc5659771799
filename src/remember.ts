/** How many texts are remembered, and the longest. */
interface Room {
  most: number;
  longest: number;
}

/** For names and paths of scanned code, of which a sweep meets no end. */
const FOR_NAMES: Room = { most: 10_000, longest: 300 };
/** For the entries of a manifest or of our own tables, each of which is needed again and again. */
export const FOR_ENTRIES: Room = { most: 50_000, longest: Infinity };

/** V8 copies any shorter part of a text. */
const SHORTEST_VIEW = 13;
/** Stands for that result, so that one look-up tells it from none. */
const UNDEFINED = Symbol();

/** Caches a pure function. */
export function remember<Result>(
  compute: (text: string) => Result,
  { most, longest }: Room = FOR_NAMES,
): (text: string) => Result {
  const results = new Map<string, Result | typeof UNDEFINED>();
  return (text) => {
    if (text.length > longest) return compute(text);
    const known = results.get(text);
    if (known !== undefined) return (known === UNDEFINED ? undefined : known) as Result;
    if (results.size >= most) results.clear();
    const own = detach(text);
    const result = compute(own);
    results.set(own, result === undefined ? UNDEFINED : result);
    return result;
  };
}

/** Caches a pure function of two names, without joining them into a key. */
export function rememberPairs(
  compute: (first: string, second: string) => string,
): (first: string, second: string) => string {
  const rows = new Map<string, Map<string, string>>();
  let count = 0;
  return (first, second) => {
    if (first.length + second.length > FOR_NAMES.longest) return compute(first, second);
    const known = rows.get(first)?.get(second);
    if (known !== undefined) return known;
    if (++count % FOR_NAMES.most === 0) rows.clear();
    const [ownFirst, ownSecond] = [detach(first), detach(second)];
    const result = compute(ownFirst, ownSecond);
    rows.set(ownFirst, (rows.get(ownFirst) ?? new Map()).set(ownSecond, result));
    return result;
  };
}

/** Caches a function of an owner and a key, for as long as the owner lives. */
export function rememberFor<Owner extends object, Key, Result>(
  compute: (owner: Owner, key: Key) => Result,
): (owner: Owner, key: Key) => Result {
  const owners = new WeakMap<Owner, Map<Key, Result>>();
  return (owner, key) => {
    let results = owners.get(owner);
    if (!results) owners.set(owner, results = new Map());
    if (!results.has(key)) results.set(key, compute(owner, key));
    return results.get(key) as Result;
  };
}

/** A copy of a text that does not keep alive the larger one that it was cut from. */
export function detach(text: string): string {
  return text.length < SHORTEST_VIEW ? text : ` ${text}`.slice(1);
}

/** The one copy of a text that V8 shares with literals, and can compare with them by address. */
export function intern(text: string): string {
  return Object.keys({ [text]: true })[0];
}
