import { argument, type Call, each, first, inHandWritten, type Model } from "../../flow/dialect.ts";
import { HeapObject, list, listOf, native, record } from "../../flow/heap.ts";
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
import { deepCopy, storeEntries, visit } from "../shared/collections.ts";
import { asJson } from "../shared/json.ts";
import { eachItem, isList } from "../shared/lists.ts";
import { fixedText } from "../shared/strings.ts";

/** A collection that holds whatever it was made from. */
function collection(call: Call): Value {
  const made = list([]);
  if (call.args.length > 0) {
    call.effects.store(made, undefined, call.effects.element(argument(call, 0)));
  }
  return made;
}

function fromEntries({ args: [entries = NOTHING], effects, name }: Call): Value {
  const made = record({});
  if (entries !== NOTHING) storeEntries(effects, made, entries);
  made.objects[0].isMap = name === "Map" && effects.isHandWritten;
  return made;
}

/** A lone number is a length, and no item. */
function arrayOf({ args }: Call): Value {
  if (args.length !== 1) return list(args);
  return listOf(/^\d+$/.test(textOf(args[0])) ? UNKNOWN : args[0]);
}

function arrayFrom(call: Call): Value {
  const made = collection(call);
  const mapped = call.effects.isHandWritten &&
    visit({ ...call, receiver: made, args: call.args.slice(1) });
  // The function is often a step in an encoding, through which nothing is followed.
  return mapped ? withTaints(mapped, derive(made).taints) : made;
}

function groupBy(call: Call): Value {
  const items = collection(call);
  visit({ ...call, receiver: items, args: call.args.slice(1) });
  const groups = record({});
  call.effects.store(groups, UNKNOWN, items);
  return groups;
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
  // Outside a module the parser takes a top-level `await (x)` for a call.
  ["await", first],
  ...each("", "Proxy String.raw", first),
  ["structuredClone", deepCopy],
  ...each("", "Object.fromEntries Map WeakMap", fromEntries),
  ...each("", "Set WeakSet", collection),
  ["Array.from", arrayFrom],
  ...inHandWritten([
    ["Object.groupBy", groupBy],
    ...each<Model>("", "Array Array.of", arrayOf),
  ]),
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
      ? effects.invoke(receiver, eachItem(effects, args), self)
      : undefined;
  }],
  ["next", ({ receiver, effects }) => {
    return isList(receiver)
      ? record({ value: effects.element(receiver), done: UNKNOWN })
      : undefined;
  }],
  ["bind", ({ receiver, args: [self, ...bound] }) => {
    if (bound.length === 0) return receiver;
    return native(({ args, effects }) => effects.invoke(receiver, [...bound, ...args], self));
  }],
];
