import type { VNode } from 'preact';
import { shownUsd } from '../../display/cost.js';
import { tokensFigure } from '../../display/counts.js';
import { type Paged, usePages } from '../api/use-query.js';
import { FigureText } from '../parts/figures.js';
import { TIME_ZONE } from '../scope.js';
import {
  type Meter,
  UsageDocument,
  type UsageFactsFragment,
  type UsageFilter,
  type UsageGrouping,
  type UsageQuery,
} from './documents.generated.js';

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

export const UsageTokens = ({
  usage,
  side,
}: {
  usage: UsageFactsFragment;
  side: 'inputTokens' | 'outputTokens' | 'unpricedTokens';
}): VNode => <FigureText of={tokensFigure(usage[side], usage.cost, usage.usageMissingRequests)} />;

/** Inexact, so fit for nothing but drawing. */
export const barLength = ({ usage }: Group): number => Number(shownUsd(usage.cost));

export const longestBar = (groups: readonly Group[]): number =>
  groups.reduce((longest, group) => Math.max(longest, barLength(group)), 0);

export const lacksPrice = ({ cost }: UsageFactsFragment): boolean => cost.reasons.includes('NO_PRICE');
