// The hours, days, weeks and months of a time zone. All times here are Unix milliseconds.
import { offsetAt } from './time-zone.ts';

export const PERIODS = ['MONTH', 'WEEK', 'DAY', 'HOUR'] as const;
export type Period = (typeof PERIODS)[number];

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** The start and end of the period that a clock time falls in. */
export type Bounds = (clock: number) => [start: number, end: number];

export const every =
  (length: number, origin = 0): Bounds =>
  (clock) => {
    const start = Math.floor((clock - origin) / length) * length + origin;
    return [start, start + length];
  };

const FIRST_MONDAY = 4 * DAY_MS;

export const BOUNDS: Record<Period, Bounds> = {
  HOUR: every(HOUR_MS),
  DAY: every(DAY_MS),
  WEEK: every(7 * DAY_MS, FIRST_MONDAY),
  MONTH: (clock) => {
    const date = new Date(clock);
    const [year, month] = [date.getUTCFullYear(), date.getUTCMonth()];
    return [Date.UTC(year, month), Date.UTC(year, month + 1)];
  },
};

// An hour's number holds its offset too, which tells apart the two that share a name when summer time ends.
const OFFSETS = 200_000n;

/** A whole number that names the period, and sorts in time order. */
function numberOf(period: Period, start: number, offset: number): bigint {
  if (period !== 'HOUR') return BigInt(start / DAY_MS);
  return BigInt((start - offset + DAY_MS) / 1000) * OFFSETS + BigInt((offset + DAY_MS) / 1000);
}

const isoOf = (millis: number): string => new Date(millis).toISOString();

export function labelOfPeriod(period: Period, number: bigint): string {
  if (period !== 'HOUR') return isoOf(Number(number) * DAY_MS).slice(0, period === 'MONTH' ? -17 : -14);
  const offset = Number(number % OFFSETS) * 1000 - DAY_MS;
  const start = Number(number / OFFSETS) * 1000 - DAY_MS + offset;
  return isoOf(start).slice(0, -8) + (offset < 0 ? '-' : '+') + isoOf(Math.abs(offset)).slice(11, 16);
}

/** A stretch of time that lies within one period of each kind. */
export interface Stretch {
  from: number;
  to: number;
  numbers: bigint[];
}

/** The first moment up to `to` whose offset is not that of `from`, or else `to`. */
function endOfOffset(from: number, to: number, offset: number, timeZone: string): number {
  if (offsetAt(to - 1, timeZone) === offset) return to;
  let [before, after] = [from, to - 1];
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    if (offsetAt(middle, timeZone) === offset) before = middle;
    else after = middle;
  }
  return after;
}

/** Stretches, in order, that hold all of the given UTC days. What lies between those days may fall anywhere. */
export function stretchesOver(days: readonly number[], periods: readonly Period[], timeZone: string): Stretch[] {
  const stretches: Stretch[] = [];
  let reached = 0;
  for (const day of days) {
    while (reached < day + DAY_MS) {
      const moment = Math.max(reached, day);
      const offset = offsetAt(moment, timeZone);
      const bounds = periods.map((period) => BOUNDS[period](moment + offset));
      const from = Math.max(reached, ...bounds.map(([start]) => start - offset));
      reached = endOfOffset(moment, Math.min(...bounds.map(([, end]) => end)) - offset, offset, timeZone);
      const numbers = bounds.map(([start], index) => numberOf(periods[index] as Period, start, offset));
      stretches.push({ from, to: reached, numbers });
    }
  }
  return stretches;
}
