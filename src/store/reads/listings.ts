// What a report sums, which groups it keeps, and in what order.
import { sql } from 'kysely';
import type { Sql } from '../project-db.ts';

export interface Listing {
  /** Only these are summed, and `count`. */
  measures: readonly string[];
  /** A whole number made of those. Groups sort by their periods, then by this, then by their other keys. */
  rank: string;
  /** What a group must meet. Its keys are `key0`, `key1` and so on. */
  only?: Sql;
}

export const BY_KEYS: Listing = { measures: [], rank: '0' };
export const BY_COUNT: Listing = { measures: [], rank: '-count::int8' };
/** Known cost descending, and then the groups with none. */
export const BY_COST: Listing = { measures: ['priced', 'cost'], rank: 'case when priced > 0 then -cost else 1 end' };
/** A group of copies alone is left out. */
export const BY_TURNS: Listing = { measures: ['turns'], rank: '-turns::int8', only: sql`turns > 0` };
