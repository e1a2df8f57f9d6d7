import type { CostRange } from '../../model/cost.ts';

/** `addRange` in SQL, over any rows that have a range's columns. The stored cost is summed apart, as it may be null. */
const RANGE_SUMS: Record<Exclude<keyof CostRange, 'cost'>, string> = {
  atLeast: 'coalesce(sum("atLeast"), 0)',
  atMost: 'coalesce(sum("atMost"), 0)',
  reasons: 'coalesce(bit_or(reasons), 0)',
  unboundedParts: 'coalesce(sum("unboundedParts"), 0)::float8',
};

/** A select list. */
export const COST_SUMS = [
  'sum(cost) as cost',
  ...Object.entries(RANGE_SUMS).map(([name, sum]) => `${sum} as "${name}"`),
].join(', ');
