import { fieldsOf, type HeapObject } from "./heap.ts";
import { join, noteLoss, NOTHING, objectValue, UNKNOWN, type Value } from "./value.ts";

/** How many objects are searched for one merge: the source, and what was spread into it. */
const MOST_SEARCHED = 64;
const FEW_FIELDS = 64;

/**
 * What `source` is seen to put in the fields that `target` has already. The others are inherited.
 * A source of unknown shape replaces nothing, or every response that is spread over local fields
 * would taint them all.
 */
export function replacedFields(target: HeapObject, source: Value): [string, Value][] {
  const replaced: [string, Value][] = [];
  if (!target.fields || source.objects.length === 0) return replaced;
  // Going through a large table on each of very many merges would take quadratic time.
  if (target.fields.size > FEW_FIELDS && !target.canInherit(source)) return replaced;
  const seen = new Set([target]);
  const search = ({ objects }: Value, keys: string[]): void => {
    for (const object of objects) {
      if (keys.length === 0 || seen.has(object) || seen.size > MOST_SEARCHED) continue;
      seen.add(object);
      const missing: string[] = [];
      for (const key of keys) {
        const value = object.fields?.get(key)?.value ?? NOTHING;
        if (value === NOTHING) missing.push(key);
        else replaced.push([key, value]);
      }
      for (const base of object.bases ?? []) search(base, missing);
    }
  };
  search(source, [...target.fields.keys()]);
  return replaced;
}

/** The fields that a record is known to have, with those that were spread into it. */
export function mergedFieldsOf(
  { objects }: Value,
  seen: Set<HeapObject> = new Set(),
): Map<string, Value> {
  const merged = new Map<string, Value>();
  for (const object of objects) {
    if (seen.has(object)) continue;
    if (seen.size === MOST_SEARCHED) {
      noteLoss("fields may lie too many spreads away to follow");
      break;
    }
    seen.add(object);
    const own = fieldsOf(objectValue(object));
    const inherited = (object.bases ?? []).flatMap((base) => [...mergedFieldsOf(base, seen)]);
    for (const [key, value] of [...own, ...inherited.filter(([key]) => !own.has(key))]) {
      merged.set(key, join(merged.get(key) ?? NOTHING, value));
    }
  }
  return merged;
}

/**
 * What `**mapping` passes. A field that was spread into it may have been replaced since, so it is
 * unknown, unless it is one plain text and all the other fields are known.
 */
export function keywordsIn(mapping: Value): Map<string, Value> {
  const keywords = fieldsOf(mapping);
  if (!mapping.objects.some(({ bases }) => bases)) return keywords;
  const searched = new Set<HeapObject>();
  const merged = mergedFieldsOf(mapping, searched);
  const isClosed = searched.size < MOST_SEARCHED && [...searched].every(hasOnlyKnownFields);
  for (const [key, value] of merged) {
    if (keywords.has(key)) continue;
    const isPlain = value.texts.length === 1 && value.objects.length + value.taints.length === 0;
    keywords.set(key, isClosed && isPlain ? value : UNKNOWN);
  }
  return keywords;
}

function hasOnlyKnownFields({ isOpen, items, hasRest, bases = [] }: HeapObject): boolean {
  return !isOpen && !items && !hasRest &&
    bases.every(({ texts, names, taints }) => texts.length + names.length + taints.length === 0);
}
