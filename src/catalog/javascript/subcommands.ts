import type { Model } from "../../flow/dialect.ts";
import { isHandWritten } from "../../flow/frame.ts";
import { HOLE } from "../../flow/text.ts";
import { api, isCallable, NOTHING, textOf, type Value } from "../../flow/value.ts";

/** The words of the command line, from some place on. */
const WORDS = "%words";
const ONE_WORD = /^(?:process\.argv|Bun\.argv|Deno\.args|%words)\.\d$/;

/** A word with a default may be chosen although nobody typed it. */
function isTyped({ texts, names, objects }: Value): boolean {
  return names.length > 0 && names.every((name) => ONE_WORD.test(name)) &&
    objects.length === 0 && texts.every((content) => content === HOLE);
}

/** A call of `method` on a program, whose last argument handles the subcommand `name`. */
const declare: Model = ({ args: [program, name, method, ...given], effects }) => {
  const callee = effects.member(program, method);
  const isOwnMethod = callee.objects
    .some(({ callable }) => callable?.kind === "closure" && isHandWritten(callable.unit));
  // An `action` of the plugin's own is that of a subclass, which hands the handler on.
  if (isOwnMethod && textOf(method) !== "action") return effects.invoke(callee, given, program);
  // Those before the handler run at once, to declare its options.
  for (const builder of given.slice(0, -1).filter(isCallable)) effects.invoke(builder, [program]);
  effects.invokeOnRequest(given.at(-1)!, textOf(name));
  return program;
};

export const SUBCOMMAND_MODELS: readonly [string, Model][] = [
  ["process.argv.slice", () => api(WORDS)],
  ["%subcommand", declare],
  ["%enterSubcommand", ({ args: [word, name], effects }) => {
    effects.enterSubcommand(isTyped(word) ? textOf(name) : undefined);
    return NOTHING;
  }],
  ["%leaveSubcommand", ({ effects }) => {
    effects.leaveSubcommand();
    return NOTHING;
  }],
];
