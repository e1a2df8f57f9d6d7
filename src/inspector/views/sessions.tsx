import type { VNode } from 'preact';
import { requests } from '../../display/cost.ts';
import { COVERAGE } from '../../display/coverage.ts';
import { count } from '../../display/units.ts';
import { usePages } from '../api/use-query.ts';
import {
  type CoverageState,
  type SessionOrder,
  type SessionOriginFragment,
  type SessionRowFragment,
  SessionsDocument,
} from '../documents.generated.ts';
import { CostWithExtent } from '../parts/figures.tsx';
import { Choice, Filters, Text } from '../parts/filters.tsx';
import { Await, Heading } from '../parts/layout.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { Coverage, Time } from '../parts/values.tsx';
import { More } from '../parts/windowed.tsx';
import { href, type ViewProps } from '../route.ts';
import { scopeOf } from '../scope.ts';
import { Nothing } from './nothing.tsx';

const ORDERS: Record<SessionOrder, string> = { LAST_ACTIVITY: 'Last activity', STARTED_AT: 'Start', COST: 'Cost' };

/** A coding agent's session has only a UUID for a name, so its folder and branches tell it from the others. */
const Where = ({ of }: { of: { value: string }[] }): VNode | false =>
  of.length > 0 && <bdi class="muted clamp where">{of.map(({ value }) => value).join(' · ')}</bdi>;

export const SESSION_COLUMNS: Column<SessionRowFragment & Partial<SessionOriginFragment>>[] = [
  {
    label: 'Session',
    cell: ({ id, parent, workspace = [], branches = [] }) => (
      <>
        <a href={href('session', { id })}>{id}</a>{' '}
        {parent && (
          <a class="badge plain" title={`Started by ${parent.id}`} href={href('session', { id: parent.id })}>
            sub-agent
          </a>
        )}
        <Where of={[...workspace, ...branches]} />
      </>
    ),
  },
  { label: 'Last activity', width: 13.5, cell: ({ endedAt }) => <Time at={endedAt} /> },
  { label: 'Turns', width: 5, numeric: true, cell: ({ totals }) => count(totals.turns) },
  {
    label: 'Failed',
    width: 5,
    numeric: true,
    cell: ({ id, totals }) =>
      totals.failedTurns > 0 ? (
        <a class="badge bad" title="See the failed turns" href={href('session', { id, status: 'FAILED' })}>
          {count(totals.failedTurns)}
        </a>
      ) : (
        <span class="muted">0</span>
      ),
  },
  {
    label: 'Cost',
    width: 11,
    numeric: true,
    cell: ({ totals }) => <CostWithExtent cost={totals.cost} summed={requests(totals.attempts)} />,
  },
  { label: 'Coverage', width: 11, cell: ({ coverage }) => <Coverage state={coverage.modelCalls} /> },
];

const YES_OR_NO = { '': 'Any', yes: 'Some', no: 'None' };
const flag = (value: string | undefined): boolean | undefined => (value ? value === 'yes' : undefined);

export function SessionsView({ route }: ViewProps): VNode {
  const { params } = route;
  const { from, to, ...scope } = scopeOf(params, 'all');
  const filter = {
    ...scope,
    activeFrom: from,
    activeTo: to,
    hasFailedTurn: flag(params.failed),
    hasUnknownCost: flag(params.unpriced),
    coverage: params.coverage ? [params.coverage as CoverageState] : undefined,
    minCostUsd: params.minCost?.replace(/^\$\s*/, '').replace(/^\./, '0.'),
  };
  const orderBy = (params.order ?? 'LAST_ACTIVITY') as SessionOrder;
  const list = usePages(SessionsDocument, { filter, orderBy }, (result) => result.sessions);

  return (
    <>
      <Heading title="Sessions" link={list.link}>
        {list.data && <span class="tally">{count(list.data.totalCount)}</span>}
      </Heading>
      <Filters route={route} defaultDays="all">
        <Choice label="Order by" name="order" params={params} options={ORDERS} />
        <Choice label="Failed turns" name="failed" params={params} options={YES_OR_NO} />
        <Choice label="Unpriced calls" name="unpriced" params={params} options={YES_OR_NO} />
        <Choice label="Coverage" name="coverage" params={params} options={{ '': 'Any', ...COVERAGE }} />
        <Text label="Least cost, $" name="minCost" params={params} />
      </Filters>
      {(from ?? to) && (
        <p class="muted footnote">Sessions with a turn in this time. Each one's figures cover all of it.</p>
      )}
      <Await from={list}>
        {({ items }) =>
          items.length > 0 ? (
            <Table rows={items} columns={SESSION_COLUMNS} />
          ) : (
            <Nothing>
              No session matches. <a href={href('sessions')}>Clear the filters</a>
            </Nothing>
          )
        }
      </Await>
      <More of={list} />
    </>
  );
}
