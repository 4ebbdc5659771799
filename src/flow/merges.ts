import type { HeapObject } from "./heap.ts";
import { NOTHING, type Value } from "./value.ts";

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
