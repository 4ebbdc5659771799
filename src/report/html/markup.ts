import { escapeControls } from "../../text/escape.ts";

/** HTML that is safe to put in a page as it is. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | undefined | readonly Part[];

/** A template that escapes everything put into it, unless that is `Markup` already. */
export function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(
    strings.map((text, index) => text.replace(/\n +/g, "\n") + toHtml(parts[index])).join(""),
  );
}

function toHtml(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (part === false || part === undefined) return "";
  if (typeof part === "object") return part.map(toHtml).join("");
  return escapeControls(`${part}`).replace(/[&<>"'`]|#(?=#)/g, (character) => {
    return NAMED_ENTITIES.get(character) ?? `&#${character.charCodeAt(0)};`;
  });
}

const NAMED_ENTITIES = new Map([["&", "&amp;"], ["<", "&lt;"], [">", "&gt;"], ['"', "&quot;"]]);
