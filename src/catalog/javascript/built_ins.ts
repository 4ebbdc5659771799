import { argument, type Call, each, first, type Model } from "../../flow/dialect.ts";
import { HeapObject, itemsOf, list, listOf, native, record } from "../../flow/heap.ts";
import { taintsFrom } from "../../flow/taint.ts";
import {
  api,
  concat,
  derive,
  isCallable,
  join,
  NOTHING,
  objectValue,
  text,
  textOf,
  UNKNOWN,
  type Value,
  withTaints,
} from "../../flow/value.ts";
import { anyKey, anyValue, deepCopy, entriesOf, inherit, merge } from "../shared/collections.ts";
import { asJson } from "../shared/json.ts";
import { fixedText } from "../shared/strings.ts";
import { option } from "./calls.ts";

function defineProperty(
  { args: [target = NOTHING, key = UNKNOWN, descriptor = NOTHING], effects }: Call,
): Value {
  const getter = option(effects, descriptor, "get");
  const name = fixedText(key);
  if (getter === NOTHING) effects.store(target, key, option(effects, descriptor, "value"));
  else if (name !== undefined) effects.defineGetter(target, name, getter);
  return target;
}

function inheriting(call: Call, base: Value): Value {
  return inherit(call.effects, record({}), [base]);
}

/** A collection that holds whatever it was made from. */
function collection(call: Call): Value {
  const made = list([]);
  if (call.args.length > 0) {
    call.effects.store(made, undefined, call.effects.element(argument(call, 0)));
  }
  return made;
}

function fromEntries({ args: [entries = NOTHING], effects }: Call): Value {
  const made = record({});
  for (const entry of entries === NOTHING ? [] : itemsOf(entries) ?? [effects.element(entries)]) {
    effects.store(made, effects.member(entry, "0"), effects.member(entry, "1"));
  }
  return made;
}

function parseJson(call: Call): Value {
  const source = argument(call, 0);
  const content = fixedText(source);
  const quoted = content && /^"([^"\\]*)"$/.exec(content);
  if (quoted) return { ...source, texts: [quoted[1]] };
  if (!call.effects.isHandWritten) return derive(source);
  // It is an object, so that what the code adds to it is kept.
  const parsed = new HeapObject();
  parsed.isOpen = true;
  return join(derive(source), objectValue(parsed));
}

/** A library's data is not spelt out, and a replacer may give anything. */
function stringify({ args, effects }: Call): Value | undefined {
  const [data = NOTHING, replacer = NOTHING] = args;
  const isPlain = data.objects.length > 0 && data.names.length + replacer.objects.length === 0;
  if (!effects.isHandWritten || !isPlain) return undefined;
  const { taints } = derive(...args);
  const json = withTaints(text(asJson(effects, data)), taints);
  // The quotes of JSON do not keep a shell from running what stands between them.
  return taintsFrom(taints, "response", "decoded").length > 0 ? join(json, UNKNOWN) : json;
}

/**
 * Polyfills fetch built-ins by name through a package, whose code seems to give any built-in,
 * `Function` included. It is left to that code only if the name may lead to one that runs text.
 */
function builtInByName(call: Call): Value | undefined {
  const name = fixedText(argument(call, 0));
  return name === undefined || /\beval\b|Function(?!\.prototype\.toString)|constructor/.test(name)
    ? undefined
    : api(name.includes(".prototype.") ? "%method" : name.replaceAll("%", ""));
}

export const BUILT_IN_MODELS: readonly [string, Model][] = [
  ...each("Object.", "freeze seal preventExtensions", first),
  // Outside a module the parser takes a top-level `await (x)` for a call.
  ["await", first],
  ...each("", "Proxy String.raw", first),
  ["structuredClone", deepCopy],
  [
    "%rest",
    ({ args: [whole, ...keys], effects }) => effects.copy(whole, { omitted: keys.map(textOf) }),
  ],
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
  [
    "Object.setPrototypeOf",
    ({ args: [target = NOTHING, ...sources], effects }) => inherit(effects, target, sources),
  ],
  ["Object.create", (call) => inheriting(call, argument(call, 0))],
  ["Object.getPrototypeOf", (call) => {
    const object = argument(call, 0);
    return isCallable(object) ? join(record({ constructor: api("Function") }), object) : undefined;
  }],
  ["Object.defineProperty", defineProperty],
  ...each("", "Object.fromEntries Map WeakMap", fromEntries),
  ...each("", "Set WeakSet Array.from", collection),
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
  ...each("", "get-intrinsic call-bound call-bind/callBound", builtInByName),
  ["module.createRequire", () => api("require")],
  ["require.resolve", first],
  ...each<Model>("", "String encodeURI", (call) => concat([argument(call, 0)])),
  ["encodeURIComponent", (call) => derive(argument(call, 0))],
  ["JSON.parse", parseJson],
  ["JSON.stringify", stringify],
];

function isInvocable(receiver: Value): boolean {
  return isCallable(receiver) || receiver.names.length > 0;
}

export const BUILT_IN_METHODS: readonly [string, Model][] = [
  [
    "call",
    ({ receiver, args: [self, ...args], effects }) =>
      isInvocable(receiver) ? effects.invoke(receiver, args, self) : undefined,
  ],
  ["apply", ({ receiver, args: [self, args = NOTHING], effects }) => {
    return isInvocable(receiver)
      ? effects.invoke(receiver, itemsOf(args) ?? [effects.element(args)], self)
      : undefined;
  }],
  ["bind", ({ receiver, args: [self, ...bound] }) => {
    if (bound.length === 0) return receiver;
    return native(({ args, effects }) => effects.invoke(receiver, [...bound, ...args], self));
  }],
];
