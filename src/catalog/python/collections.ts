import { argument, type Call, each, first, inHandWritten, type Model } from "../../flow/dialect.ts";
import { fieldsOf, HeapObject, itemsOf, list, listOf, native, record } from "../../flow/heap.ts";
import {
  derive,
  ENVIRONMENT,
  isCallable,
  join,
  joinAll,
  NOTHING,
  objectValue,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import { deepCopy } from "../shared/collections.ts";
import { partOf, shuffle } from "../shared/lists.ts";
import { fixedText } from "../shared/strings.ts";
import { callMethod, keyword, type Rows } from "./support.ts";

/** What a `for` loop receives: a list's items, a mapping's keys, or an iterator's values. */
function iterate(call: Call, collection: Value): Value {
  const iterator = collection.objects.length > 0 && collection.names.length === 0
    ? call.effects.member(collection, "__iter__")
    : NOTHING;
  const items = isCallable(iterator) ? call.effects.invoke(iterator, [], collection) : collection;
  return call.effects.element(items);
}

/** What `with` binds: the manager, and whatever its own method for entering gives. */
const enter: Model = ({ args: [manager = NOTHING], effects }) => {
  if (manager.objects.length === 0) return manager;
  const methods = ["__enter__", "__aenter__"]
    .map((name) => effects.member({ ...NOTHING, objects: manager.objects }, name))
    .filter(isCallable);
  const given = joinAll(methods.map((method) => effects.invoke(method, [], manager)));
  // The method often narrows a field, which keeps its wider path too. That must not be blamed.
  return join(manager, given.texts.length > 0 ? { ...given, texts: UNKNOWN.texts } : given);
};

const anyItem = (call: Call, position = 0) => iterate(call, argument(call, position));

const toList: Model = (call) => {
  if (call.args.length === 0) return list([]);
  return itemsOf(call.args[0])
    ? partOf(call.effects, call.args[0], (items) => items)
    : listOf(anyItem(call));
};

const toDictionary: Model = (call) => {
  const object = new HeapObject();
  for (const given of call.args) {
    if (!itemsOf(given)) object.inherit(given);
    else object.add(undefined, call.effects.member(call.effects.element(given), "1"));
  }
  for (const [key, value] of call.named ?? []) object.add(key, value);
  const isCopy = call.args.length === 1 && !call.named && call.args[0].names.includes(ENVIRONMENT);
  return isCopy ? callMethod(call, call.args[0], "copy") : objectValue(object);
};

/** Calls the first argument with an item of each of the others. */
export function mapAll(call: Call): Value {
  const [callee = NOTHING, ...sources] = call.args;
  const items = callee.names.includes("chr") ? itemsOf(argument(call, 1)) : undefined;
  if (items) return list(items.map((item) => call.effects.invoke(callee, [item])));
  return listOf(call.effects.invoke(callee, sources.map((source) => iterate(call, source))));
}

/** Gives any item of the argument at `position`, once a test or a key has been called with it. */
function examined(call: Call, position: number, examiner: Value): Value {
  const item = anyItem(call, position);
  if (isCallable(examiner) && call.effects.isHandWritten) call.effects.invoke(examiner, [item]);
  return item;
}

const sorted: Model = (call) => {
  examined(call, 0, keyword(call, "key"));
  return shuffle(call, toList(call)!);
};

const reduce: Model = (call) => {
  const item = anyItem(call, 1);
  const initial = call.args[2] ?? item;
  return join(initial, call.effects.invoke(argument(call, 0), [initial, item]));
};

/** Each key that is read gets a value of its own, and all unknown keys share one. */
const defaultDictionary: Model = (call) => {
  const made = record({});
  const factory = argument(call, 0);
  if (factory === NOTHING || !call.effects.isHandWritten) return made;
  const type = record({
    __getitem__: ({ args: [key], effects }) => {
      const name = fixedText(key);
      const held = name ? effects.member(made, key) : made.objects[0].rest?.value ?? NOTHING;
      if (held === NOTHING) effects.store(made, key, effects.invoke(factory, []));
      return effects.member(made, key);
    },
  });
  type.objects[0].hasAccessors = true;
  made.objects[0].inherit(type);
  return made;
};

const keepFields: Model = ({ args: [target, fields], effects }) => {
  for (const [key, value] of fieldsOf(fields)) effects.store(target, key, value);
  return target;
};

const zip: Model = (call) => listOf(list(call.args.map((given) => iterate(call, given))));

/** In a library these are left to the guess for any function of the standard library. */
const OF_HAND_WRITTEN: Rows = [
  ["functools.reduce", reduce],
  ...each("itertools.", "zip_longest product", zip),
  ...each<Model>(
    "",
    "itertools.cycle itertools.islice random.sample",
    (call) => listOf(anyItem(call)),
  ),
  ["itertools.chain.from_iterable", (call) => listOf(iterate(call, anyItem(call)))],
  ["heapq.heappush", (call) => {
    call.effects.store(shuffle(call, argument(call, 0)), undefined, argument(call, 1));
    return NOTHING;
  }],
  ["heapq.heappop", (call) => anyItem(call)],
  ["argparse.Namespace", toDictionary],
  ["dataclasses.replace", toDictionary],
  ["contextlib.nullcontext", first],
];

const partial: Model = ({ args: [callee = NOTHING, ...bound], named = new Map() }) =>
  native((call) => {
    const all = new Map([...named, ...call.named ?? []]);
    return call.effects.invoke(callee, [...bound, ...call.args], NOTHING, all);
  });

/** The function, and its wrapper if that is the plugin's own. */
const decorated: Model = (call) => {
  const wrappers = argument(call, 1).objects.filter((object) => object.callable);
  return joinAll([argument(call, 0), ...wrappers.map(objectValue)]);
};

const dataField: Model = (call) => {
  const factory = keyword(call, "default_factory");
  return factory === NOTHING ? keyword(call, "default") : call.effects.invoke(factory, []);
};

export const COLLECTION_MODELS: Rows = [
  ["%python.iterate", (call) => anyItem(call)],
  ["%python.decorated", decorated],
  ["%python.enter", enter],
  ["%python.keepFields", keepFields],
  ...each("", "list tuple set frozenset iter collections.deque", toList),
  ["sorted", sorted],
  ...each("", "dict collections.OrderedDict types.SimpleNamespace", toDictionary),
  ["collections.defaultdict", defaultDictionary],
  ["reversed", (call) => list(itemsOf(argument(call, 0))?.toReversed() ?? [anyItem(call)])],
  ["enumerate", (call) => listOf(list([UNKNOWN, anyItem(call)]))],
  ["zip", zip],
  ["itertools.chain", (call) => listOf(joinAll(call.args.map((given) => iterate(call, given))))],
  ["map", mapAll],
  ["filter", (call) => listOf(examined(call, 1, argument(call, 0)))],
  ["next", (call) => join(anyItem(call), argument(call, 1))],
  ["random.choice", (call) => anyItem(call)],
  ["functools.partial", partial],
  ["typing.cast", (call) => argument(call, 1)],
  ["dataclasses.field", dataField],
  ["dataclasses.asdict", (call) => derive(...call.args)],
  ["copy.copy", (call) => call.effects.copy(argument(call, 0))],
  ["copy.deepcopy", deepCopy],
  ...each("", "contextlib.closing tqdm.tqdm", first),
  ...inHandWritten(OF_HAND_WRITTEN),
];

export const COLLECTION_METHODS: Rows = [
  ...each("", "enter_context enter_async_context", enter),
];
