import type { Call, Model } from "../../flow/dialect.ts";
import { record } from "../../flow/heap.ts";
import type { OriginKind } from "../../flow/taint.ts";
import { carriedBy, NOTHING, type Value, withTaints } from "../../flow/value.ts";

export type Rows = readonly (readonly [string, Model])[];

export function keyword(call: Call, name: string): Value {
  return call.named?.get(name) ?? NOTHING;
}

/** Whether a flag such as `shell=True` may be set. */
export function isSet(value: Value): boolean {
  return value.texts.some((option) => option !== "0");
}

export function callMethod(call: Call, object: Value, name: string, ...args: Value[]): Value {
  return call.effects.invoke(call.effects.member(object, name), args, object);
}

/** The value without the taints of one kind. */
export function without(value: Value, kind: OriginKind): Value {
  return withTaints(value, value.taints.filter(({ origin }) => origin.kind !== kind));
}

/** An object of a library's that stands for `content`, and carries it wherever it goes. */
export function holding(content: Value, members: Record<string, Value | Model>): Value {
  return withTaints(record(members), carriedBy(content));
}

/** The same model as a method, whose receiver is the first argument. */
export function onReceiver(model: Model): Model {
  return (call) => model({ ...call, args: [call.receiver, ...call.args] });
}

/** Members of an object that share one model. */
export function members(names: string, model: Model): Record<string, Model> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, model]));
}

export const receiver: Model = (call) => call.receiver;
