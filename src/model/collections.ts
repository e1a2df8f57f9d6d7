export function pushTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export type NonEmpty<Item> = [Item, ...Item[]];

/** With a type that knows that no group is empty. */
export const groupBy = Map.groupBy as unknown as <Key, Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
) => Map<Key, NonEmpty<Item>>;

export function indexBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item> {
  const index = new Map<Key, Item>();
  for (const item of items) index.set(keyOf(item), item);
  return index;
}

export const lastOf = <Item>(items: NonEmpty<Item>): Item => items[items.length - 1] as Item;

export function* chunksOf<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Each is three times the one before. Whoever takes them can start early, and has work while the next is being made. */
export function* growingChunks<Item>(items: readonly Item[], first: number, largest = Infinity): Generator<Item[]> {
  for (let start = 0, size = first; start < items.length; start += size, size = Math.min(3 * size, largest))
    yield items.slice(start, start + size);
}

/** Chunks that end once their items' sizes reach `size`. */
export function* chunksBySize<Item>(
  items: Iterable<Item>,
  sizeOf: (item: Item) => number,
  size: number,
): Generator<Item[]> {
  let [chunk, filled] = [[] as Item[], 0];
  for (const item of items) {
    chunk.push(item);
    filled += sizeOf(item);
    if (filled < size) continue;
    yield chunk;
    [chunk, filled] = [[], 0];
  }
  if (chunk.length > 0) yield chunk;
}

export const unique = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];
