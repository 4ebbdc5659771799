// Methods that add, take and move the items of a list.
import { argument, type Call, each, type Model } from "../../flow/dialect.ts";
import type { Effects } from "../../flow/effects.ts";
import { itemsOf, list, listOf } from "../../flow/heap.ts";
import {
  carriedBy,
  derive,
  join,
  mapTexts,
  NOTHING,
  textOf,
  type Value,
  withTaints,
} from "../../flow/value.ts";

export function isList({ objects }: Value): boolean {
  return objects[0]?.items !== undefined;
}

/** The items of a list in order, or else one value for all of them. */
export function eachItem(effects: Effects, collection: Value): Value[] {
  return itemsOf(collection) ?? [effects.element(collection)];
}

/** Notes that items have moved. A library's lists keep their order, or its helpers would mix them. */
export function shuffle({ effects }: Call, moved: Value): Value {
  if (effects.isHandWritten) { for (const object of moved.objects) object.isShuffled = true; }
  return moved;
}

/** A new list of the items that `cut` takes. Those of unknown place are taken to come last. */
export function partOf(effects: Effects, whole: Value, cut: (items: Value[]) => Value[]): Value {
  const items = itemsOf(whole)!;
  // A library's lists of unknown length would give each combination of their items.
  if (!effects.isHandWritten) return list(cut(items));
  const lists = whole.objects.filter((object) => object.items);
  const isShuffled = lists.some((object) => object.isShuffled);
  const rest = lists.some(({ hasRest }) => hasRest) ? items.at(-1) : undefined;
  const kept = cut(items);
  const endsInRest = rest !== undefined && kept.at(-1) === rest;
  const part = list(endsInRest ? kept.slice(0, -1) : kept);
  if (rest && (endsInRest || kept.length === 0)) part.objects[0].add(undefined, rest);
  part.objects[0].isShuffled = isShuffled;
  const mayHoldMore = isShuffled || (kept.length === 0 && !lists.every((one) => one.isSpelledOut));
  return mayHoldMore && kept.length < items.length ? withTaints(part, carriedBy(whole)) : part;
}

function append({ receiver, args, effects }: Call): Value {
  for (const item of args) effects.store(receiver, undefined, item);
  return receiver;
}

export function extend(call: Call, source: Value): Value {
  return append({ ...call, args: eachItem(call.effects, source) });
}

/** Adds the arguments from `position` on, at some place that is not the end. */
function inserting(position: number): Model {
  return (call) => {
    const args = isList(call.receiver) ? call.args.slice(position) : call.args;
    return shuffle(call, append({ ...call, args }));
  };
}

function take(call: Call): Value {
  const { receiver, args, effects, name } = call;
  if (args.length > 0 && !isList(receiver)) return effects.member(receiver, args[0]);
  const isFromEnd = name === "at" || (name === "pop" && args.length === 0);
  return effects.element(isFromEnd ? receiver : shuffle(call, receiver));
}

function reverse(call: Call): Value {
  const { receiver } = call;
  const reversed = list(itemsOf(receiver)?.reverse() ?? [derive(receiver)]);
  if (call.name === "reverse" || receiver.objects[0]?.isShuffled) shuffle(call, receiver);
  if (receiver.texts.length === 0) return reversed;
  return {
    ...reversed,
    texts: mapTexts(receiver, (content) => [...content].reverse().join("")).texts,
  };
}

/** A method that other objects may have too, with another meaning. */
function ofList(model: Model): Model {
  return (call) => isList(call.receiver) && call.effects.isHandWritten ? model(call) : undefined;
}

/** What a rest pattern gets, after others have taken so many items. */
export const itemsFrom: Model = ({ args: [whole, start], effects }) => {
  const isPlain = whole.texts.length + whole.names.length + whole.taints.length === 0 &&
    isList(whole) && whole.objects.every(({ isSpelledOut }) => isSpelledOut);
  if (!isPlain || !effects.isHandWritten) return whole;
  return partOf(effects, whole, (items) => items.slice(Number(textOf(start))));
};

export const LIST_METHODS: readonly [string, Model][] = [
  ...each("", "push append add put put_nowait attach add_attachment writestr", append),
  ...each("", "unshift appendleft", inserting(0)),
  ["insert", inserting(1)],
  ["splice", ofList(inserting(2))],
  ["fill", ofList((call) => inserting(0)({ ...call, args: call.args.slice(0, 1) }))],
  ["remove", ofList((call) => void shuffle(call, call.receiver))],
  ["extend", (call) => extend(call, argument(call, 0))],
  ...each("", "pop shift at popleft", take),
  ["sort", (call) => shuffle(call, call.receiver)],
  ["toSorted", (call) => shuffle(call, call.effects.copy(call.receiver))],
  ["flat", ({ receiver }) => receiver],
  ...each("", "reverse toReversed", reverse),
  [
    "with",
    ofList((call) => listOf(join(call.effects.element(call.receiver), call.args[1] ?? NOTHING))),
  ],
];
