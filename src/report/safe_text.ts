import { escapeControls } from "../text/escape.ts";

/**
 * Keeps a CI runner from obeying a log line. GitHub reads `::` at the start of a line and `##[`
 * anywhere; Azure reads `##vso[`.
 */
export function defuseWorkflowCommands(text: string): string {
  return text.replace(/##(vso)?\[/gi, "##$1\\[").replace(/^([^\S\n]*):(?=:)/gm, "$1:\\");
}

/** One line that holds nothing that a terminal or a CI log acts on. */
export function toSafeLine(text: string): string {
  return defuseWorkflowCommands(escapeControls(text));
}

/** JSON that parses to the same value, but holds nothing that a terminal or a CI log acts on. */
export function toSafeJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent)
    .replace(/[^\n -~]/gu, (character) => {
      return escapeControls(character) === character ? character : toUnicodeEscapes(character);
    })
    .replace(/#(?=#(?:vso)?\[)/gi, toUnicodeEscapes);
}

function toUnicodeEscapes(character: string): string {
  return character.replace(/[^]/g, (unit) => {
    return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}
