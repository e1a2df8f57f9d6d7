// The values of flags that several commands take.
import * as z from 'zod';
import { UsageError } from '../../app/errors.ts';
import type { Attribute } from '../../model/attributes.ts';
import { formatInstant, parseInstant, toMillis } from '../../model/instant.ts';
import { DAY_MS } from '../../model/periods.ts';
import { offsetAt } from '../../model/time-zone.ts';

export const meter = z
  .string()
  .toUpperCase()
  .pipe(z.enum(['RECEIPTS', 'ATTEMPTS'], 'must be receipts or attempts'))
  .optional();

export const attributePair = z
  .string()
  .regex(/^[^=]*[^=\s]=/, 'must be NAME=VALUE, such as task_id=bug_9281')
  .transform(
    (text): Attribute => ({ name: text.slice(0, text.indexOf('=')), value: text.slice(text.indexOf('=') + 1) }),
  );

const DATE_ONLY = /^\d{4}-\d\d-\d\d$/;
const HAS_OFFSET = /:\d\d([.,]\d+)?(z|[+-][\d:]+)$/i;

/** Of a clock time that happens twice, the first; of one that is skipped, the moment after the jump. */
function offsetOfClockTime(clock: number, timeZone: string): number {
  const before = offsetAt(clock - DAY_MS, timeZone);
  const candidates = [before, offsetAt(clock + DAY_MS, timeZone)];
  return candidates.find((offset) => offsetAt(clock - offset, timeZone) === offset) ?? before;
}

/** A date is its first moment. Without an offset, a date or time is in `timeZone`. */
export const instantIn = (timeZone: string): z.ZodType<string, string> =>
  z.string().transform((text, context) => {
    const clock = parseInstant(DATE_ONLY.test(text) ? `${text}T00:00` : text);
    if (clock === null) {
      context.addIssue('must be a date such as 2026-03-31, or a time such as 2026-03-31T14:30, from 1970 on');
      return z.NEVER;
    }
    const instant = HAS_OFFSET.test(text)
      ? clock
      : clock - BigInt(offsetOfClockTime(toMillis(clock), timeZone)) * 1000n;
    return formatInstant(instant < 0n ? 0n : instant);
  });

export function checkRange(from: string | undefined, to: string | undefined): void {
  if (from && to && Date.parse(from) >= Date.parse(to))
    throw new UsageError('--to must be after --from. The range stops before --to, so for one day give the next.');
}
