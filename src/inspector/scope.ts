import type { AttributeInput } from './documents.generated.ts';
import type { Params } from './route.ts';

const ATTRIBUTE = 'attr.';

export const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export const attributeParam = (name: string): string => ATTRIBUTE + name;

export const attributesOf = (params: Params): AttributeInput[] =>
  Object.entries(params).flatMap(([key, value = '']) =>
    key.startsWith(ATTRIBUTE) ? { name: key.slice(ATTRIBUTE.length), value } : [],
  );

/** The start of a calendar day in the viewer's time zone, `offset` days later. */
export function midnight(day: string, offset = 0): Date {
  const date = new Date(`${day}T12:00`);
  date.setDate(date.getDate() + offset);
  date.setHours(0, 0, 0, 0);
  return date;
}

export const dayOf = (date: Date): string =>
  new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

export const isDay = (text: string | undefined): text is string =>
  text !== undefined && new Date(`${text}T00:00Z`).toJSON()?.slice(0, 10) === text;

export const today = (): string => dayOf(new Date());

/** The first and last day, both included, that `from` and `to` name, or else `days`: a count, or a month. */
export function daysOf({ from, to, days }: Params, defaultDays: string): { from?: string; to?: string } {
  if (from || to) return { from, to };
  const range = days ?? defaultDays;
  const firstOfMonth = (day: string): string => `${day.slice(0, 8)}01`;
  if (range === 'month') return { from: firstOfMonth(today()), to: today() };
  if (range === 'last-month') {
    const last = dayOf(midnight(firstOfMonth(today()), -1));
    return { from: firstOfMonth(last), to: last };
  }
  return /^\d{1,4}$/.test(range) ? { from: dayOf(midnight(today(), 1 - Number(range))), to: today() } : {};
}

/** The time range alone, for a link to another view. Without `defaultDays`, that view's default stands in for none. */
export const rangeOf = ({ from, to, days }: Params, defaultDays?: string): Params => ({
  days: days ?? (from || to ? undefined : defaultDays),
  from,
  to,
});

// Text that is no day goes to the API as it is, which takes an instant and names any other fault.
const instantOf = (day: string | undefined, offset: number): string | undefined =>
  isDay(day) ? midnight(day, offset).toISOString() : day || undefined;

/** The conditions that every filter of the API shares. */
export function scopeOf(
  params: Params,
  defaultDays: string,
): { from?: string; to?: string; modelId?: string; attributes: AttributeInput[] } {
  const { from, to } = daysOf(params, defaultDays);
  return { from: instantOf(from, 0), to: instantOf(to, 1), modelId: params.model, attributes: attributesOf(params) };
}
