// The flags that every report takes.
import * as z from 'zod';
import { UsageError } from '../../app/errors.ts';
import { type Flags, isOn, setting } from '../../app/setting.ts';
import type { Attribute } from '../../model/attributes.ts';
import { unique } from '../../model/collections.ts';
import { PERIODS, type Period } from '../../model/periods.ts';
import { isTimeZone } from '../../model/time-zone.ts';
import { attributePair, checkRange, instantIn } from './values.ts';

export interface ReportFlags {
  by: string[];
  from: string | undefined;
  to: string | undefined;
  where: Attribute[];
  timeZone: string;
  form: 'text' | 'json' | 'csv';
}

const timeZoneName = z.string().refine(isTimeZone, 'must be an IANA time zone, such as Europe/Paris').default('UTC');

/** A flag may be repeated, and its variable holds one value. */
const listOf = <Item>(item: z.ZodType<Item, string>, most: number): z.ZodType<Item[]> =>
  z.preprocess((given) => [given ?? []].flat(), z.array(item).max(most, `may be given at most ${most} times`));

export function readReportFlags(flags: Flags): ReportFlags {
  if (flags.csv && flags.json) throw new UsageError('Give --csv or --json, not both.');
  const timeZone = setting(flags, 'timeZone', timeZoneName);
  const [from, to] = ['from', 'to'].map((name) => setting(flags, name, instantIn(timeZone).optional()));
  checkRange(from, to);
  const by = unique(setting(flags, 'by', listOf(z.string().min(1, 'must not be empty'), 6)));
  const where = setting(flags, 'where', listOf(attributePair, 64));
  if (!flags.json && isOn(flags, 'csv')) return { by, from, to, where, timeZone, form: 'csv' };
  return { by, from, to, where, timeZone, form: isOn(flags, 'json') ? 'json' : 'text' };
}

export interface Grouping<Dimension> {
  dimension: Dimension | Period | 'ATTRIBUTE';
  attributeName?: string;
}

export const byAttribute = (attributeName: string): Grouping<never> => ({ dimension: 'ATTRIBUTE', attributeName });

/** What one value of --by means, given the report's own dimensions. */
export function groupingOf<Dimension extends string>(by: string, own: readonly Dimension[]): Grouping<Dimension> {
  const dimension = [...own, ...PERIODS].find((each) => each.toLowerCase() === by.replace(/[- ]/, '_'));
  return dimension ? { dimension } : byAttribute(by.replace(/^attribute:(?=.)/, ''));
}
