import { createHash } from "node:crypto";
import { posix } from "node:path";

/** One of `count` parts of a sweep. `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

/**
 * Whether a target, or the plugin at `root` in it, belongs to a shard. Only the path as it is
 * written counts, so every machine agrees, and a target keeps its shard when the list changes.
 */
export function isInShard({ index, count }: Shard, target: string, root = "."): boolean {
  const digest = createHash("sha256").update(posix.join(target, root, ".")).digest();
  return digest.readUIntBE(0, 6) % count === index - 1;
}
