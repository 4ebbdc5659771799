import { argument, first, type Model } from "../../flow/dialect.ts";
import { listOf } from "../../flow/heap.ts";
import { NOTHING } from "../../flow/value.ts";
import { add, COLLECTION_METHODS } from "./collections.ts";
import { GUARDED_CUT, guardedCut } from "./cuts.ts";
import { ENVIRONMENT_MODELS } from "./environment.ts";
import { itemsFrom, LIST_METHODS } from "./lists.ts";
import { basename, dirname, joinPath } from "./paths.ts";
import { STRING_METHODS } from "./strings.ts";

/** Operations that a lowering can call by an `api` node, in any language. */
export const SHARED_MODELS: ReadonlyMap<string, Model> = new Map<string, Model>([
  ...ENVIRONMENT_MODELS,
  ["%add", ({ args, effects }) => add(effects, args)],
  ["%invoke", ({ args: [callee = NOTHING, receiver, ...args], named, effects }) => {
    return effects.invoke(callee, args, receiver, named);
  }],
  ["%joinPath", ({ args }) => joinPath(args)],
  ["%dirname", (call) => dirname(argument(call, 0))],
  ["%basename", (call) => basename(argument(call, 0))],
  ["%identity", first],
  ["%itemsFrom", itemsFrom],
  ["%listOf", (call) => listOf(argument(call, 0))],
  [GUARDED_CUT, guardedCut],
]);

/** Methods by name, for receivers that no dialect knows better. */
export const SHARED_METHODS: ReadonlyMap<string, Model> = new Map([
  ...STRING_METHODS,
  ...LIST_METHODS,
  ...COLLECTION_METHODS,
]);
