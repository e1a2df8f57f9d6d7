// The API gives counts no range. What a sum lacks shows in the reasons of the cost that goes with it.
import { type Cost, hasGap } from './cost.ts';
import { type Figure, UNKNOWN } from './figure.ts';
import { count } from './units.ts';

/** Null is a count that was not reported. */
export const countFigure = (value: number | null): Figure => (value === null ? UNKNOWN : { text: count(value) });

function sumFigure(sum: number, isPartial: boolean): Figure {
  if (!isPartial) return countFigure(sum);
  return sum === 0 ? UNKNOWN : { qualifier: 'at least', text: count(sum) };
}

export const callsFigure = (calls: number, cost: Cost): Figure => sumFigure(calls, hasGap(cost));

export const tokensFigure = (tokens: number, cost: Cost, requestsWithoutUsage: number): Figure =>
  sumFigure(tokens, requestsWithoutUsage > 0 || hasGap(cost) || cost.reasons.includes('USAGE_INCOMPLETE'));
