import { argument, type Call, each, first, type Model } from "../../flow/dialect.ts";
import { itemsOf, list, listOf, native, record } from "../../flow/heap.ts";
import {
  derive,
  isCallable,
  join,
  knownTexts,
  NOTHING,
  textOf,
  UNKNOWN,
  type Value,
  withTaints,
} from "../../flow/value.ts";
import { callBack, option } from "./calls.ts";

// Promises, events and streams: the ways that a value reaches code which runs later.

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

function allSettled({ args: [promises = NOTHING], effects }: Call): Value {
  if (!effects.isHandWritten) return promises;
  const settle = (value: Value): Value => record({ value, status: UNKNOWN, reason: UNKNOWN });
  const inOrder = promises.objects.some(({ rest }) => rest) ? undefined : itemsOf(promises);
  return inOrder ? list(inOrder.map(settle)) : listOf(settle(effects.element(promises)));
}

function pipe(call: Call, source: Value, destination: Value): Value {
  const write = option(call.effects, destination, "write");
  if (!isCallable(write)) return derive(source, destination);
  call.effects.invoke(write, [derive(source)], destination);
  return destination;
}

export const ASYNC_MODELS: readonly [string, Model][] = [
  ["Promise.resolve", first],
  ["Promise", makePromise],
  ["Promise.all", first],
  ["Promise.allSettled", allSettled],
  ...each<Model>("Promise.", "race any", (call) => call.effects.element(argument(call, 0))),
  ["util.promisify", promisify],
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

function recover({ receiver, args: [handler = NOTHING], effects }: Call): Value {
  if (!isCallable(handler)) return receiver;
  const instead = effects.invoke(handler, [UNKNOWN]);
  // Most handlers only log or exit, and their unknown answer would make every result unknown.
  const isTelling = knownTexts(instead).length + derive(instead).taints.length > 0;
  return effects.isHandWritten && isTelling ? join(receiver, instead) : receiver;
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

export const ASYNC_METHODS: readonly [string, Model][] = [
  ["then", then],
  ["catch", recover],
  ["finally", afterwards],
  ...each("", "on once addListener addEventListener", listen),
  ["emit", emit],
  ...each<Model>("", "pipe pipeTo", (call) => pipe(call, call.receiver, argument(call, 0))),
];
