/** A node of a prefix tree: by symbol, the next node or, where a phrase ends, a number. */
export type Branch = Map<number, Branch | number>;

/**
 * Prefix trees packed into one array, small enough to stay in the processor's cache. A node is an
 * offset into `cells`. Its cell for a symbol lies that much further on, and holds the symbol in its
 * upper half, since the cells of other nodes lie in between.
 */
export interface Automaton {
  cells: Int32Array;
  roots: number[];
}

/** The node without branches, and the answer for a symbol that leads nowhere. */
export const DEAD_END = 0;
const LOOK_BACK = 64;
const HALF = 16;
const LOWER_HALF = (1 << HALF) - 1;

/** What `symbol`, which counts from 1, leads to. */
export function follow(cells: Int32Array, node: number, symbol: number): number {
  const cell = cells[node + symbol];
  // A mask in place of a branch, which the processor would often guess wrongly.
  return cell & LOWER_HALF & ((cell >> HALF ^ symbol) - 1) >> 31;
}

/** Packs trees whose symbols are below `symbols`. Nodes with the same branches become one. */
export function pack(trees: readonly Branch[], symbols: number): Automaton {
  const cells = new Int32Array(LOWER_HALF + 1 + symbols);
  const nodes = new Map<string, number>();
  const taken = new Set([DEAD_END]);
  let last = DEAD_END;

  function place(tree: Branch): number {
    const branches = [...tree].sort(([left], [right]) => left - right)
      .map(([symbol, next]) => [symbol, typeof next === "number" ? next : place(next)]);
    const key = branches.join(" ");
    const known = branches.length === 0 ? DEAD_END : nodes.get(key);
    if (known !== undefined) return known;
    // Holes far behind are few, and not worth a search.
    let node = Math.max(DEAD_END, last - LOOK_BACK);
    while (taken.has(node) || branches.some(([symbol]) => cells[node + symbol] !== 0)) node++;
    if (node > LOWER_HALF) throw new RangeError("The vocabulary is too large for its table");
    for (const [symbol, next] of branches) cells[node + symbol] = symbol << HALF | next;
    last = Math.max(last, node);
    taken.add(node);
    nodes.set(key, node);
    return node;
  }

  const roots = trees.map(place);
  return { cells: cells.slice(0, last + symbols), roots };
}
