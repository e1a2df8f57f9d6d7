// A tally is many counts in one `numeric`, twelve decimal digits to each, on both sides of the point. So PostgreSQL sums
// and subtracts a histogram, or the counts of each cost reason, as it does any other number.
import { COST_REASONS } from '../../model/cost.ts';
import { BIN_RATIO, type Histogram, PIVOT_MS } from '../../model/percentiles.ts';

const DIGITS = 12;

/** A count of one in the bin of a time in milliseconds, or null for a null time. No real time is out of range. */
export const tallyOfTime = (millis: string): string => `case
  when ${millis} < 1e-6 then 1
  when ${millis} is not null then ('1e' || ${DIGITS} * floor(
    ln(least(${millis}, 1e15) / ${PIVOT_MS}) / ${Math.log(BIN_RATIO)} + (${millis} >= ${PIVOT_MS})::int)::int)::numeric end`;

/** A count of one for each bit of `REASON` that is set. */
export const tallyOfReasons = (bits: string): string =>
  `case when ${bits} <> 0 then ${COST_REASONS.map((_, bit) => `(${bits} >> ${bit} & 1) * 1e${DIGITS * bit}`).join(' + ')} end`;

/** The counts that are not zero, by their place. */
export function readTally(text: string): Histogram {
  const [whole = '', fraction = ''] = text.split('.');
  const places = Math.ceil(whole.length / DIGITS);
  const digits = whole.padStart(places * DIGITS, '0') + fraction;
  const counts: [number, number][] = [];
  for (let start = 0; start < digits.length; start += DIGITS) {
    const count = Number(digits.slice(start, start + DIGITS).padEnd(DIGITS, '0'));
    if (count > 0) counts.push([places - 1 - start / DIGITS, count]);
  }
  return counts;
}

export const reasonsOfTally = (text: string): number => readTally(text).reduce((bits, [bit]) => bits | (1 << bit), 0);
