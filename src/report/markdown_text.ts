import { escapeControls } from "../text/escape.ts";

const ENTITIES = new Map([["&", "&amp;"], ["<", "&lt;"], [">", "&gt;"]]);

/** Text that Markdown shows as it is: no markup, no HTML, no link, no mention of a user. */
export function escapeMarkdown(text: string): string {
  return escapeControls(text)
    .replace(/[\\`*[\]|~$#]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/\/|:)|(?<=www)\.|(?<=\])\(/gi, "\\$&")
    .replace(/[&<>]/g, (character) => ENTITIES.get(character)!)
    // Code hosts find mentions and addresses after they have undone backslashes.
    .replace(/@(?=\w)/g, "@&#8203;");
}

/** Text in a code font. A code span cannot hold every character, nor a bar inside a table. */
export function markdownCode(text: string): string {
  const shown = escapeControls(text).trim();
  if (shown === "") return "";
  return /[`<>[\]|]/.test(shown) ? `<code>${escapeMarkdown(shown)}</code>` : `\`${shown}\``;
}

/** A table of cells that are already escaped. */
export function markdownTable(header: readonly string[], rows: readonly string[][]): string {
  const lines = [header, header.map(() => "-"), ...rows];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
