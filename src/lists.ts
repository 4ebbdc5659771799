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

/** Adds to a copy of `original` that is made on first use, with no room to spare. */
export function pushToCopy<Item>(
  copy: Item[] | undefined,
  original: readonly Item[],
  item: Item,
): Item[] {
  if (copy) return pushTo(copy, item);
  const longer = new Array<Item>(original.length + 1);
  for (let index = 0; index < original.length; index++) longer[index] = original[index];
  longer[original.length] = item;
  return longer;
}
