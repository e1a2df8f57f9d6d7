import type { VNode } from 'preact';
import { type Paged, usePages } from '../api/use-pages.js';
import {
  type Meter,
  UsageDocument,
  type UsageFactsFragment,
  type UsageFilter,
  type UsageGrouping,
  type UsageQuery,
} from '../documents.generated.js';
import { Cost, Tokens } from '../parts/values.js';
import { TIME_ZONE } from '../scope.js';

export type Group = UsageQuery['usageReport']['groups']['nodes'][number];

export interface Report {
  meter: Meter;
  filter: UsageFilter;
}

export const METERS: Record<Meter, string> = { ATTEMPTS: "Agents' attempts", RECEIPTS: "Gateway's receipts" };

export const useGroups = (report: Report, groupBy: UsageGrouping[], all: boolean): Paged<UsageQuery, Group> =>
  usePages(
    UsageDocument,
    { ...report, groupBy, timeZone: TIME_ZONE, first: all ? 1000 : 100 },
    (result) => result.usageReport.groups,
    { all },
  );

interface UsageProps {
  usage: UsageFactsFragment;
  hasGap?: boolean;
}

export const UsageCost = ({ usage, hasGap }: UsageProps): VNode => (
  <Cost usd={usage.knownCostUsd} lacking={hasGap || usage.unknownCostRequests > 0} />
);

export const UsageTokens = ({
  usage,
  hasGap,
  side,
}: UsageProps & { side: 'inputTokens' | 'outputTokens' | 'unpricedTokens' }): VNode => (
  <Tokens value={usage[side]} lacking={hasGap || usage.usageMissingRequests > 0} />
);

/** For the length of a bar only. */
export const sizeOf = (group: Group | undefined): number => Number(group?.usage.knownCostUsd ?? 0);
