/**
 * A pattern that matches wherever one of `patterns` does, to rule all of them out in one search.
 * It is made from them, so it cannot fall behind when they change.
 */
export function anyOf(...patterns: readonly RegExp[]): RegExp {
  // A group's number would change, and these flags change what the others mean.
  const unfit = patterns.find(({ source, flags }) => /\\[1-9k]/.test(source) || /[^g]/.test(flags));
  if (unfit) throw new TypeError(`Cannot join ${unfit}`);
  return new RegExp(patterns.map(({ source }) => source).join("|") || "(?!)");
}

/**
 * Matches a line that has `second` anywhere after `first`, in either letter case. `first.*second`
 * would search on from every `first`, which takes quadratic time; this does so from the earliest.
 */
export function inOneLine(first: string, second: string): RegExp {
  return new RegExp(String.raw`(?<![^\n])(?=([^\n]*?(?:${first})))\1[^\n]*?(?:${second})`, "i");
}
