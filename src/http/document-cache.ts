import type { DocumentNode } from 'graphql';
import { parseWithinLimits } from './query-limits.ts';

// In characters of query text. A field's compiled code takes about as much memory as the syntax tree of 50.
const CAPACITY = 1_000_000;
const FIELD_WEIGHT = 50;

/** Keeps the queries used last. Yoga's own cache counts entries, so a thousand large ones would fill the memory. */
export function cachingParser(): (query: string) => DocumentNode {
  const cache = new Map<string, { document: DocumentNode; weight: number }>();
  let total = 0;
  return (query) => {
    let entry = cache.get(query);
    if (entry) cache.delete(query);
    else {
      const { document, fields } = parseWithinLimits(query);
      entry = { document, weight: query.length + FIELD_WEIGHT * fields };
      total += entry.weight;
    }
    cache.set(query, entry);
    for (const [oldest, { weight }] of cache) {
      if (total <= CAPACITY) break;
      cache.delete(oldest);
      total -= weight;
    }
    return entry.document;
  };
}
