// No formatter is made ahead: the first takes a tenth of a short command's time.

export const count = (value: number): string => value.toLocaleString('en');

export const counted = (value: number, noun: string, plural = `${noun}s`): string =>
  `${count(value)} ${value === 1 ? noun : plural}`;

/** IN_FLIGHT as "in flight". */
export const words = (constant: string): string => constant.toLowerCase().replaceAll('_', ' ');

/** From the API's decimal text, digit for digit, so that no fraction of a cent reads as $0.00. */
export function dollars(decimal: string): string {
  const [whole = '0', fraction = ''] = decimal.split('.');
  return `$${BigInt(whole).toLocaleString('en')}.${fraction.padEnd(2, '0')}`;
}

const threeDigits = (value: number): string => String(Number(value.toPrecision(3)));

/** 100% only for all. */
export const percentage = (percent: number): string =>
  percent > 99.9 && percent < 100 ? '>99.9%' : `${threeDigits(percent)}%`;

export const DAY_MS = 86_400_000;

const inSixtieths = (units: number, large: string, small: string): string =>
  `${count(Math.floor(units / 60))} ${large}${units % 60 ? ` ${units % 60} ${small}` : ''}`;

export function duration(ms: number): string {
  if (ms < 999.5) return `${threeDigits(ms)} ms`;
  if (ms < 59_950) return `${threeDigits(ms / 1000)} s`;
  const seconds = Math.round(ms / 1000);
  return seconds < 3600 ? inSixtieths(seconds, 'min', 's') : inSixtieths(Math.round(seconds / 60), 'h', 'min');
}
