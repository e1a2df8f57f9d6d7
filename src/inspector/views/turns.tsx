import type { VNode } from 'preact';
import { requests } from '../../display/cost.js';
import { count, counted, duration } from '../../display/units.js';
import { usePages } from '../api/use-query.js';
import {
  type FailureCode,
  type TurnFilter,
  type TurnOrder,
  type TurnRowFragment,
  type TurnStatus,
  TurnsDocument,
} from '../documents.generated.js';
import { CostWithExtent } from '../parts/figures.js';
import { Choice, Filters, flag, Text, YES_OR_NO } from '../parts/filters.js';
import { Await, Empty, Heading } from '../parts/layout.js';
import { type Column, Table } from '../parts/table.js';
import { Status, Time } from '../parts/values.js';
import { More } from '../parts/windowed.js';
import { href, type Params, type ViewProps } from '../route.js';
import { scopeOf } from '../scope.js';
import { faultOf, LastError } from '../trace/failure.js';
import { STATUSES, turnHref } from '../trace/turn-facts.js';
import { CAUSE_KIND, FAILURE_DAYS, UNNAMED } from './failures.js';

const ORDERS: Record<TurnOrder, string> = { STARTED_AT: 'Start', COST: 'Cost', DURATION: 'Duration' };

type Blamed = 'step' | 'lastStep';

function outcomeColumn(blamed: Blamed | undefined): Column<TurnRowFragment> {
  if (!blamed) return { label: 'Status', width: 7, cell: ({ status }) => <Status status={status} /> };
  return {
    label: 'Error',
    cell: ({ failure }) =>
      failure && (
        <span class="clamp">
          {failure[blamed] && <bdi>{faultOf(failure[blamed])} </bdi>}
          <span class="muted">
            <LastError message={failure.message} beside={failure[blamed]} />
          </span>
        </span>
      ),
  };
}

export const turnColumns = (blamed?: Blamed): Column<TurnRowFragment>[] => [
  { label: 'Turn', cell: (turn) => <a href={turnHref(turn, turn.failure?.[blamed ?? 'step'])}>{turn.turnId}</a> },
  { label: 'Session', cell: ({ session: { id } }) => <a href={href('session', { id })}>{id}</a> },
  outcomeColumn(blamed),
  { label: 'Started', width: 13.5, cell: ({ startedAt }) => <Time at={startedAt} /> },
  { label: 'Duration', width: 6.5, numeric: true, cell: ({ durationMs }) => duration(durationMs) },
  {
    label: 'Cost',
    width: 11,
    numeric: true,
    cell: ({ totals }) => <CostWithExtent cost={totals.cost} summed={requests(totals.attempts)} />,
  },
];

function outcomeFilter({ code, cause, lastCause, status }: Params): TurnFilter {
  if (lastCause !== undefined) return { status: ['FAILED'], lastCauseName: lastCause };
  if (code === undefined) return { status: status ? [status as TurnStatus] : undefined };
  return { status: ['FAILED'], failureCode: code as FailureCode, causeName: cause, hasCauseName: cause !== undefined };
}

/** Turns across sessions. With `code` and `cause`, or `lastCause`, they are the failed ones of that cause. */
export function TurnsView({ route }: ViewProps): VNode {
  const { params } = route;
  const { code, cause, lastCause, order = 'STARTED_AT', ...scope } = params;
  const blamed = lastCause !== undefined ? 'lastStep' : code !== undefined ? 'step' : undefined;
  const filter = {
    ...scopeOf(params, FAILURE_DAYS),
    ...outcomeFilter(params),
    toolName: params.tool,
    hasFailedTool: flag(params.failedTool),
  };
  const list = usePages(TurnsDocument, { filter, orderBy: order as TurnOrder }, (result) => result.turns);
  const total = list.data?.totalCount;
  const above = blamed && (
    <>
      <a href={href('failures', scope)}>Failures</a> {code && `/ ${CAUSE_KIND[code as FailureCode] ?? code}`}
    </>
  );
  const tally = (turns: number): string =>
    blamed ? `failed ${blamed === 'step' ? 'first' : 'last'} in ${counted(turns, 'turn')}` : count(turns);

  return (
    <>
      <Heading above={above} title={blamed ? (lastCause ?? cause ?? UNNAMED) : 'Turns'} link={list.link}>
        {total ? <span class="tally">{tally(total)}</span> : null}
      </Heading>
      <Filters route={route} defaultDays={FAILURE_DAYS}>
        <Choice label="Order by" name="order" params={params} options={ORDERS} />
        {!blamed && <Choice label="Status" name="status" params={params} options={STATUSES} />}
        <Choice label="Failed tools" name="failedTool" params={params} options={YES_OR_NO} />
        <Text label="Used tool" name="tool" params={params} />
      </Filters>
      <Await from={list}>
        {({ items }) =>
          items.length > 0 ? <Table rows={items} columns={turnColumns(blamed)} /> : <Empty>No turn matches.</Empty>
        }
      </Await>
      <More of={list} />
    </>
  );
}
