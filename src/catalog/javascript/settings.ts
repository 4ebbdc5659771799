// These packages hand out the whole environment only when they are asked to. With every branch
// taken, each option that they parse would seem to hold it.
import { argument, type Call, type Model } from "../../flow/dialect.ts";
import { fieldsOf, native, record } from "../../flow/heap.ts";
import { join, NOTHING, UNKNOWN, type Value, withTaints } from "../../flow/value.ts";
import { option } from "./calls.ts";

/** Options that the user may give, or leave at their defaults. */
function typed(defaults: Iterable<readonly [string, Value]>): Value {
  const fields = [...defaults].map(([name, value]) => [name, join(value, UNKNOWN)]);
  return join(record(Object.fromEntries(fields)), UNKNOWN);
}

function meow({ args, effects }: Call): Value {
  const flags = fieldsOf(option(effects, args.at(-1) ?? NOTHING, "flags"));
  const defaults = [...flags].map(([name, flag]) =>
    [name, option(effects, flag, "default")] as const
  );
  return join(record({ flags: typed(defaults) }), UNKNOWN);
}

function yargsParser(call: Call): Value | undefined {
  const settings = (name: string): Value => option(call.effects, argument(call, 1), name);
  return settings("envPrefix") === NOTHING ? typed(fieldsOf(settings("default"))) : undefined;
}

/** A chain such as `.required().default("a").asString()`. */
function variable(value: Value): Value {
  const chain = record({});
  const step: Model = ({ name, args: [given = NOTHING] }) => {
    if (name.startsWith("as")) return value;
    return name === "default" ? variable(join(value, given)) : chain;
  };
  chain.objects[0].add(undefined, native(step));
  return withTaints(chain, value.taints);
}

export const SETTINGS_MODELS: readonly [string, Model][] = [
  ["meow", meow],
  ["yargs-parser", yargsParser],
  ["env-var.get", ({ args: [name], effects }) => name && variable(effects.readVariable(name))],
];
