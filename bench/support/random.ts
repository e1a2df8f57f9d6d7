import { createHash } from 'node:crypto';

/** Repeatable numbers. Each name gives its own stream, so any item can be made again without the others. */
export class Random {
  #state: number;

  constructor(name: string) {
    this.#state = createHash('sha256').update(name).digest().readUInt32LE() || 1;
  }

  /** From 0 to below `limit`. */
  below(limit: number): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return Math.floor(((this.#state >>> 0) / 2 ** 32) * limit);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  /** `count` different items, in random order. */
  sample<Item>(items: readonly Item[], count: number): Item[] {
    const left = [...items];
    return Array.from(
      { length: Math.min(count, items.length) },
      () => left.splice(this.below(left.length), 1)[0] as Item,
    );
  }
}

/** An id that looks random, as producers' ids do, and never repeats for another name. */
export const hexId = (name: string, digits: number): string =>
  createHash('sha256').update(name).digest('hex').slice(0, digits);

export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
