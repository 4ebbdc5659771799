import { argument, type Call, each, first, type Model } from "../../flow/dialect.ts";
import type { Encoding } from "../../flow/effects.ts";
import { fieldsOf, itemsOf, list, listOf, native, record } from "../../flow/heap.ts";
import {
  api,
  concat,
  derive,
  isCallable,
  join,
  NOTHING,
  text,
  textOf,
  UNKNOWN,
  type Value,
  withTaints,
} from "../../flow/value.ts";
import { anyKey, anyValue, entriesOf, merge } from "../shared/collections.ts";
import { fixedText } from "../shared/strings.ts";
import { callBack, option } from "./calls.ts";

const ENCODINGS = new Map<string, Encoding>([["base64", "base64"], ["base64url", "base64"], [
  "hex",
  "hex",
]]);

function decoding(encoding: Encoding): Model {
  return (call) => {
    const decoded = call.effects.decode(argument(call, 0), encoding);
    callBack(call, [NOTHING, decoded]);
    return decoded;
  };
}

function fromCharacterCodes({ args, effects }: Call): Value {
  const codes = args.map((code) => Number(fixedText(code) ?? NaN));
  if (codes.some((code) => !(code >= 0 && code < 256))) {
    return effects.decode(derive(...args), "encrypted");
  }
  const hex = codes.map((code) => code.toString(16).padStart(2, "0")).join("");
  return codes.length > 2 ? effects.decode(text(hex), "hex") : text(String.fromCharCode(...codes));
}

function bufferFrom(call: Call): Value {
  const data = argument(call, 0);
  const encoding = ENCODINGS.get(textOf(argument(call, 1)));
  if (encoding) return call.effects.decode(data, encoding);
  const codes = data.texts.length === 0 && itemsOf(data);
  return codes && codes.length > 2 && codes.every((code) => fixedText(code) !== undefined) &&
      call.effects.isFirstParty
    ? fromCharacterCodes({ ...call, args: codes })
    : concat([data]);
}

function makePromise(call: Call): Value {
  const settled = record({});
  const resolve = native(({ args, effects }) => {
    effects.store(settled, "value", args[0] ?? NOTHING);
    return NOTHING;
  });
  call.effects.invoke(argument(call, 0), [resolve, native(() => NOTHING)]);
  const value = call.effects.member(settled, "value");
  return value === NOTHING ? UNKNOWN : value;
}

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
  return merge(call.effects, record({}), [base]);
}

function promisify(call: Call): Value {
  const wrapped = argument(call, 0);
  if (wrapped.names.length > 0) return wrapped;
  return native(({ args, effects }) => {
    let answer = NOTHING;
    const callback = native((done) => answer = join(answer, argument(done, 1)));
    effects.invoke(wrapped, [...args, callback]);
    return answer;
  });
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
  return quoted ? { ...source, texts: [quoted[1]] } : derive(source);
}

function pipe(call: Call, source: Value, destination: Value): Value {
  const write = option(call.effects, destination, "write");
  if (!isCallable(write)) return derive(source, destination);
  call.effects.invoke(write, [derive(source)], destination);
  return destination;
}

export const LANGUAGE_MODELS: readonly [string, Model][] = [
  ...each("Object.", "freeze seal preventExtensions", first),
  // Outside a module the parser takes a top-level `await (x)` for a call.
  ["await", first],
  ...each("", "Promise.resolve structuredClone Proxy String.raw", first),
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
    ({ args: [target = NOTHING, ...sources], effects }) => merge(effects, target, sources),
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
  ["Promise", makePromise],
  ...each<Model>("Promise.", "all allSettled", first),
  ...each<Model>("Promise.", "race any", (call) => call.effects.element(argument(call, 0))),
  ["util.promisify", promisify],
  ["module.createRequire", () => api("require")],
  ["require.resolve", first],
  ...each<Model>("", "String encodeURI", (call) => concat([argument(call, 0)])),
  ["encodeURIComponent", (call) => derive(argument(call, 0))],
  ["JSON.parse", parseJson],
  ["btoa", (call) => call.effects.encode(argument(call, 0), "base64")],
  ["atob", decoding("base64")],
  ...each("", "decodeURIComponent decodeURI unescape", decoding("url")),
  ...each(
    "zlib.",
    "inflate inflateSync inflateRawSync gunzip gunzipSync unzipSync brotliDecompressSync",
    decoding("compressed"),
  ),
  ["crypto.createDecipheriv().update", decoding("encrypted")],
  ["crypto.createCipheriv().update", (call) => call.effects.encode(argument(call, 0), "encrypted")],
  ...each("String.", "fromCharCode fromCodePoint", fromCharacterCodes),
  ...each("", "Buffer.from Buffer Uint8Array Uint8Array.from", bufferFrom),
  ...each<Model>(
    "",
    "TextDecoder().decode TextEncoder().encode",
    (call) => concat([argument(call, 0)]),
  ),
  ...each<Model>("", "stream.pipeline", (call) => {
    const [source = NOTHING, ...stages] = call.args.filter((stage) => !isCallable(stage));
    return stages.reduce((flow, stage) => pipe(call, flow, stage), source);
  }),
];

