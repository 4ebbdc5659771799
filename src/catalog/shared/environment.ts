import type { EnvWrite } from "../../facts/code.ts";
import { argument, type Call, each, type Model } from "../../flow/dialect.ts";
import { list, listOf, record } from "../../flow/heap.ts";
import { ENVIRONMENT, isEnvironment, join, NOTHING, text, type Value } from "../../flow/value.ts";

const PREFIX = `${ENVIRONMENT}.`;

/** Any one name in the environment. */
function anyName({ effects }: Call): Value {
  return effects.element(effects.environment());
}

/** A copy of the environment inherits its methods, and is made to be given to a child. */
function scopeOf({ receiver }: Call): EnvWrite["scope"] {
  return receiver.objects.length > 0 && !isEnvironment(receiver) ? "child" : "process";
}

/** Methods of the environment as a mapping. */
export const ENVIRONMENT_MODELS: ReadonlyMap<string, Model> = new Map<string, Model>([
  ...each<Model>(PREFIX, "get pop", (call) => {
    return join(call.effects.readVariable(argument(call, 0, "key")), argument(call, 1, "default"));
  }),
  [`${PREFIX}hasOwnProperty`, () => NOTHING],
  [`${PREFIX}keys`, (call) => listOf(anyName(call))],
  [`${PREFIX}values`, ({ effects }) => listOf(effects.readEnvironment())],
  [`${PREFIX}items`, (call) => listOf(list([anyName(call), call.effects.readEnvironment()]))],
  [`${PREFIX}copy`, (call) => {
    const { effects, receiver } = call;
    if (scopeOf(call) === "child") return effects.copy(receiver);
    const copy = record({});
    copy.objects[0].inherit(effects.environment());
    return copy;
  }],
  [`${PREFIX}setdefault`, (call) => {
    call.effects.writeVariable(argument(call, 0), argument(call, 1), scopeOf(call));
    return argument(call, 1);
  }],
  [`${PREFIX}update`, (call) => {
    call.effects.writeVariables(argument(call, 0), scopeOf(call));
    for (const [name, value] of call.named ?? []) {
      call.effects.writeVariable(text(name), value, scopeOf(call));
    }
    return NOTHING;
  }],
]);
