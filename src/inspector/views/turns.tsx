import type { VNode } from 'preact';
import { requests } from '../../display/cost.ts';
import { counted, duration } from '../../display/units.ts';
import { usePages } from '../api/use-query.ts';
import { type FailureCode, type TurnOrder, type TurnRowFragment, TurnsDocument } from '../documents.generated.ts';
import { CostWithExtent } from '../parts/figures.tsx';
import { Choice, Filters, Text } from '../parts/filters.tsx';
import { Await, Empty, Heading } from '../parts/layout.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { Time } from '../parts/values.tsx';
import { More } from '../parts/windowed.tsx';
import { href, type ViewProps } from '../route.ts';
import { scopeOf } from '../scope.ts';
import { faultOf, LastError } from '../trace/failure.tsx';
import { turnHref } from '../trace/turn-facts.tsx';
import { CAUSE_KIND, FAILURE_DAYS, UNNAMED } from './failures.tsx';

const ORDERS: Record<TurnOrder, string> = { STARTED_AT: 'Start', COST: 'Cost', DURATION: 'Duration' };

const ERROR_COLUMN: Column<TurnRowFragment> = {
  label: 'Error',
  cell: ({ failure }) =>
    failure && (
      <span class="clamp">
        {failure.step && <bdi>{faultOf(failure.step)} </bdi>}
        <LastError message={failure.message} beside={failure.step} />
      </span>
    ),
};

export const turnColumns = (outcome: Column<TurnRowFragment>): Column<TurnRowFragment>[] => [
  { label: 'Turn', cell: (turn) => <a href={turnHref(turn, turn.failure?.step)}>{turn.turnId}</a> },
  { label: 'Session', cell: ({ session: { id } }) => <a href={href('session', { id })}>{id}</a> },
  outcome,
  { label: 'Started', width: 13.5, cell: ({ startedAt }) => <Time at={startedAt} /> },
  { label: 'Duration', width: 6.5, numeric: true, cell: ({ durationMs }) => duration(durationMs) },
  {
    label: 'Cost',
    width: 11,
    numeric: true,
    cell: ({ totals }) => <CostWithExtent cost={totals.cost} summed={requests(totals.attempts)} />,
  },
];

/** The failed turns of one cause. */
export function TurnsView({ route }: ViewProps): VNode {
  const { params } = route;
  const { code = 'TURN_FAILED', cause, order = 'STARTED_AT', ...scope } = params;
  const filter = {
    ...scopeOf(params, FAILURE_DAYS),
    status: ['FAILED' as const],
    toolName: params.tool,
    failureCode: code as FailureCode,
    causeName: cause,
    hasCauseName: cause !== undefined,
  };
  const list = usePages(TurnsDocument, { filter, orderBy: order as TurnOrder }, (result) => result.turns);
  const total = list.data?.totalCount;
  const above = (
    <>
      <a href={href('failures', scope)}>Failures</a> / {CAUSE_KIND[filter.failureCode]}
    </>
  );

  return (
    <>
      <Heading above={above} title={cause ?? UNNAMED} link={list.link}>
        {total ? <span class="tally">failed first in {counted(total, 'turn')}</span> : null}
      </Heading>
      <Filters route={route} defaultDays={FAILURE_DAYS}>
        <Choice label="Order by" name="order" params={params} options={ORDERS} />
        <Text label="Used tool" name="tool" params={params} />
      </Filters>
      <Await from={list}>
        {({ items }) =>
          items.length > 0 ? (
            <Table rows={items} columns={turnColumns(ERROR_COLUMN)} />
          ) : (
            <Empty>No turn matches.</Empty>
          )
        }
      </Await>
      <More of={list} />
    </>
  );
}