function then({ receiver, args: [next = NOTHING, failed], effects }: Call): Value {
  if (failed) effects.invoke(failed, [UNKNOWN]);
  return next === NOTHING ? receiver : effects.invoke(next, [receiver]);
}

function afterwards(call: Call): Value {
  callBack(call, [UNKNOWN]);
  return call.receiver;
}

/** A listener gets what the emitter receives, and later what the code emits on it. */
function listen(call: Call): Value {
  const { receiver, args: [event = UNKNOWN, listener = NOTHING], effects } = call;
  const name = textOf(event);
  const received = /^(?:error|close|exit)$/.test(name) ? [] : receiver.taints;
  callBack(call, [withTaints(UNKNOWN, received)]);
  effects.store(receiver, `%on ${name}`, listener);
  return receiver;
}

function emit({ receiver, args: [event = UNKNOWN, ...payload], effects }: Call): Value {
  const listeners = option(effects, receiver, `%on ${textOf(event)}`);
  if (isCallable(listeners) && derive(...payload).taints.length > 0) {
    effects.invoke(listeners, payload);
  }
  return UNKNOWN;
}

function callable(receiver: Value): boolean {
  return isCallable(receiver) || receiver.names.length > 0;
}

export const LANGUAGE_METHODS: readonly [string, Model][] = [
  ["then", then],
  ...each("", "catch finally", afterwards),
  ...each("", "on once addListener addEventListener", listen),
  ["emit", emit],
  ...each<Model>("", "pipe pipeTo", (call) => pipe(call, call.receiver, argument(call, 0))),
  [
    "call",
    ({ receiver, args: [self, ...args], effects }) =>
      callable(receiver) ? effects.invoke(receiver, args, self) : undefined,
  ],
  ["apply", ({ receiver, args: [self, args = NOTHING], effects }) => {
    return callable(receiver)
      ? effects.invoke(receiver, itemsOf(args) ?? [effects.element(args)], self)
      : undefined;
  }],
  ["bind", ({ receiver, args: [self, ...bound] }) => {
    if (bound.length === 0) return receiver;
    return native(({ args, effects }) => effects.invoke(receiver, [...bound, ...args], self));
  }],
  ["toString", ({ receiver, args: [format = NOTHING], effects }) => {
    const encoding = ENCODINGS.get(textOf(format));
    return encoding ? effects.encode(receiver, encoding) : concat([receiver]);
  }],
];

/** A compiler's helper. Its own code is run after all if it is handed a secret. */
function helper(model: Model): Model {
  return (call) => call.args.some((value) => value.taints.length > 0) ? undefined : model(call);
}

export const exportGetters: Model = ({ args: [target = NOTHING, getters = NOTHING], effects }) => {
  for (const [name, getter] of fieldsOf(getters)) effects.defineGetter(target, name, getter);
  return NOTHING;
};

/** What esbuild, TypeScript and Babel wrap modules and async functions in. */
export const COMPILER_HELPERS: readonly [string, Model][] = [
  ...each(
    "",
    `__toESM __toCommonJS __importStar __importDefault _interopRequireDefault _interopRequireWildcard
    _interopDefault _interopNamespace _interopNamespaceDefault`,
    helper(first),
  ),
  ["__exportStar", helper((call) => merge(call.effects, argument(call, 1), [argument(call, 0)]))],
  ["__reExport", helper((call) => merge(call.effects, argument(call, 0), [argument(call, 1)]))],
  ...each(
    "",
    "__awaiter __async",
    helper(({ args, effects }) => effects.invoke(args.at(-1) ?? NOTHING, [], args[0])),
  ),
];
