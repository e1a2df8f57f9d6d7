import type { GraphQLError } from 'graphql';
import { limitExceeded } from './errors.ts';

/** An allowance that one request draws on. */
export class Budget {
  readonly #name: string;
  readonly #verb: string;
  readonly #max: number;
  #spent = 0;
  #refusal: GraphQLError | undefined;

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
    this.#refusal ??= this.#refuse();
    throw this.#refusal;
  }

  // Thousands of fields may meet the limit. An error that has a path already is not made anew for each.
  #refuse(): GraphQLError {
    const limit = `${this.#max.toLocaleString('en')} ${this.#name}`;
    const message = `The request would ${this.#verb} more than the limit of ${limit}. Ask for smaller pages.`;
    return Object.assign(limitExceeded(this.#name, message), { path: [] });
  }

  spendOn<Item>(items: Item[]): Item[] {
    this.spend(items.length);
    return items;
  }
}

const MAX_LIST_ITEMS = 250_000;
const MAX_REPLY_FIELDS = 5_000_000;

/** All the allowances of one reply. */
export class Budgets {
  readonly rows: Budget;
  /** Cached rows cost nothing to load, so a query that goes in circles is stopped by the size of its reply. */
  readonly nodes = new Budget('list items', 'return', MAX_LIST_ITEMS);
  readonly tags = new Budget('list items', 'return', MAX_LIST_ITEMS);
  readonly replyFields = new Budget('reply fields', 'return', MAX_REPLY_FIELDS);

  constructor(maxRows: number) {
    this.rows = new Budget('rows', 'load', maxRows);
  }
}
