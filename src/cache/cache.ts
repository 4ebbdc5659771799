// What depends on a text alone is worked out once, whichever plugin or thread meets it again.
import { sha256Hex } from "../sha256.ts";
import { allocateStore, Store } from "./store.ts";

/** A text up to this long is its own key, which costs less than its digest. */
const LONGEST_KEY = 500;
const SWEEP_BYTES = 24 * 2 ** 20;
const LONE_PLUGIN_BYTES = 2 ** 20;

let shared: Store | undefined;
let own: Store | undefined;

/** The place of one text in the cache. */
export interface Slot {
  /** What `keep` was given before. Read it before you ask for another slot. */
  readonly found: Uint8Array | undefined;
  keep(value: Uint8Array): void;
}

/** Memory for the cache of a sweep. Give it to `joinCache` on each of its threads. */
export function allocateCache(): SharedArrayBuffer {
  return allocateStore(SWEEP_BYTES);
}

/** Makes this thread use a sweep's cache. Without one, it keeps only short texts: commands recur. */
export function joinCache(memory: SharedArrayBuffer | undefined): void {
  shared = memory && new Store(memory);
}

/**
 * The slot of `text`, or undefined if such a text is not kept. `kind` must name all else that the
 * work depends on.
 */
export function slotOf(kind: string, text: string): Slot | undefined {
  const isShort = text.length <= LONGEST_KEY;
  const store = shared ??
    (isShort ? own ??= new Store(allocateStore(LONE_PLUGIN_BYTES)) : undefined);
  // Half a surrogate pair has no bytes of its own, so two such texts could share a digest.
  if (!store || !(isShort || text.isWellFormed())) return undefined;
  const key = `${kind.length}:${kind}${isShort ? `=${text}` : `#${sha256Hex(text)}`}`;
  return { found: store.get(key), keep: (value) => store.set(key, value) };
}
