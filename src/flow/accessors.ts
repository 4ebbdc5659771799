// Methods that the language calls by itself. They are followed in hand-written code only.
import { invoke } from "./calls.ts";
import type { Member, Range } from "./form.ts";
import { isHandWritten } from "./frame.ts";
import type { HeapObject } from "./heap.ts";
import type { Machine } from "./machine.ts";
import { isSetterName, setterName } from "./names.ts";
import { isKnown } from "./text.ts";
import { isCallable, join, NOTHING, objectValue, type Value } from "./value.ts";

const SPECIAL_METHODS = new Set(
  ["__call__", "__getattr__", "__getitem__", "__setattr__", "__setitem__"],
);
const MOST_SEARCHED = 32;

export function isAccessorName(name: string): boolean {
  return name[0] === "_" ? SPECIAL_METHODS.has(name) : isSetterName(name);
}

/** The method `name` of an object that has accessors, or else NOTHING. */
export function accessorOf(machine: Machine, object: HeapObject, name: string): Value {
  if (!object.hasAccessors || object.callable || !isHandWritten(machine.frame.unit)) return NOTHING;
  // An ordinary read would also give all that is stored under unknown keys.
  const searched = new Set([object]);
  for (const { fields, bases = [] } of searched) {
    const method = fields?.get(name)?.value ?? NOTHING;
    if (isCallable(method)) return method;
    for (const base of bases.flatMap(({ objects }) => objects)) {
      if (base.hasAccessors && searched.size < MOST_SEARCHED) searched.add(base);
    }
  }
  return NOTHING;
}

export function mayHaveAccessors({ objects }: Value): boolean {
  for (let index = 0; index < objects.length; index++) if (objects[index].hasAccessors) return true;
  return false;
}

/** What `owner` computes for a member, beside what was `found` in it. */
export function readComputed(
  machine: Machine,
  owner: Value,
  key: Value,
  found: Value,
  at: Member,
): Value {
  if (!hasSpecialMethods(machine)) return found;
  if (isItem(machine, at)) return join(found, callEach(machine, owner, "__getitem__", [key], at));
  return found === NOTHING ? callEach(machine, owner, "__getattr__", [key], at) : found;
}

/** Hands a value that is stored to the methods that take it. */
export function callSetters(
  machine: Machine,
  owner: Value,
  key: Value,
  value: Value,
  at: Member,
): void {
  if (hasSpecialMethods(machine)) {
    callEach(machine, owner, isItem(machine, at) ? "__setitem__" : "__setattr__", [key, value], at);
  }
  const [name, other] = key.texts;
  if (name && !other && isKnown(name)) callEach(machine, owner, setterName(name), [value], at);
}

function hasSpecialMethods({ frame }: Machine): boolean {
  return frame.unit.dialect.language === "python";
}

/** The common form has one node for `a[b]` and `a.b`, since nothing else tells them apart. */
function isItem(machine: Machine, { end }: Member): boolean {
  return machine.frame.unit.source.text[end - 1] === "]";
}

function callEach(machine: Machine, owner: Value, name: string, args: Value[], at: Range): Value {
  let result = NOTHING;
  for (const object of owner.objects) {
    const method = accessorOf(machine, object, name);
    if (method === NOTHING) continue;
    const call = { args, named: undefined, receiver: objectValue(object) };
    result = join(result, invoke(machine, method, call, at, "an accessor"));
  }
  return result;
}
