import { argument, type Call, each, type Model } from "../../flow/dialect.ts";
import { fieldsOf, itemsOf, keysOf, list, listOf } from "../../flow/heap.ts";
import { replacedFields } from "../../flow/merges.ts";
import {
  concat,
  derive,
  isCallable,
  isEnvironment,
  join,
  joinAll,
  NOTHING,
  objectValue,
  text,
  UNKNOWN,
  type Value,
  withTaints,
} from "../../flow/value.ts";
import type { Effects } from "../../flow/effects.ts";
import { eachItem, extend, isList } from "./lists.ts";

/** Lists this short are mapped item by item, which keeps their order and their texts apart. */
const MAX_UNROLLED = 24;

/** The environment inside a value: itself, or spread into a record. */
function environmentIn(value: Value): Value | undefined {
  const candidates = [value, ...value.objects.flatMap((object) => object.bases ?? [])];
  return candidates.find(isEnvironment);
}

export function anyKey(effects: Effects, mapping: Value): Value {
  const environment = environmentIn(mapping);
  return environment ? effects.element(environment) : keysOf(mapping);
}

export function anyValue(effects: Effects, mapping: Value): Value {
  return environmentIn(mapping) ? effects.readEnvironment() : effects.member(mapping, UNKNOWN);
}

export function entriesOf(effects: Effects, mapping: Value): Value {
  return listOf(list([anyKey(effects, mapping), anyValue(effects, mapping)]));
}

/** Copies the fields of `sources` into `target`, over its own. */
export function merge(effects: Effects, target: Value, sources: readonly Value[]): Value {
  for (const source of sources) {
    if (isEnvironment(target)) effects.writeVariables(source, "process");
    for (const object of target.objects) {
      for (const [key, value] of replacedFields(object, source)) {
        effects.store(objectValue(object), key, value);
      }
    }
  }
  return inherit(effects, target, sources);
}

/** Gives `target` those fields of `sources` that it lacks. */
export function inherit(effects: Effects, target: Value, sources: readonly Value[]): Value {
  for (const source of sources) {
    for (const object of target.objects) object.inherit(source);
    // Inheriting wakes nobody, and a callback may be waiting for a secret to arrive.
    if (source.taints.length > 0 && !environmentIn(source)) {
      effects.store(target, UNKNOWN, derive(source));
    }
  }
  return target.objects.length > 0 ? target : joinAll([target, ...sources]);
}

export const deepCopy: Model = (call) => call.effects.copy(argument(call, 0), { isDeep: true });

/** `left + right`, for lists as for text. */
export function add(effects: Effects, parts: readonly Value[]): Value {
  if (!parts.some(isList)) return concat(parts);
  const sum = list(parts.flatMap((part) => eachItem(effects, part)));
  sum.objects[0].isShuffled = parts.some((part) => part.objects[0]?.isShuffled);
  return sum;
}

/** Calls back with each item, and gives the results. */
export function visit({ receiver, args, effects, name }: Call): Value | undefined {
  if (!isCallable(args[0] ?? NOTHING) && !args[0]?.names.length) return undefined;
  const maps = receiver.objects.filter(({ isMap }) => isMap);
  if (name === "forEach" && maps.length > 0) {
    visitEntries(effects, { ...NOTHING, objects: maps }, args[0]);
    if (maps.length === receiver.objects.length && receiver.taints.length === 0) return NOTHING;
  }
  const items = effects.isFirstParty && receiver.taints.length === 0
    ? itemsOf(receiver)
    : undefined;
  if (items?.length && items.length <= MAX_UNROLLED) {
    return list(items.map((item) => effects.invoke(args[0], [item, UNKNOWN])));
  }
  return listOf(effects.invoke(args[0], [effects.element(receiver), UNKNOWN]));
}

function visitEntries(effects: Effects, map: Value, callback: Value): void {
  const fields = fieldsOf(map);
  const isSpelledOut = fields.size > 0 && fields.size <= MAX_UNROLLED &&
    !map.objects.some(({ hasRest }) => hasRest);
  if (!isSpelledOut) return void effects.invoke(callback, [anyValue(effects, map), keysOf(map)]);
  for (const [key, value] of fields) effects.invoke(callback, [value, text(key)]);
}

/** A method that tests each item, and whose result depends on the items and not on the tests. */
function testing(result: (call: Call) => Value): Model {
  return (call) => visit(call) && result(call);
}

function lookUp(call: Call): Value | undefined {
  const { receiver, effects } = call;
  if (call.args.length === 0 || (receiver.names.length > 0 && receiver.taints.length === 0)) {
    return undefined;
  }
  return join(effects.member(receiver, call.args[0]), argument(call, 1, "default"));
}

function update(call: Call): Value {
  const { receiver, args, named, effects } = call;
  // A hash also has `update`, and gives nothing of its input back.
  if (receiver.names.some((name) => /hash|hmac|sign/i.test(name))) return receiver;
  for (const source of effects.isHandWritten ? args : []) {
    if (isList(receiver)) extend(call, source);
    else if (isList(source)) storeEntries(effects, receiver, source);
  }
  const merged = merge(effects, receiver, args);
  for (const [key, value] of named ?? []) effects.store(receiver, key, value);
  return merged;
}

/** Puts each pair of a key and a value in `target`. */
export function storeEntries(effects: Effects, target: Value, entries: Value): void {
  for (const entry of eachItem(effects, entries)) {
    effects.store(target, effects.member(entry, "0"), effects.member(entry, "1"));
  }
}

function reduce({ receiver, args, effects }: Call): Value {
  const [step = NOTHING, initial = withTaints(UNKNOWN, receiver.taints)] = args;
  return join(initial, effects.invoke(step, [initial, effects.element(receiver), UNKNOWN]));
}

/** Methods of lists and mappings that the languages share. */
export const COLLECTION_METHODS: readonly [string, Model][] = [
  ...each<Model>("", "set setdefault", (call) => {
    call.effects.store(call.receiver, argument(call, 0), argument(call, 1));
    return call.name === "set" ? call.receiver : argument(call, 1);
  }),
  ["update", update],
  ["get", lookUp],
  ["keys", ({ receiver, effects }) => listOf(anyKey(effects, receiver))],
  ["values", ({ receiver, effects }) => listOf(anyValue(effects, receiver))],
  ...each<Model>("", "items entries", ({ receiver, effects }) => entriesOf(effects, receiver)),
  ["copy", ({ receiver, effects }) => effects.copy(receiver)],
  ["concat", ({ receiver, args, effects }) => add(effects, [receiver, ...args])],
  ...each("", "map forEach", visit),
  ["flatMap", (call) => {
    const mapped = visit(call);
    return mapped &&
      listOf(
        join(call.effects.element(mapped), call.effects.element(call.effects.element(mapped))),
      );
  }],
  ["filter", testing(({ receiver }) => receiver)],
  ...each("", "find findLast", testing(({ receiver, effects }) => effects.element(receiver))),
  ...each("", "some every findIndex", testing(() => UNKNOWN)),
  ...each("", "reduce reduceRight", reduce),
];
