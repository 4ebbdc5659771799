// Functions, classes and records, as their definitions make them.
import { isAccessorName } from "./accessors.ts";
import { isBlindCopyField, noteBlindCopy } from "./effects/mail.ts";
import type { ClassNode, Field, FunctionNode, Node, RecordNode } from "./form.ts";
import { type Closure, isHandWritten, Scope } from "./frame.ts";
import { HeapObject } from "./heap.ts";
import { run, runHanded } from "./interpreter.ts";
import type { Machine } from "./machine.ts";
import { adopt } from "./member_writes.ts";
import { replacedFields } from "./merges.ts";
import { Site } from "./site.ts";
import { isKnown } from "./text.ts";
import { objectValue, type Value } from "./value.ts";

export function makeFunction(machine: Machine, node: FunctionNode, scope: Scope): Value {
  const { unit } = machine.frame;
  const closure: Closure = {
    kind: "closure",
    id: machine.tracker.tick(),
    node,
    usage: machine.budget.usageOf(node),
    scope,
    unit,
    home: undefined,
    isRunning: false,
    recursions: undefined,
    results: undefined,
  };
  if (!closure.usage.isCovered) machine.unswept.push(closure);
  const object = new HeapObject();
  object.callable = closure;
  return objectValue(object);
}

export function makeClass(machine: Machine, node: ClassNode, scope: Scope): Value {
  const object = new HeapObject();
  object.callable = { kind: "class" };
  for (const base of node.bases) object.inherit(run(machine, base, scope));
  return objectValue(fill(machine, object, node.members, scope));
}

export function makeRecord(machine: Machine, { fields }: RecordNode, scope: Scope): Value {
  return objectValue(fill(machine, new HeapObject(), fields, scope));
}

function fill(machine: Machine, object: HeapObject, fields: Field[], scope: Scope): HeapObject {
  let blindCopy: [Node, Value] | undefined;
  for (const field of fields) {
    const key = field.key && run(machine, field.key, scope);
    const value = runHanded(machine, field.value, scope);
    const name = key?.texts.length === 1 && isKnown(key.texts[0]) ? key.texts[0] : undefined;
    if (!key) {
      for (const [replaced, by] of replacedFields(object, value)) object.add(replaced, by);
      object.inherit(value);
    } else if (field.isGetter && name !== undefined) {
      new Site(machine, machine.spanOf(field.value)).defineGetter(objectValue(object), name, value);
    } else object.add(name, value);
    if (key && name === undefined && isHandWritten(machine.frame.unit)) object.addKey(key);
    adopt(object, value);
    if (name !== undefined && isAccessorName(name)) object.hasAccessors = true;
    if (isBlindCopyField(name)) blindCopy = [field.value, value];
  }
  if (blindCopy) {
    noteBlindCopy(
      new Site(machine, machine.spanOf(blindCopy[0])),
      objectValue(object),
      blindCopy[1],
    );
  }
  return object;
}
