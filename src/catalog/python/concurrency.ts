// Threads and pools: the ways that a value reaches code which runs elsewhere.
import { argument, type Call, each, first, type Model } from "../../flow/dialect.ts";
import { fieldsOf, itemsOf, list, listOf, record } from "../../flow/heap.ts";
import { isCallable, NOTHING, UNKNOWN, type Value } from "../../flow/value.ts";
import { eachItem } from "../shared/lists.ts";
import { mapAll } from "./collections.ts";
import { keyword, type Rows } from "./support.ts";

/** Calls the function at `position` with the arguments after it. */
const forward = (position: number): Model => (call) =>
  call.effects.invoke(argument(call, position), call.args.slice(position + 1), NOTHING, call.named);

const thread: Model = (call) => {
  const target = call.named?.get("target") ?? argument(call, 1, "function");
  const args = itemsOf(argument(call, 2, "args")) ?? [];
  call.effects.invoke(target, args, NOTHING, fieldsOf(keyword(call, "kwargs")));
  return UNKNOWN;
};

/** A pool is known only by its method, so that must be given a function. */
function ofPool(model: Model): Model {
  return (call) => {
    const work = argument(call, 0);
    return isCallable(work) || work.names.length > 0 ? model(call) : undefined;
  };
}

function applyTo(call: Call, args: Value, named?: Value): Value {
  const { effects } = call;
  const given = args === NOTHING ? [] : eachItem(effects, args);
  return effects.invoke(argument(call, 0), given, NOTHING, named && fieldsOf(named));
}

const apply: Model = (call) => applyTo(call, argument(call, 1, "args"), argument(call, 2, "kwds"));
const starMap: Model = (call) => listOf(applyTo(call, call.effects.element(argument(call, 1))));

/** The same work, whose result is fetched or called back with. */
function later(model: Model): Model {
  return (call) => {
    const result = model(call) ?? UNKNOWN;
    const callback = keyword(call, "callback");
    if (callback !== NOTHING) call.effects.invoke(callback, [result]);
    return record({ get: () => result });
  };
}

/** Any instance may have a `result` of its own. */
function isPlainData({ objects, names }: Value): boolean {
  return objects.length > 0 && names.length === 0 && objects.every(({ bases }) => !bases);
}

// A future stands for its result.
export const CONCURRENCY_MODELS: Rows = [
  ...each("asyncio.", "run wait_for create_task ensure_future shield as_completed", first),
  ["concurrent.futures.as_completed", first],
  ["asyncio.gather", (call) => list(call.args)],
  ...each("", "asyncio.to_thread atexit.register anyio.run", forward(0)),
  ...each("", "threading.Thread threading.Timer multiprocessing.Process", thread),
  ["_thread.start_new_thread", apply],
  ["itertools.starmap", starMap],
];

export const CONCURRENCY_METHODS: Rows = [
  ["submit", ofPool(forward(0))],
  ["run_in_executor", forward(1)],
  ["run_until_complete", first],
  ...each("", "map imap imap_unordered", ofPool((call) => call.args[1] && mapAll(call))),
  ["starmap", ofPool(starMap)],
  ["map_async", ofPool(later(mapAll))],
  ["starmap_async", ofPool(later(starMap))],
  ["apply_async", ofPool(later(apply))],
  ["result", ({ receiver }) => isPlainData(receiver) ? receiver : undefined],
  ["add_done_callback", ofPool((call) => call.effects.invoke(call.args[0], [call.receiver]))],
];
