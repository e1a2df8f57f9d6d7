export const count = (number: number): string => number.toLocaleString('en');

export const counted = (number: number, noun: string, plural = `${noun}s`): string =>
  `${count(number)} ${number === 1 ? noun : plural}`;

export const words = (constant: string): string => constant.toLowerCase().replaceAll('_', ' ');

/** Every digit of the amount, so that no fraction of a cent reads as $0.00. */
export function dollars(amount: string | null): string {
  if (amount === null) return 'unknown';
  const [whole, fraction = ''] = amount.split('.');
  return `$${whole}.${fraction.padEnd(2, '0')}`;
}

/** Null where a sum says nothing: it has no priced part, or only free ones beside some that are missing. */
export const knownSum = (amount: string | null, isPartial: boolean): string | null =>
  isPartial && amount === '0' ? null : amount;

/** A sum that may lack some of its parts. */
export function sumOfDollars(amount: string | null, isPartial: boolean): string {
  const known = knownSum(amount, isPartial);
  return isPartial && known !== null ? `at least ${dollars(known)}` : dollars(known);
}

export function duration(millis: number): string {
  if (millis > 0 && millis < 1) return '<1 ms';
  if (millis < 999.5) return `${Math.round(millis)} ms`;
  if (millis < 59_950) return `${(millis / 1000).toFixed(1)} s`;
  const seconds = Math.round(millis / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** An instant of the API, to the second, in UTC. */
export const moment = (instant: string): string => instant.slice(0, 19).replace('T', ' ');
