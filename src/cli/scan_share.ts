import type { PluginRef } from "../plugin/plugin.ts";
import type { Shard } from "../scan/shard.ts";

type Place = Pick<PluginRef, "target" | "root">;
type ShardTest = (target: string, root?: string) => boolean;

/** Which plugins are this run's to scan: those of its shard, less those that are already done. */
export class Share {
  /** The targets to open, in order. */
  readonly targets: string[];
  readonly #named: ReadonlySet<string>;
  readonly #isInShard: ShardTest;
  /** How many results each place already has. Entries of a marketplace may share one. */
  readonly #done = new Map<string, number>();
  #targetSet: ReadonlySet<string> | undefined;

  private constructor(named: string[], listed: Iterable<string>, isInShard: ShardTest) {
    this.#named = new Set(named);
    this.#isInShard = isInShard;
    this.targets = [...this.#named];
    for (const target of listed) {
      if (!this.#named.has(target) && isInShard(target)) this.targets.push(target);
    }
  }

  /**
   * A listed target goes to one shard whole, so that no other shard has to open it. A named one
   * may be a whole registry, so its plugins are split.
   */
  static async of(named: string[], listed: Iterable<string>, shard?: Shard): Promise<Share> {
    if (!shard) return new Share(named, listed, () => true);
    const { isInShard } = await import("../scan/shard.ts");
    return new Share(named, listed, (target, root) => isInShard(shard, target, root));
  }

  /** Takes note of an earlier run's result. False if this scan could not have given it. */
  markDone(place: Place, isUnlisted: boolean): boolean {
    this.#targetSet ??= new Set(this.targets);
    this.#done.set(keyOf(place), (this.#done.get(keyOf(place)) ?? 0) + 1);
    return this.#targetSet.has(place.target) && this.owns(place, isUnlisted);
  }

  /** Whether the next result for a place is still to be made. */
  claim(place: Place, isUnlisted: boolean): boolean {
    const earlier = this.#done.get(keyOf(place)) ?? 0;
    if (earlier > 0) this.#done.set(keyOf(place), earlier - 1);
    return earlier === 0 && this.owns(place, isUnlisted);
  }

  /** A shard that could not list a named target has lost its part of it, and must say so. */
  owns({ target, root }: Place, isUnlisted = false): boolean {
    return isUnlisted || !this.#named.has(target) || this.#isInShard(target, root);
  }
}

function keyOf({ target, root }: Place): string {
  return `${target}\0${root}`;
}
