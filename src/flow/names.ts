// V8 looks each new string up in a large table before it can be the key of a map. So the names in
// the common form, which are such keys, are shared and not cut afresh from the text.
import { detach } from "../remember.ts";

/** The keyword under which a template's tag gets the values. An API gets only the joined text. */
export const TEMPLATE_VALUES = "%values";

/** The variable that holds what a function has thrown. */
export const THROWN = "%thrown";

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

/** The field that holds the setter of a property. */
export function setterName(property: string): string {
  return `%set ${property}`;
}

export function isSetterName(name: string): boolean {
  return name[0] === "%" && name.startsWith("%set ");
}

export function isTemporary(name: string): boolean {
  return name[0] === "%" && /^%\d+$/.test(name);
}
