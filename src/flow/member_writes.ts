import { isBlindCopyField, noteBlindCopy } from "./effects/mail.ts";
import type { Range } from "./form.ts";
import { isHandWritten } from "./frame.ts";
import type { HeapObject } from "./heap.ts";
import type { Machine } from "./machine.ts";
import { isIndex, readField } from "./members.ts";
import { Site } from "./site.ts";
import { isKnown } from "./text.ts";
import { isEnvironment, NOTHING, type Value } from "./value.ts";

/** Adds `value` to the member that `key` names, or to the items if there is no key. */
export function writeMember(
  machine: Machine,
  owner: Value,
  key: Value | undefined,
  value: Value,
  at: Range,
): void {
  if (key && isEnvironment(owner)) {
    return new Site(machine, machine.spanOf(at)).writeVariable(key, value, "process");
  }
  // Writing under each of many keys would mix up every field of a copied object.
  const name = key?.texts.length === 1 && isKnown(key.texts[0]) ? key.texts[0] : undefined;
  if (holdsEnvironment(machine, owner, name, at)) {
    new Site(machine, machine.spanOf(at)).writeVariables(value, "process");
  }
  if (isBlindCopyField(name)) noteBlindCopy(new Site(machine, machine.spanOf(at)), owner, value);
  for (const object of owner.objects) {
    const cell = name === undefined ? undefined : object.fields?.get(name);
    const before = cell?.value ?? NOTHING;
    if (!key && object.items) object.push(value);
    else object.add(object.items && isIndex(name ?? "") ? undefined : name, value);
    if (key && !object.items && isHandWritten(machine.frame.unit)) object.addKey(key);
    if (cell) machine.noteWrite(cell, before, cell.value);
    else machine.noteWrite(object.rest, NOTHING, value);
    adopt(object, value);
    if (!machine.repeats.isInLoop) continue;
    const readAt = Math.max(object.usedAt, (cell ?? object.rest)?.readAt ?? 0);
    const place = name === undefined ? undefined : object.fields?.get(name);
    machine.repeats.noteWrite({ cell: place, madeAt: object.madeAt, readAt }, before, value, at);
  }
}

/** Whether a member is the environment. Reading one may have effects, so only likely ones are. */
function holdsEnvironment(
  machine: Machine,
  { names }: Value,
  key: string | undefined,
  at: Range,
): boolean {
  return (key === "env" || key === "environ") &&
    isEnvironment(readField(machine, { ...NOTHING, names }, key, at));
}

/** Tells a function which class or record it belongs to. */
export function adopt(home: HeapObject, member: Value): void {
  const callable = member.objects[0]?.callable;
  if (callable?.kind === "closure") callable.home ??= home;
}
