/** `items.flatMap(expand)`, which V8 runs several times more slowly than this. For hot paths. */
export function flatMap<Item, Result>(
  items: readonly Item[],
  expand: (item: Item, index: number) => readonly Result[],
): Result[] {
  const results: Result[] = [];
  for (let index = 0; index < items.length; index++) {
    for (const result of expand(items[index], index)) results.push(result);
  }
  return results;
}
