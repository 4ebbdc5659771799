// V8 looks each new string up in a large table before it can be the key of a map. So the names in
// the common form, which are such keys, are shared and not cut afresh from the text.
import { detach } from "../remember.ts";

const SLOTS = 1 << 12;
const LONGEST_SHARED = 40;
const RECENT = new Array<string>(SLOTS).fill("");
const TEMPORARIES = Array.from({ length: 1000 }, (_, number) => `%${number}`);

/** `text.slice(start, end)`, as the very string that it was the last time, if that is still known. */
export function nameIn(text: string, start: number, end: number): string {
  if (end - start > LONGEST_SHARED) return text.slice(start, end);
  let hash = 0;
  for (let at = start; at < end; at++) hash = hash * 31 + text.charCodeAt(at) & SLOTS - 1;
  const known = RECENT[hash];
  if (known.length === end - start && standsAt(text, known, start)) return known;
  return RECENT[hash] = detach(text.slice(start, end));
}

/** Whether `text` has `part` at `start`. A loop compares short texts sooner than V8 does. */
export function standsAt(text: string, part: string, start: number): boolean {
  if (part.length > LONGEST_SHARED) return text.slice(start, start + part.length) === part;
  let at = 0;
  while (at < part.length && text.charCodeAt(start + at) === part.charCodeAt(at)) at++;
  return at === part.length;
}

/** The name of a variable that lowering adds, which no code can spell. */
export function temporaryName(number: number): string {
  return number < TEMPORARIES.length ? TEMPORARIES[number] : `%${number}`;
}

export function isTemporary(name: string): boolean {
  return name[0] === "%" && /^%\d+$/.test(name);
}
