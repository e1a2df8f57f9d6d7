// From the arguments that all reports share to what the store is asked.
import type { Attribute } from '../model/attributes.ts';
import { PERIODS, type Period } from '../model/periods.ts';
import { isGiven, type Maybe, type TimeRange } from '../store/conditions.ts';
import { type GroupKey, keysGiven, type ReportRequest } from '../store/reads/report-plan.ts';
import { choicesOf } from '../store/rollups/holders.ts';
import { storedName, withStoredNames } from './attributes.ts';
import type { Context } from './context.ts';

const KEY_OF = {
  PROVIDER: 'providerId',
  MODEL: 'modelId',
  REQUESTED_MODEL: 'requestedModelId',
  ROUTE: 'route',
  SESSION: 'sessionId',
  CALL_KIND: 'callKind',
  AGENT: 'agent',
  ERROR_CLASS: 'errorClass',
  OUTCOME: 'outcome',
  TOOL: 'toolName',
  STATUS: 'status',
  FAILURE_CODE: 'failureCode',
  CAUSE: 'causeName',
  LAST_FAILURE_CODE: 'lastFailureCode',
  LAST_CAUSE: 'lastCauseName',
} as const;

export type SharedDimension = Period | 'ATTRIBUTE';
export type Dimension = keyof typeof KEY_OF | SharedDimension;

export interface Grouping {
  dimension: Dimension;
  attributeName?: Maybe<string>;
}

export interface ReportArgs<Filter> {
  groupBy: readonly Grouping[];
  filter?: Maybe<Filter>;
  timeZone: string;
}

export interface SharedFilter extends TimeRange {
  attributes?: Maybe<readonly Attribute[]>;
}

async function groupKeyOf(context: Context, { dimension, attributeName }: Grouping): Promise<GroupKey> {
  if (isGiven(attributeName)) return { attribute: await storedName(context, attributeName) };
  const period = PERIODS.find((each) => each === dimension);
  return period ? { period } : { key: KEY_OF[dimension as keyof typeof KEY_OF] };
}

export const groupKeysOf = (context: Context, groupBy: readonly Grouping[]): Promise<GroupKey[]> =>
  Promise.all(groupBy.map((grouping) => groupKeyOf(context, grouping)));

export async function requestOf(
  context: Context,
  { groupBy, filter, timeZone }: ReportArgs<SharedFilter>,
  keys: Record<string, Maybe<string | readonly string[]>>,
): Promise<Omit<ReportRequest, 'subject'>> {
  return {
    from: filter?.from,
    to: filter?.to,
    timeZone,
    groupBy: await groupKeysOf(context, groupBy),
    keys: keysGiven(keys),
    attributes: choicesOf((await withStoredNames<SharedFilter>(context, filter ?? {})).attributes ?? []),
  };
}
