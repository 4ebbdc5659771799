import { posix } from "node:path";
import { argument, first, type Model } from "../../flow/dialect.ts";
import { HOLE } from "../../flow/text.ts";
import { concat, mapTexts, NOTHING, type Value } from "../../flow/value.ts";
import { add, COLLECTION_METHODS } from "./collections.ts";
import { ENVIRONMENT_MODELS } from "./environment.ts";
import { STRING_METHODS } from "./strings.ts";

export function joinPath(parts: readonly Value[]): Value {
  return concat(parts, "/");
}

export function dirname(path: Value): Value {
  return mapTexts(path, (content) => {
    // Going above a folder whose place is unknown must not give the current folder.
    if (/^(?:~|\$[A-Z]+)$|\/\.\.$/.test(content)) return `${content}/..`;
    return content.includes("/") || !content.includes(HOLE) ? posix.dirname(content) : HOLE;
  });
}

export function basename(path: Value): Value {
  return mapTexts(path, (content) => posix.basename(content));
}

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
]);

/** Methods by name, for receivers that no dialect knows better. */
export const SHARED_METHODS: ReadonlyMap<string, Model> = new Map([
  ...STRING_METHODS,
  ...COLLECTION_METHODS,
]);
