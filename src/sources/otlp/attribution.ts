import { type Attributes, readAttributes } from '../../model/attributes.ts';
import { Invalid, isObject } from '../../model/fields.ts';
import { ATTRIBUTION } from './conventions.ts';
import type { Values } from './values.ts';

const { keys: FIXED_KEYS, aliases, ownPrefix, carrierPrefixes, carrierJson } = ATTRIBUTION;

const underscored = (key: string): string => key.replaceAll('.', '_');

/** The attribute that a key becomes. Of two keys for one name, the higher rank wins. */
interface Use {
  key: string;
  name: string;
  rank: number;
}

const [MAX_REMEMBERED, LONGEST_REMEMBERED] = [4096, 256];

/** Spans repeat the same keys without end. */
function remembering<Result>(find: (key: string) => Result): (key: string) => Result {
  const found = new Map<string, Result>();
  return (key) => {
    const known = found.get(key);
    if (known !== undefined) return known;
    const result = find(key);
    if (found.size >= MAX_REMEMBERED) found.clear();
    if (key.length <= LONGEST_REMEMBERED) found.set(key, result);
    return result;
  };
}

export type AttributionReader = (values: Values) => Attributes | Invalid | undefined;

/** Picks the allow-listed attributes of a span or resource. A key of its own wins over one inside a carrier. */
export function attributionReader(operatorKeys: readonly string[]): AttributionReader {
  const names = new Map<string, string>(Object.entries(aliases));
  for (const key of [...FIXED_KEYS, ...operatorKeys])
    names.set(key, underscored(key)).set(underscored(key), underscored(key));
  const nameOf = (key: string): string | undefined =>
    key.startsWith(ownPrefix) ? underscored(key.slice(ownPrefix.length)) : names.get(key);

  const carriedName = (key: string): string | undefined => {
    const prefix = carrierPrefixes.find((each) => key.startsWith(each));
    return prefix && nameOf(key.slice(prefix.length));
  };
  const useOf = remembering((key): Use | null => {
    const name = nameOf(key) ?? carriedName(key);
    if (!name) return null;
    return { key, name, rank: key.startsWith(ownPrefix) ? 2 : Number(names.has(key)) };
  });

  return (values) => {
    const metadata = values.json(carrierJson);
    const pairs: [string, string][] = [];
    for (const [key, value] of isObject(metadata) ? Object.entries(metadata) : []) {
      const name = nameOf(key);
      if (name && typeof value !== 'object' && value !== '') pairs.push([name, String(value)]);
    }
    const uses: Use[] = [];
    for (const key of values.names()) {
      const use = useOf(key);
      if (use) uses.push(use);
    }
    if (uses.length > 1) uses.sort((left, right) => left.rank - right.rank);
    for (const { key, name } of uses) pairs.push([name, values.text(key) as string]);
    if (pairs.length === 0) return undefined;
    const attributes = readAttributes(Object.fromEntries(pairs));
    return typeof attributes === 'string' ? new Invalid('attributes', attributes) : attributes;
  };
}
