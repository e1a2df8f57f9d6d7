import { limitExceeded } from './errors.js';

/** An allowance that one request draws on. */
export class Budget {
  readonly #name: string;
  readonly #verb: string;
  readonly #max: number;
  #spent = 0;

  constructor(name: string, verb: string, max: number) {
    this.#name = name;
    this.#verb = verb;
    this.#max = max;
  }

  /** A row limit for SQL that stops a runaway statement, yet lets `spend` see that it ran over. */
  get ceiling(): number {
    return Math.max(this.#max - this.#spent, 0) + 1;
  }

  spend(count: number): void {
    this.#spent += count;
    if (this.#spent <= this.#max) return;
    const limit = `${this.#max.toLocaleString('en')} ${this.#name}`;
    throw limitExceeded(
      this.#name,
      `The request would ${this.#verb} more than the limit of ${limit}. Ask for smaller pages.`,
    );
  }

  spendOn<Item>(items: Item[]): Item[] {
    this.spend(items.length);
    return items;
  }
}
