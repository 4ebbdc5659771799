import { type Cell, HeapObject } from "./heap.ts";
import type { Machine } from "./machine.ts";
import { NOTHING, type Value } from "./value.ts";

export interface CopyOptions {
  /** The fields to leave out. */
  omitted?: readonly string[];
  isDeep?: boolean;
}

// Copying much, very often, would take quadratic time.
const MOST_FIELDS = 64;
const MOST_OBJECTS = 16;

/**
 * A copy of the small records and lists in `value`. Anything else stands for its own copy, which
 * blames the original for what is put in the copy, but loses nothing.
 */
export function copyOf(machine: Machine, whole: Value, options: CopyOptions): Value {
  const copies = new Map<HeapObject, HeapObject>();

  function copyValue(value: Value, omitted: readonly string[]): Value {
    if (value.objects.length > MOST_OBJECTS || !value.objects.some(isSmallData)) return value;
    const objects = value.objects.map((object) =>
      copies.get(object) ?? copyObject(object, omitted)
    );
    return { ...value, objects };
  }

  function copyObject(original: HeapObject, omitted: readonly string[]): HeapObject {
    if (copies.size === MOST_OBJECTS || !isSmallData(original)) return original;
    const copy = new HeapObject();
    copies.set(original, copy);
    const inner = (value: Value): Value => options.isDeep ? copyValue(value, []) : value;
    const copyCell = (key: string | undefined, cell: Cell): void => {
      machine.noteRead(cell);
      if (cell.value !== NOTHING) copy.add(key, inner(cell.value));
    };
    copy.isOpen = original.isOpen;
    copy.isShuffled = original.isShuffled;
    copy.addKey(original.keys);
    copy.isMap = original.isMap;
    if (original.items) copy.fillWith(original.items.map(inner));
    for (const [key, cell] of original.fields ?? []) {
      if (!omitted.includes(key)) copyCell(key, cell);
    }
    copyCell(undefined, original.cell(undefined));
    for (const base of original.bases ?? []) {
      copy.inherit(omitted.length > 0 ? copyValue(base, omitted) : inner(base));
    }
    return copy;
  }

  return copyValue(whole, options.omitted ?? []);
}

/** An instance is not data: its class must know it, to run methods on it that nothing calls. */
function isSmallData({ fields, callable, bases = [] }: HeapObject): boolean {
  return !callable && (fields?.size ?? 0) <= MOST_FIELDS &&
    !bases.some(({ objects }) => objects.some((base) => base.callable)) &&
    [...fields?.values() ?? []].every(({ getter }) => !getter);
}
