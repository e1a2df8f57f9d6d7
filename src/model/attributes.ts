import { LIMITS } from './limits.ts';
import { cleanText, compareCodePoints, cutToBytes, fitsBytes, isStorable } from './text.ts';

export type Attributes = Readonly<Record<string, string>>;

export interface Attribute {
  name: string;
  value: string;
}

export const NO_ATTRIBUTES: Attributes = Object.freeze({});
export const TOO_MANY_ATTRIBUTES = `more than the limit of ${LIMITS.attributes} on one record`;

export const countAttributes = (attributes: Attributes): number => Object.keys(attributes).length;

export function textLengthOf(attributes: Attributes): number {
  let length = 0;
  for (const name in attributes) length += name.length + (attributes[name] as string).length;
  return length;
}

/** A value as it is stored. One that is looked for is cut the same way, so that it matches. */
export const cleanValue = (value: string): string => cutToBytes(cleanText(value), LIMITS.attributeValueBytes);

/** Returns clean attributes, or what is wrong with them. A null value is an absent one. */
export function readAttributes(input: unknown): Attributes | string {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) return 'must be an object of text values';
  const pairs = Object.entries(input);
  if (pairs.length > LIMITS.attributes) return TOO_MANY_ATTRIBUTES;
  let isClean = true;
  for (const [name, value] of pairs) {
    if (value === null) {
      isClean = false;
      continue;
    }
    if (typeof value !== 'string') return 'every value must be text';
    if (name === '') return 'a name is empty';
    if (!fitsBytes(cleanText(name), LIMITS.attributeNameBytes)) {
      return `a name is over the limit of ${LIMITS.attributeNameBytes} bytes`;
    }
    isClean &&= isStorable(name) && cleanValue(value) === value;
  }
  if (pairs.length === 0) return NO_ATTRIBUTES;
  if (isClean) return input as Attributes;
  return Object.fromEntries(
    pairs.filter(([, value]) => value !== null).map(([name, value]) => [cleanText(name), cleanValue(value)]),
  );
}

/** As `readAttributes`, for the pairs of a batch. */
export function readAttributeList(pairs: readonly Attribute[]): Attributes | string {
  const attributes = Object.fromEntries(pairs.map(({ name, value }) => [name, value]));
  const isAmbiguous = pairs.some(({ name, value }) => attributes[name] !== value);
  return isAmbiguous ? 'a name is given twice, with different values' : readAttributes(attributes);
}

/** The valid pairs of a rejected record. */
export function salvageAttributes(input: unknown): Attributes {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) return NO_ATTRIBUTES;
  const valid = Object.entries(input)
    .slice(0, LIMITS.attributes)
    .filter((pair) => typeof readAttributes(Object.fromEntries([pair])) !== 'string');
  return readAttributes(Object.fromEntries(valid)) as Attributes;
}

export function attributeOf(attributes: Attributes, name: string): string | undefined {
  return Object.hasOwn(attributes, name) ? attributes[name] : undefined;
}

/** Sets the names of `winning` over `base`. Returns `base` itself when that changes nothing. */
export function mergeAttributes(base: Attributes, winning: Attributes): Attributes {
  if (base === NO_ATTRIBUTES) return winning;
  for (const name in winning) {
    if (attributeOf(base, name) !== winning[name]) return { ...base, ...winning };
  }
  return base;
}

/** As `mergeAttributes`, within the limit of one record: farther names give way. */
export function overlayAttributes(farther: Attributes, nearer: Attributes): Attributes {
  const merged = mergeAttributes(farther, nearer);
  if (merged === farther || merged === nearer || countAttributes(merged) <= LIMITS.attributes) return merged;
  const inherited = Object.entries(merged)
    .filter(([name]) => !Object.hasOwn(nearer, name))
    .sort(([left], [right]) => compareCodePoints(left, right));
  return Object.fromEntries([...Object.entries(nearer), ...inherited].slice(0, LIMITS.attributes));
}

export function compareAttributes(left: Attribute, right: Attribute): number {
  return compareCodePoints(left.name, right.name) || compareCodePoints(left.value, right.value);
}

export class DistinctAttributes {
  readonly #values = new Map<string, Set<string>>();
  #previous = NO_ATTRIBUTES;

  /** Returns the pairs that are new. */
  add(attributes: Attributes): Attribute[] {
    const added: Attribute[] = [];
    // Neighbouring records nearly always carry the same pairs.
    if (attributes === this.#previous || attributes === NO_ATTRIBUTES) return added;
    for (const name in attributes) {
      const value = attributes[name] as string;
      const values = this.#values.get(name) ?? new Set();
      if (values.has(value)) continue;
      this.#values.set(name, values.add(value));
      added.push({ name, value });
    }
    this.#previous = attributes;
    return added;
  }
}

/** Every distinct pair, sorted by name and value. */
export function listAttributes(sets: Iterable<Attributes>): Attribute[] {
  const distinct = new DistinctAttributes();
  const pairs: Attribute[] = [];
  for (const attributes of sets) pairs.push(...distinct.add(attributes));
  return pairs.sort(compareAttributes);
}
