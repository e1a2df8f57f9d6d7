import { createHash } from 'node:crypto';

/** Chance that falls the same way on every run. */
export class Dice {
  #digest: Buffer;

  constructor(seed: string) {
    this.#digest = Buffer.from(seed);
  }

  /** Both ends included. */
  between(least: number, most: number): number {
    return least + (this.#roll().readUInt32BE() % (most - least + 1));
  }

  oneIn(times: number): boolean {
    return this.between(1, times) === 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  /** Mostly near the usual time, with a tail of slow ones. */
  duration(usualMs: number): number {
    return Math.round((usualMs * this.between(70, this.oneIn(8) ? 300 : 130)) / 100);
  }

  traceId(): string {
    return this.#roll().toString('hex', 0, 16);
  }

  #roll(): Buffer {
    this.#digest = createHash('sha256').update(this.#digest).digest();
    return this.#digest;
  }
}
