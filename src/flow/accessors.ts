// Methods that the language calls by itself. They are followed in hand-written code only.
import { invoke } from "./calls.ts";
import type { Member, Range } from "./form.ts";
import { isHandWritten } from "./frame.ts";
import type { HeapObject } from "./heap.ts";
import type { Machine } from "./machine.ts";
import { readField } from "./members.ts";
import { isSetterName, setterName } from "./names.ts";
import { isKnown } from "./text.ts";
import { join, NOTHING, objectValue, type Value } from "./value.ts";

const SPECIAL_METHODS = new Set(
  ["__call__", "__getattr__", "__getitem__", "__setattr__", "__setitem__"],
);

export function isAccessorName(name: string): boolean {
  return name[0] === "_" ? SPECIAL_METHODS.has(name) : isSetterName(name);
}

/** The method `name` of an object that has accessors, or else NOTHING. */
export function accessorOf(machine: Machine, object: HeapObject, name: string, at: Range): Value {
  if (!object.hasAccessors || object.callable || !isHandWritten(machine.frame.unit)) return NOTHING;
  const { objects } = readField(machine, objectValue(object), name, at);
  const methods = objects.filter(({ callable }) => callable);
  return methods.length === 0 ? NOTHING : { ...NOTHING, objects: methods };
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
  callEach(machine, owner, isItem(machine, at) ? "__setitem__" : "__setattr__", [key, value], at);
  for (const name of key.texts) {
    if (isKnown(name)) callEach(machine, owner, setterName(name), [value], at);
  }
}

/** The common form has one node for `a[b]` and `a.b`, since nothing else tells them apart. */
function isItem(machine: Machine, { end }: Member): boolean {
  return machine.frame.unit.source.text[end - 1] === "]";
}

function callEach(machine: Machine, owner: Value, name: string, args: Value[], at: Range): Value {
  let result = NOTHING;
  for (const object of owner.objects) {
    const method = accessorOf(machine, object, name, at);
    if (method === NOTHING) continue;
    const call = { args, named: undefined, receiver: objectValue(object) };
    result = join(result, invoke(machine, method, call, at, "an accessor"));
  }
  return result;
}
