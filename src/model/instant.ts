/** Microseconds since 1970 in UTC. A double would lose microseconds after the year 2255. */
export type Instant = bigint;

export const UNKNOWN_TIME: Instant = 0n;

export const now = (): Instant => BigInt(Date.now()) * 1000n;

export const END_OF_9999_MS = Date.UTC(10_000, 0, 1);
export const END_OF_9999: Instant = BigInt(END_OF_9999_MS) * 1000n;
const ISO_8601 =
  /^(\d{4})-(\d\d)-(\d\d)[Tt ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?(?:[Zz]|([+-])(\d\d)(?::?(\d\d))?)?$/;

export function instantInRange(micros: bigint): Instant | null {
  return micros >= 0n && micros < END_OF_9999 ? micros : null;
}

function fromUnits(value: number, microsPerUnit: number): Instant | null {
  if (!Number.isFinite(value)) return null;
  const whole = Math.floor(value);
  return instantInRange(BigInt(whole) * BigInt(microsPerUnit) + BigInt(Math.round((value - whole) * microsPerUnit)));
}

export const instantFromMillis = (millis: number): Instant | null => fromUnits(millis, 1000);
export const instantFromSeconds = (seconds: number): Instant | null => fromUnits(seconds, 1_000_000);

/** Takes whole milliseconds. */
export const plusMillis = (instant: Instant, millis = 0): Instant => instant + BigInt(millis) * 1000n;

export function toMillis(micros: bigint): number {
  const exact = Number(micros);
  return Number.isSafeInteger(exact) ? exact / 1000 : Number(micros / 1000n) + Number(micros % 1000n) / 1000;
}

/** Reads ISO 8601; no offset means UTC. Null for anything else, or outside the years 1970 to 9999. */
export function parseInstant(text: string): Instant | null {
  const parts = ISO_8601.exec(text);
  if (!parts) return null;
  const part = (index: number): number => Number(parts[index] ?? 0);
  const [year, month, day] = [part(1), part(2), part(3)];
  const midnight = Date.UTC(year, month - 1, day);
  const isRealDate = year >= 1969 && month >= 1 && month <= 12 && day >= 1 && midnight < Date.UTC(year, month, 1);
  if (!isRealDate || part(4) > 23 || part(5) > 59 || part(6) > 59 || part(9) > 23 || part(10) > 59) return null;

  const offsetMinutes = (parts[8] === '-' ? -1 : 1) * (part(9) * 60 + part(10));
  const millis = midnight + ((part(4) * 60 + part(5) - offsetMinutes) * 60 + part(6)) * 1000;
  const micros = (parts[7] ?? '').padEnd(6, '0').slice(0, 6);
  return instantInRange(BigInt(millis) * 1000n + BigInt(micros));
}

export const MICROS_PER_DAY = 86_400_000_000n;
const padded = (value: number, digits: number): string => String(Math.floor(value)).padStart(digits, '0');
// `toISOString` is a tenth of the time of a large reply, whose instants are mostly of one day.
let lastDay = { number: -1n, text: '' };

/** RFC 3339 in UTC with three fraction digits, or six where the instant has microseconds. */
export function formatInstant(instant: Instant): string {
  const number = instant / MICROS_PER_DAY;
  if (number !== lastDay.number)
    lastDay = { number, text: new Date(Number(number) * 86_400_000).toISOString().slice(0, 11) };
  const micros = Number(instant % MICROS_PER_DAY);
  const fraction = micros % 1000 === 0 ? padded((micros % 1e6) / 1000, 3) : padded(micros % 1e6, 6);
  return `${lastDay.text}${padded(micros / 3.6e9, 2)}:${padded((micros / 6e7) % 60, 2)}:${padded((micros / 1e6) % 60, 2)}.${fraction}Z`;
}

export function compareInstants(left: Instant, right: Instant): number {
  if (left === right) return 0;
  return left < right ? -1 : 1;
}

export const earlier = (left: Instant | null, right: Instant): Instant =>
  left !== null && left < right ? left : right;
export const later = (left: Instant | null, right: Instant): Instant => (left !== null && left > right ? left : right);
