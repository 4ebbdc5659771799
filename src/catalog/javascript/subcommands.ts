import { argument, type Model } from "../../flow/dialect.ts";
import { HOLE } from "../../flow/text.ts";
import { api, NOTHING, textOf, type Value } from "../../flow/value.ts";

/** The words of the command line, from some place on. */
const WORDS = "%words";
const ONE_WORD = /^(?:process\.argv|Bun\.argv|Deno\.args|%words)\.\d$/;

/** A word with a default may be chosen although nobody typed it. */
function isTyped({ texts, names, objects }: Value): boolean {
  return names.length > 0 && names.every((name) => ONE_WORD.test(name)) &&
    objects.length === 0 && texts.every((content) => content === HOLE);
}

export const SUBCOMMAND_MODELS: readonly [string, Model][] = [
  ["process.argv.slice", () => api(WORDS)],
  ["%subcommand", (call) => {
    call.effects.invokeOnRequest(argument(call, 1), textOf(argument(call, 2)));
    return argument(call, 0);
  }],
  ["%enterSubcommand", ({ args: [word, name], effects }) => {
    effects.enterSubcommand(isTyped(word) ? textOf(name) : undefined);
    return NOTHING;
  }],
  ["%leaveSubcommand", ({ effects }) => {
    effects.leaveSubcommand();
    return NOTHING;
  }],
];
