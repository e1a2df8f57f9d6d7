import { type DayRange, dayAfter, daysFrom } from '../charts/calendar.ts';
import { isDay, today } from '../scope.ts';

const isFirstOfMonth = (day: string): boolean => day.endsWith('-01');

/** The month before a whole month, and else as many days as the range has. A range with no start has none. */
export function periodBefore({ from, to = today() }: DayRange): Required<DayRange> | undefined {
  if (!isDay(from) || !isDay(to) || from > to) return undefined;
  const last = dayAfter(from, -1);
  const isMonth = isFirstOfMonth(from) && isFirstOfMonth(dayAfter(to, 1)) && from.slice(0, 7) === to.slice(0, 7);
  const first = isMonth ? `${last.slice(0, 8)}01` : dayAfter(from, -daysFrom(from, to));
  // No record is older, and the API takes no earlier instant.
  return first > '1970-01-01' ? { from: first, to: last } : undefined;
}
