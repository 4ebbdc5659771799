import { argument, type Call, each, first, type Model } from "../../flow/dialect.ts";
import { fieldsOf, HeapObject, itemsOf, list, listOf, native } from "../../flow/heap.ts";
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
  const items = itemsOf(call.args[0]);
  return items ? list(items) : listOf(anyItem(call));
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

const map: Model = (call) => {
  const items = itemsOf(argument(call, 1));
  const apply = (item: Value) => call.effects.invoke(argument(call, 0), [item]);
  const isSpelledOut = items && argument(call, 0).names.includes("chr");
  return isSpelledOut ? list(items.map(apply)) : listOf(apply(anyItem(call, 1)));
};

const getAttribute: Model = (call) => {
  return join(call.effects.member(argument(call, 0), argument(call, 1)), argument(call, 2));
};

const setAttribute: Model = (call) => {
  call.effects.store(argument(call, 0), argument(call, 1), argument(call, 2));
  return NOTHING;
};

/** Calls the function at `position` with the arguments after it. */
const forward = (position: number): Model => (call) =>
  call.effects.invoke(argument(call, position), call.args.slice(position + 1), NOTHING, call.named);

const partial: Model = ({ args: [callee = NOTHING, ...bound], named = new Map() }) =>
  native((call) => {
    const all = new Map([...named, ...call.named ?? []]);
    return call.effects.invoke(callee, [...bound, ...call.args], NOTHING, all);
  });

const thread: Model = (call) => {
  const target = call.named?.get("target") ?? argument(call, 1, "function");
  const args = itemsOf(argument(call, 2, "args")) ?? [];
  call.effects.invoke(target, args, NOTHING, fieldsOf(keyword(call, "kwargs")));
  return UNKNOWN;
};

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
  ["%python.listOf", (call) => listOf(argument(call, 0))],
  ["%python.decorated", decorated],
  ["%python.enter", enter],
  ...each("", "list tuple set frozenset sorted iter collections.deque", toList),
  ...each("", "dict collections.OrderedDict types.SimpleNamespace", toDictionary),
  ["collections.defaultdict", () => objectValue(new HeapObject())],
  ["reversed", (call) => list(itemsOf(argument(call, 0))?.toReversed() ?? [anyItem(call)])],
  ["enumerate", (call) => listOf(list([UNKNOWN, anyItem(call)]))],
  ["zip", (call) => listOf(list(call.args.map((given) => iterate(call, given))))],
  ["itertools.chain", (call) => listOf(joinAll(call.args.map((given) => iterate(call, given))))],
  ["map", map],
  ["filter", (call) => listOf(anyItem(call, 1))],
  ["next", (call) => join(anyItem(call), argument(call, 1))],
  ["random.choice", (call) => anyItem(call)],
  ["functools.partial", partial],
  ["getattr", getAttribute],
  ["setattr", setAttribute],
  ["typing.cast", (call) => argument(call, 1)],
  ["dataclasses.field", dataField],
  ["dataclasses.asdict", (call) => derive(...call.args)],
  ["copy.copy", (call) => call.effects.copy(argument(call, 0))],
  ["copy.deepcopy", deepCopy],
  ...each("", "vars contextlib.closing tqdm.tqdm", first),
  ...each("asyncio.", "run wait_for create_task ensure_future shield", first),
  ["asyncio.gather", (call) => list(call.args)],
  ...each("", "asyncio.to_thread atexit.register anyio.run", forward(0)),
  ...each("", "threading.Thread threading.Timer multiprocessing.Process", thread),
];

export const COLLECTION_METHODS: Rows = [
  [
    "submit",
    (call) =>
      isCallable(argument(call, 0)) || argument(call, 0).names.length > 0
        ? forward(0)(call)
        : undefined,
  ],
  ["run_in_executor", forward(1)],
  ["run_until_complete", first],
  ...each("", "enter_context enter_async_context", enter),
];
