// Properties and prototypes that are set or read by a call.
import { argument, type Call, each, first, inHandWritten, type Model } from "../../flow/dialect.ts";
import type { Effects } from "../../flow/effects.ts";
import { fieldsOf, itemsOf, listOf, record } from "../../flow/heap.ts";
import { setterName } from "../../flow/names.ts";
import {
  api,
  isCallable,
  join,
  NOTHING,
  text,
  textOf,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import { anyKey, anyValue, entriesOf, inherit, merge } from "../shared/collections.ts";
import { fixedText } from "../shared/strings.ts";
import { option } from "./calls.ts";

function define(effects: Effects, target: Value, key: Value, descriptor: Value): Value {
  const [getter, setter] = ["get", "set"].map((part) => option(effects, descriptor, part));
  const name = fixedText(key);
  if (getter === NOTHING) effects.store(target, key, option(effects, descriptor, "value"));
  else if (name !== undefined) effects.defineGetter(target, name, getter);
  if (setter !== NOTHING && name !== undefined && effects.isHandWritten) {
    effects.store(target, setterName(name), setter);
    for (const object of target.objects) object.hasAccessors = true;
  }
  return target;
}

function defineAll(effects: Effects, target: Value, descriptors: Value): Value {
  for (const [key, descriptor] of fieldsOf(descriptors)) {
    define(effects, target, text(key), descriptor);
  }
  return target;
}

function create(call: Call): Value {
  const made = inherit(call.effects, record({}), [argument(call, 0)]);
  return call.effects.isHandWritten ? defineAll(call.effects, made, argument(call, 1)) : made;
}

function prototypeOf(call: Call): Value | undefined {
  const object = argument(call, 0);
  return isCallable(object) ? join(record({ constructor: api("Function") }), object) : undefined;
}

const defineOne: Model = ({ args: [target = NOTHING, key = UNKNOWN, how = NOTHING], effects }) =>
  define(effects, target, key, how);

const setPrototype: Model = ({ args: [target = NOTHING, ...sources], effects }) =>
  inherit(effects, target, sources);

/** Polyfills and bundlers pass every object of a library through these, which would mix them up. */
const OF_HAND_WRITTEN: readonly [string, Model][] = [
  ["Object", first],
  ["Reflect.defineProperty", defineOne],
  ["Reflect.setPrototypeOf", setPrototype],
  [
    "Object.defineProperties",
    (call) => defineAll(call.effects, argument(call, 0), argument(call, 1)),
  ],
  ["Reflect.set", (call) => {
    call.effects.store(argument(call, 0), argument(call, 1), argument(call, 2));
    return UNKNOWN;
  }],
  [
    "Object.getOwnPropertyDescriptor",
    (call) => record({ value: call.effects.member(argument(call, 0), argument(call, 1)) }),
  ],
  ["util.inherits", ({ args, effects }) => {
    const [own = NOTHING, ...bases] = args.map((type) => effects.member(type, "prototype"));
    return inherit(effects, own, bases);
  }],
];

export const OBJECT_MODELS: readonly [string, Model][] = [
  ...each("Object.", "freeze seal preventExtensions", first),
  [
    "%rest",
    ({ args: [whole, ...keys], effects }) => effects.copy(whole, { omitted: keys.map(textOf) }),
  ],
  ["%with", ({ effects }) => {
    if (effects.isHandWritten) effects.unread("the names inside `with` are not followed");
    return NOTHING;
  }],
  ...each<Model>(
    "Object.",
    "keys getOwnPropertyNames",
    (call) => listOf(anyKey(call.effects, argument(call, 0))),
  ),
  ["Object.values", (call) => listOf(anyValue(call.effects, argument(call, 0)))],
  ["Object.entries", (call) => entriesOf(call.effects, argument(call, 0))],
  [
    "Object.assign",
    ({ args: [target = NOTHING, ...sources], effects }) => merge(effects, target, sources),
  ],
  ["Object.setPrototypeOf", setPrototype],
  ["Object.create", create],
  ["Object.getPrototypeOf", prototypeOf],
  ["Object.defineProperty", defineOne],
  ["Reflect.get", (call) => call.effects.member(argument(call, 0), argument(call, 1))],
  [
    "Reflect.apply",
    (call) =>
      call.effects.invoke(
        argument(call, 0),
        itemsOf(argument(call, 2)) ?? [UNKNOWN],
        argument(call, 1),
      ),
  ],
  [
    "Reflect.construct",
    (call) => call.effects.invoke(argument(call, 0), itemsOf(argument(call, 1)) ?? [UNKNOWN]),
  ],
  ...inHandWritten(OF_HAND_WRITTEN),
];
