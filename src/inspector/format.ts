/** From the API's decimal text, digit for digit: 0.000004 stays $0.000004. */
export function money(decimal: string): string {
  const [whole = '0', fraction = ''] = decimal.split('.');
  return `$${BigInt(whole).toLocaleString('en')}.${fraction.padEnd(2, '0')}`;
}

export const count = (value: number): string => value.toLocaleString('en');

export const plural = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;

const short = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export function duration(ms: number): string {
  if (ms < 999.5) return `${short(ms)} ms`;
  if (ms < 59_950) return `${short(ms / 1000)} s`;
  const pair = (units: number, large: string, small: string): string =>
    `${count(Math.floor(units / 60))} ${large}${units % 60 ? ` ${units % 60} ${small}` : ''}`;
  const seconds = Math.round(ms / 1000);
  return seconds < 3600 ? pair(seconds, 'min', 's') : pair(Math.round(seconds / 60), 'h', 'min');
}

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export const moment = (instant: string): string => MOMENT.format(new Date(instant));

export const period = (from: string, to: string): string => MOMENT.formatRange(new Date(from), new Date(to));

/** IN_FLIGHT as "in flight". */
export const words = (name: string): string => name.toLowerCase().replaceAll('_', ' ');
