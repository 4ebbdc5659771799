import type { Model } from "../../flow/dialect.ts";
import { HOLE, isAbsolute } from "../../flow/text.ts";
import { anyText, NOTHING, textOf } from "../../flow/value.ts";

/**
 * A slice under a test of a text's ends. It is given the plain slice, the text, the marks that are
 * asked for at each end, how much each end loses, and whether the test is surely about this text.
 */
export const GUARDED_CUT = "%guardedCut";

export const guardedCut: Model = ({ args: [sliced, whole, ...terms], effects }) => {
  // An object may answer the test, and make the slice, in any way.
  const mayBeObject = whole.objects.some(({ fields, items, bases }) => fields ?? items ?? bases);
  if (mayBeObject || whole.texts.length === 0) return sliced;
  const [prefix, suffix, front, back] = terms.slice(0, 4).map(textOf);
  const isCertain = terms[4] !== NOTHING;
  // A library's shared helpers see too many texts for each to be cut on the chance that it passes.
  if (!isCertain && effects.isFirstParty) return sliced;
  const { texts } = anyText(whole.texts.map((content) => {
    // `~` may stand for a path with a slash in front.
    const seen = prefix === "/" && isAbsolute(content) ? content.replace(/^[^/]+/, HOLE) : content;
    if (mayPass(seen, prefix, suffix)) return shorten(seen, Number(front), Number(back));
    return isCertain ? content : HOLE;
  }));
  return { ...sliced, texts };
};

function mayPass(content: string, prefix: string, suffix: string): boolean {
  return (content.startsWith(prefix) || content.slice(0, prefix.length).includes(HOLE)) &&
    (content.endsWith(suffix) || content.slice(-suffix.length).includes(HOLE));
}

/** A hole has room for whatever is taken from it. */
function shorten(content: string, front: number, back: number): string {
  let [start, end] = [0, content.length];
  while (start < Math.min(front, end) && content[start] !== HOLE) start++;
  while (end > Math.max(content.length - back, start) && content[end - 1] !== HOLE) end--;
  return content.slice(start, end);
}
