/** `items.flatMap(expand)`, which V8 runs several times more slowly than this. For hot paths. */
export function flatMap<Item, Result>(
  items: readonly Item[],
  expand: (item: Item, index: number) => readonly Result[],
): Result[] {
  const results: Result[] = [];
  for (let index = 0; index < items.length; index++) {
    const expanded = expand(items[index], index);
    for (let at = 0; at < expanded.length; at++) results.push(expanded[at]);
  }
  return results;
}

/** Adds to a list that is made on first use. `[].push` would take room for 17 items. */
export function pushTo<Item>(list: Item[] | undefined, item: Item): Item[] {
  if (!list) return [item];
  list.push(item);
  return list;
}

/** A copy of `items` with one more, and no room to spare. */
export function withItem<Item>(items: readonly Item[], item: Item): Item[] {
  const longer = new Array<Item>(items.length + 1);
  for (let index = 0; index < items.length; index++) longer[index] = items[index];
  longer[items.length] = item;
  return longer;
}
