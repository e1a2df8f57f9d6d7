import type { VNode } from 'preact';
import { type Cost, costFigure, requests, shownUsd } from '../../display/cost.ts';
import { callsFigure, tokensFigure } from '../../display/counts.ts';
import { CostWithExtent, FigureText } from '../parts/figures.tsx';
import type { Column } from '../parts/table.tsx';
import type { Params } from '../route.ts';
import type { Meter, UsageFactsFragment, UsageRowFragment } from './documents.generated.ts';

export const METERS: Record<Meter, string> = { ATTEMPTS: "Agents' attempts", RECEIPTS: "Gateway's receipts" };

export const meterOf = ({ meter }: Params): Meter => (meter === 'RECEIPTS' ? meter : 'ATTEMPTS');

export const UsageTokens = ({
  usage,
  side,
}: {
  usage: UsageFactsFragment;
  side: 'inputTokens' | 'outputTokens' | 'unpricedTokens';
}): VNode => <FigureText of={tokensFigure(usage[side], usage.cost, usage.usageMissingRequests)} />;

/** Inexact, so fit for nothing but drawing. A cost that is no amount has none. */
export const lengthOf = (cost: Cost): number | undefined =>
  costFigure(cost).absence ? undefined : Number(shownUsd(cost));

export const costColumn = (label = 'Cost'): Column<UsageRowFragment> => ({
  label,
  width: 12,
  numeric: true,
  cell: ({ usage }) => <CostWithExtent cost={usage.cost} summed={requests(usage.requests)} />,
});

export const COUNT_COLUMNS: Column<UsageRowFragment>[] = [
  {
    label: 'Requests',
    width: 6,
    numeric: true,
    cell: ({ usage }) => <FigureText of={callsFigure(usage.requests, usage.cost)} />,
  },
  {
    label: 'Input tokens',
    width: 9.5,
    numeric: true,
    cell: ({ usage }) => <UsageTokens usage={usage} side="inputTokens" />,
  },
  {
    label: 'Output tokens',
    width: 8.5,
    numeric: true,
    cell: ({ usage }) => <UsageTokens usage={usage} side="outputTokens" />,
  },
];
