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
