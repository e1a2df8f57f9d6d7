import type { Money } from './money.ts';

/** A reason is stored as the bit at its position here, so new ones go last. */
export const COST_REASONS = [
  'NO_PRICE',
  'USAGE_MISSING',
  'USAGE_INCOMPLETE',
  'CACHE_NOT_REPORTED',
  'MEDIA_NOT_REPORTED',
  'CALLS_NOT_RECORDED',
  'UNREADABLE_RECORDS',
  'BEING_SUMMED',
] as const;

export type CostReason = (typeof COST_REASONS)[number];

export const REASON = Object.fromEntries(COST_REASONS.map((name, bit) => [name, 1 << bit])) as Record<
  CostReason,
  number
>;

/** The reasons that take away the upper bound. The others only widen the range. */
export const UNBOUNDED = (2 ** COST_REASONS.length - 1) & ~(REASON.CACHE_NOT_REPORTED | REASON.MEDIA_NOT_REPORTED);

/** What one request or gap, or any sum of them, can have cost. */
export interface CostRange {
  /** The sum of the stored costs. Null when no part has one. */
  cost: Money | null;
  atLeast: Money;
  /** Of the parts that have an upper bound. */
  atMost: Money;
  /** Bits of `REASON`. */
  reasons: number;
  unboundedParts: number;
}

export const emptyRange = (): CostRange => ({ cost: null, atLeast: 0n, atMost: 0n, reasons: 0, unboundedParts: 0 });

/** Spend that nothing bounds. */
export const openRange = (reasons: number, unboundedParts = 1): CostRange => ({
  ...emptyRange(),
  reasons,
  unboundedParts,
});

export function addRange(sum: CostRange, part: CostRange): void {
  if (part.cost !== null) sum.cost = (sum.cost ?? 0n) + part.cost;
  sum.atLeast += part.atLeast;
  sum.atMost += part.atMost;
  sum.reasons |= part.reasons;
  sum.unboundedParts += part.unboundedParts;
}

export function sumOfRanges(parts: Iterable<CostRange>): CostRange {
  const sum = emptyRange();
  for (const part of parts) addRange(sum, part);
  return sum;
}

export type Certainty = 'NONE' | 'EXACT' | 'ESTIMATE' | 'FLOOR' | 'UNKNOWN';

export interface Cost {
  certainty: Certainty;
  usd: Money | null;
  atLeast: Money;
  atMost: Money | null;
  reasons: CostReason[];
  unboundedParts: number;
}

function certaintyOf({ atLeast, atMost, reasons }: CostRange, requests: number): Certainty {
  if (reasons & UNBOUNDED) return atLeast > 0n ? 'FLOOR' : 'UNKNOWN';
  if (requests === 0) return 'NONE';
  return atLeast === atMost ? 'EXACT' : 'ESTIMATE';
}

/** The one place that decides how sure a figure is. */
export function describeCost(range: CostRange, requests: number): Cost {
  const isUnbounded = (range.reasons & UNBOUNDED) !== 0;
  return {
    certainty: certaintyOf(range, requests),
    usd: range.cost,
    atLeast: range.atLeast,
    atMost: isUnbounded ? null : range.atMost,
    reasons: COST_REASONS.filter((name) => range.reasons & REASON[name]),
    // A model's group can hold requests of a pending turn, whose one gap is counted under no model.
    unboundedParts: Math.max(range.unboundedParts, Number(isUnbounded)),
  };
}
