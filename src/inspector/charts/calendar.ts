import { DAY_MS } from '../../display/units.ts';
import { dayOf, isDay, midnight, today } from '../scope.ts';

const MOST_DAYS = 370;

/** Both ends included. */
export interface DayRange {
  from?: string;
  to?: string;
}

export interface Calendar {
  days: string[];
  /** False where the range is too long to draw, and so only the days with data are listed. */
  isWhole: boolean;
}

export const SHORT_DAY = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
export const LONG_DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

export const dayAfter = (day: string, offset: number): string => dayOf(midnight(day, offset));

export const daysFrom = (first: string, last: string): number =>
  Math.round((Date.parse(last) - Date.parse(first)) / DAY_MS) + 1;

/** The days of a range. Those with data stand in for an end that it lacks. */
export function calendarOf({ from, to = from && today() }: DayRange, used: Iterable<string>): Calendar {
  const usedDays = [...new Set(used)];
  const ends = [...usedDays, from, to].filter(isDay).sort();
  const [first = ''] = ends;
  const length = daysFrom(first, ends.at(-1) ?? '');
  if (!(length <= MOST_DAYS)) return { days: usedDays, isWhole: false };
  return { days: Array.from({ length }, (_, at) => dayAfter(first, at)), isWhole: true };
}
