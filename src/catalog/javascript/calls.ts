import type { Call } from "../../flow/dialect.ts";
import type { Effects } from "../../flow/effects.ts";
import { HOLE } from "../../flow/text.ts";
import { isCallable, NOTHING, type Value } from "../../flow/value.ts";

/** Calls the callback among a call's arguments, if it has one. */
export function callBack(call: Call, args: readonly Value[]): void {
  const callback = call.args.findLast(isCallable);
  if (callback) call.effects.invoke(callback, args);
}

/** The first of some options that an options object has. NOTHING if it has none, or is unknown. */
export function option(effects: Effects, options: Value, ...keys: string[]): Value {
  if (options.objects.length === 0) return NOTHING;
  const known: Value = { ...NOTHING, objects: options.objects };
  return keys.map((key) => effects.member(known, key)).find((value) => value !== NOTHING) ??
    NOTHING;
}

/** Whether an option is seen to be switched on. One that might come from a spread is not. */
export function isSet(effects: Effects, options: Value, ...keys: string[]): boolean {
  return option(effects, options, ...keys).texts.some((content) => content !== HOLE);
}
