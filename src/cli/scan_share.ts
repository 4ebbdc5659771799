import { appendTo } from "../multimap.ts";
import { LONGEST_ID } from "../plugin/limits.ts";
import type { PluginRef } from "../plugin/plugin.ts";
import type { ScanResult } from "../scan/result.ts";
import type { Shard } from "../scan/shard.ts";
import { fallbackId } from "../scan/unfinished.ts";

type Place = Pick<PluginRef, "target" | "root">;
type ShardTest = (target: string, root?: string) => boolean;

/** A result of an earlier run, and the number of its line. */
interface Earlier extends Pick<ScanResult, "target" | "id" | "kind"> {
  line: number;
}

/** Which plugins are this run's to scan: those of its shard, less those that are already done. */
export class Share {
  /** The targets to open, in order. */
  readonly targets: string[];
  readonly #named: ReadonlySet<string>;
  readonly #isInShard: ShardTest;
  /** The results that no plugin has claimed yet, by place. Entries of a marketplace may share one. */
  readonly #done = new Map<string, Earlier[]>();
  /** The targets that could not be listed, so that nothing is known of their earlier results. */
  readonly #unlisted = new Set<string>();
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
  markDone(result: ScanResult, line: number): boolean {
    const { target, id, kind } = result;
    this.#targetSet ??= new Set(this.targets);
    appendTo(this.#done, keyOf(result), { target, id, kind, line });
    return this.#targetSet.has(target) && this.owns(result, kind === "unknown");
  }

  /** Whether the result for a plugin, or for a target that failed whole, is still to be made. */
  claim(ref: PluginRef, isUnlisted: boolean): boolean {
    if (isUnlisted) this.#unlisted.add(ref.target);
    const results = this.#done.get(keyOf(ref)) ?? [];
    const index = results.findIndex((result) => isResultOf(result, ref, isUnlisted));
    if (index < 0) return this.owns(ref, isUnlisted);
    results.splice(index, 1);
    return false;
  }

  /** After the sweep: the lines of earlier results that stand for none of its plugins. */
  get unclaimedLines(): number[] {
    return [...this.#done.values()].flat().filter(({ target }) => !this.#unlisted.has(target))
      .map(({ line }) => line).sort((left, right) => left - right);
  }

  /** A shard that could not list a named target has lost its part of it, and must say so. */
  owns({ target, root }: Place, isUnlisted = false): boolean {
    return isUnlisted || !this.#named.has(target) || this.#isInShard(target, root);
  }
}

/** Tells apart all that may share a place, so that no result is taken for another's. */
function isResultOf({ id, kind }: Earlier, ref: PluginRef, isUnlisted: boolean): boolean {
  if (isUnlisted) return (kind === "missing" || kind === "unknown") && id === fallbackId(ref);
  const isAbsent = kind === "missing" || kind === "remote";
  const isNamed = ref.name === undefined ||
    id.slice(0, LONGEST_ID) === ref.name.slice(0, LONGEST_ID);
  return isNamed && isAbsent === (ref.absent !== undefined);
}

function keyOf({ target, root }: Place): string {
  return `${target}\0${root}`;
}
