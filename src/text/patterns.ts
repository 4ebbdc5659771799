/**
 * A pattern that matches wherever one of `patterns` does, to rule all of them out in one search.
 * It is made from them, so it cannot fall behind when they change.
 */
export function anyOf(...patterns: readonly RegExp[]): RegExp {
  // A group's number would change, and these flags change what the others mean.
  const isUnfit = ({ source, flags }: RegExp): boolean =>
    /\\[1-9k]/.test(source) || /[^g]/.test(flags);
  const fit = patterns.filter((pattern) => !isUnfit(pattern));
  if (fit.length < patterns.length) throw new TypeError(`Cannot join ${patterns.find(isUnfit)}`);
  return new RegExp(fit.map(({ source }) => source).join("|") || "(?!)");
}
