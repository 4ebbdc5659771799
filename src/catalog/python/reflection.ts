// Attributes that are reached by name, or through a class.
import { argument, each, first, type Model } from "../../flow/dialect.ts";
import { join, joinAll, NOTHING, objectValue, UNKNOWN } from "../../flow/value.ts";
import type { Rows } from "./support.ts";

const getAttribute: Model = (call) => {
  return join(call.effects.member(argument(call, 0), argument(call, 1)), argument(call, 2));
};

const setAttribute: Model = (call) => {
  call.effects.store(argument(call, 0), argument(call, 1), argument(call, 2));
  return NOTHING;
};

/** The class of an instance. That of anything else is unknown, and gives away nothing. */
const classOf: Model = ({ args, effects }) => {
  if (args.length !== 1 || !effects.isHandWritten) return undefined;
  const classes = args[0].objects.flatMap(({ bases = [] }) => bases.slice(0, 1))
    .flatMap(({ objects }) => objects.filter(({ callable }) => callable?.kind === "class"));
  return classes.length === 0 ? undefined : join(UNKNOWN, joinAll(classes.map(objectValue)));
};

export const REFLECTION_MODELS: Rows = [
  ...each("", "getattr object.__getattribute__", getAttribute),
  ...each("", "setattr object.__setattr__", setAttribute),
  ["type", classOf],
  ["vars", first],
];
