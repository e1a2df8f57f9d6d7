import type { Params } from '../route.ts';
import { attributeParam, attributesOf } from '../scope.ts';
import type { Meter, UsageGrouping, UsageRowFragment } from './documents.generated.ts';
import { lengthOf } from './usage.tsx';

const OF_REQUEST = { MODEL: 'Model', REQUESTED_MODEL: 'Requested model', PROVIDER: 'Provider' };
const PERIODS = { WEEK: 'Week', MONTH: 'Month' };

export const DIMENSIONS: Record<Meter, Record<string, string>> = {
  ATTEMPTS: {
    ...OF_REQUEST,
    AGENT: 'Agent',
    SESSION: 'Session',
    CALL_KIND: 'Call kind',
    OUTCOME: 'Outcome',
    ERROR_CLASS: 'Error class',
    ...PERIODS,
  },
  RECEIPTS: { ...OF_REQUEST, ROUTE: 'Route', ...PERIODS },
};

/** What the URL's `by` asks for. The other meter's own dimensions fall back to the default. */
export function groupingOf({ by = '' }: Params, meter: Meter): UsageGrouping {
  const [attribute] = attributesOf({ [by]: '' });
  if (attribute) return { dimension: 'ATTRIBUTE', attributeName: attribute.name };
  return { dimension: Object.hasOwn(DIMENSIONS[meter], by) ? (by as UsageGrouping['dimension']) : 'MODEL' };
}

export const paramOf = ({ dimension, attributeName }: UsageGrouping): string =>
  typeof attributeName === 'string' ? attributeParam(attributeName) : dimension;

export const isPeriod = ({ dimension }: UsageGrouping): boolean => Object.hasOwn(PERIODS, dimension);

/** Every request has a session, so one that is not named is one that the token may not see. */
export const missingKey = ({ dimension }: UsageGrouping): string =>
  dimension === 'SESSION' ? 'not shown to this token' : 'not set';

const MOST_SERIES = 7;

/** The class that colours each of the costliest keys that have an amount, in the chart and the table alike. */
export type Tones = ReadonlyMap<string | null | undefined, string>;

export const tonesOf = (groups: readonly UsageRowFragment[]): Tones =>
  new Map(
    groups
      .slice(0, MOST_SERIES)
      .filter(({ usage }) => lengthOf(usage.cost))
      .map(({ keys }, at) => [keys[0], `series-${at + 1}`]),
  );
