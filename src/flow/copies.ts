import { HeapObject } from "./heap.ts";
import type { Machine } from "./machine.ts";
import { NOTHING, type Value } from "./value.ts";

/** Copying a large table very often would take quadratic time. */
const MOST_COPIED = 64;

/**
 * A shallow copy of the small records of data in `value`, without some fields. Anything else stands
 * for its own copy, which blames the original for what is put in the copy, but loses nothing.
 */
export function copyOf(machine: Machine, value: Value, omitted: readonly string[]): Value {
  if (!value.objects.some(isSmallRecord)) return value;
  const objects = value.objects.map((object) =>
    isSmallRecord(object) ? copyRecord(machine, object, omitted) : object
  );
  return { ...value, objects };
}

function isSmallRecord({ fields, items, callable, holdsCode }: HeapObject): boolean {
  return fields !== undefined && fields.size <= MOST_COPIED && !items && !callable && !holdsCode &&
    [...fields.values()].every(({ getter }) => !getter);
}

function copyRecord(
  machine: Machine,
  original: HeapObject,
  omitted: readonly string[],
): HeapObject {
  const copy = new HeapObject();
  copy.isOpen = original.isOpen;
  for (const base of original.bases ?? []) copy.inherit(base);
  for (const [key, cell] of [...original.fields!, [undefined, original.cell(undefined)] as const]) {
    if (key !== undefined && omitted.includes(key)) continue;
    machine.noteRead(cell);
    if (cell.value !== NOTHING) copy.add(key, cell.value);
  }
  return copy;
}
