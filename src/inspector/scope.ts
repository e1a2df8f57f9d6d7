import type { AttributeInput } from './documents.generated.js';
import type { Params } from './route.js';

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

/** The first and last day, both included, that `from` and `to` name, or else that `days` counts back from today. */
export function daysOf({ from, to, days }: Params, defaultDays: string): { from?: string; to?: string } {
  if (from || to) return { from, to };
  const count = days ?? defaultDays;
  return /^\d{1,4}$/.test(count) ? { from: dayOf(midnight(dayOf(new Date()), 1 - Number(count))) } : {};
}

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
