import { HOLE, isKnown } from "../../flow/text.ts";

/** Applies the operator of a parameter expansion, as in `${path%/*}`, to folded text. */
export function edit(text: string, operator: string, operands: readonly string[]): string {
  const [pattern = "", second] = operands;
  if (!operands.every(isKnown)) return HOLE;
  if (operator.startsWith("%")) return trimEnd(text, pattern, operator === "%%");
  if (operator.startsWith("#")) {
    return reverse(trimEnd(reverse(text), reverse(pattern), operator === "##"));
  }
  if (!isKnown(text)) return HOLE;
  if (operator === ",,") return text.toLowerCase();
  if (operator === "^^") return text.toUpperCase();
  if (operator === ":") return substring(text, Number(pattern), Number(second ?? text.length));
  if (pattern === "" || /[*?[]/.test(pattern)) return HOLE;
  if (operator === "/") return text.replace(pattern, () => second ?? "");
  const mayExplode = text.length * (second?.length ?? 0) > 1 << 17;
  return operator === "//" && !mayExplode ? text.replaceAll(pattern, () => second ?? "") : HOLE;
}

/** Removes a suffix that is fixed, or fixed but for a final `*`. */
function trimEnd(text: string, pattern: string, isLongest: boolean): string {
  const stem = pattern.replace(/\*$/, "");
  if (/[*?[]/.test(stem)) return HOLE;
  if (stem === pattern) return stem && text.endsWith(stem) ? text.slice(0, -stem.length) : text;
  const at = isLongest ? text.indexOf(stem) : text.lastIndexOf(stem);
  return at < 0 ? text : text.slice(0, at);
}

function substring(text: string, offset: number, length: number): string {
  return Number.isInteger(offset + length) ? text.slice(offset).slice(0, length) : HOLE;
}

function reverse(text: string): string {
  return [...text].reverse().join("");
}
