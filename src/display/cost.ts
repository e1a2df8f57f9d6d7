// The server decides how sure a cost is. This only puts its answer into words.
import { type Figure, figureText, UNKNOWN } from './figure.ts';
import type { Rounding } from './rounding.ts';
import { count, counted, dollars } from './units.ts';

const REASONS = {
  NO_PRICE: 'no price',
  USAGE_MISSING: 'no tokens reported',
  USAGE_INCOMPLETE: 'some tokens not reported',
  CACHE_NOT_REPORTED: 'cache use not reported',
  MEDIA_NOT_REPORTED: 'media output not reported',
  CALLS_NOT_RECORDED: 'calls not recorded',
  UNREADABLE_RECORDS: 'unreadable records',
  BEING_SUMMED: 'still being summed',
};

export type CostReason = keyof typeof REASONS;

/** The API's `Cost`. */
export interface Cost {
  certainty: 'NONE' | 'EXACT' | 'ESTIMATE' | 'FLOOR' | 'UNKNOWN';
  usd: string | null;
  atLeastUsd: string;
  atMostUsd: string | null;
  reasons: readonly CostReason[];
  unboundedParts: number;
}

/** How much a cost sums, for its open parts to be weighed against. */
export interface Summed {
  count: number;
  noun: 'request' | 'event' | 'turn';
}

export const requests = (count: number): Summed => ({ count, noun: 'request' });

const GAP_REASONS: readonly CostReason[] = ['CALLS_NOT_RECORDED', 'UNREADABLE_RECORDS', 'BEING_SUMMED'];

/** Whether whole requests may be missing from the sum. */
export const hasGap = ({ reasons }: Cost): boolean => reasons.some((reason) => GAP_REASONS.includes(reason));

/** The amount that `costFigure` shows, where it shows one. */
export const shownUsd = ({ certainty, usd, atLeastUsd }: Cost): string =>
  certainty === 'ESTIMATE' ? (usd ?? atLeastUsd) : atLeastUsd;

/** Writes an amount. One that rounds is told which way. */
type ShowUsd = (decimal: string, rounding: Rounding) => string;

export function costFigure(cost: Cost, show: ShowUsd = dollars): Figure {
  const text = show(shownUsd(cost), cost.certainty === 'FLOOR' ? 'floor' : 'halfExpand');
  switch (cost.certainty) {
    case 'NONE':
      return { text: 'no model calls', absence: 'none' };
    case 'EXACT':
      return { text };
    case 'ESTIMATE':
      return { qualifier: 'about', text };
    case 'FLOOR':
      return { qualifier: 'at least', text };
    case 'UNKNOWN':
      return UNKNOWN;
  }
}

export const costText = (cost: Cost): string => figureText(costFigure(cost));

/** How far the figure may be off: its range, or how much of it has no upper bound. Empty with nothing to add. */
export function costExtent(cost: Cost, summed?: Summed, show: ShowUsd = dollars): string {
  const { certainty, atLeastUsd, atMostUsd, unboundedParts } = cost;
  if (atMostUsd !== null)
    return certainty === 'ESTIMATE' ? `${show(atLeastUsd, 'floor')} to ${show(atMostUsd, 'ceil')}` : '';
  const open = `${counted(unboundedParts, 'part')} open`;
  if (!summed?.count) return open;
  const whole = counted(summed.count, summed.noun);
  // A gap is a part, and is none of the requests.
  if (summed.noun !== 'request' || hasGap(cost)) return `${open}, ${whole} recorded`;
  return summed.count === 1 ? '' : `${count(unboundedParts)} of ${whole} open`;
}

/** The extent and the reasons for it. Empty for an exact cost. */
export const costNote = (cost: Cost, summed?: Summed, show?: ShowUsd): string =>
  [costExtent(cost, summed, show), cost.reasons.map((reason) => REASONS[reason]).join(', ')].filter(Boolean).join(': ');

export function costWithNote(cost: Cost, summed?: Summed): string {
  const note = costNote(cost, summed);
  return note ? `${costText(cost)} (${note})` : costText(cost);
}
