import type { VNode } from 'preact';
import { requests } from '../../display/cost.ts';
import { count, duration } from '../../display/units.ts';
import { usePages } from '../api/use-query.ts';
import { CostWithExtent } from '../parts/figures.tsx';
import { Choice } from '../parts/filters.tsx';
import { Await, Empty, Section } from '../parts/layout.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { Status, Time } from '../parts/values.tsx';
import { More } from '../parts/windowed.tsx';
import { href, type Params } from '../route.ts';
import { turnHref } from '../trace/turn-facts.tsx';
import { type TurnFilter, type TurnOrder, TurnsBehindDocument, type TurnsBehindQuery } from './documents.generated.ts';

type Turn = TurnsBehindQuery['turns']['nodes'][number];

const ORDERS: Record<TurnOrder, string> = { DURATION: 'Duration', STARTED_AT: 'Start', COST: 'Cost' };
const KINDS = { all: 'All', cause: 'Where it failed first', 'failed-tool': 'With any failed tool' };

const COLUMNS: Column<Turn>[] = [
  {
    label: 'Turn',
    cell: ({ id, turnId, failure, session }) => (
      <>
        <a href={turnHref(id, failure?.step)}>{turnId}</a>
        <small class="beneath">
          in <a href={href('session', { id: session.id })}>{session.id}</a>
        </small>
      </>
    ),
  },
  { label: 'Status', width: 7.5, cell: ({ status }) => <Status status={status} /> },
  { label: 'Started', width: 14, cell: ({ startedAt }) => <Time at={startedAt} /> },
  { label: 'Retries', width: 5, numeric: true, cell: ({ totals }) => count(totals.retries) },
  { label: 'Failed tools', width: 7, numeric: true, cell: ({ totals }) => count(totals.failedToolCalls) },
  { label: 'Duration', width: 7.5, numeric: true, cell: ({ durationMs }) => duration(durationMs) },
  {
    label: 'Cost',
    width: 12,
    numeric: true,
    cell: ({ totals }) => <CostWithExtent cost={totals.cost} summed={requests(totals.attempts)} />,
  },
];

function filterOf({ turns, tool, model }: Params): TurnFilter {
  if (turns === 'failed-tool') return { hasFailedTool: true };
  if (turns !== 'cause') return {};
  return { status: ['FAILED'], failureCode: tool ? 'TOOL_FAILED' : 'MODEL_CALL_FAILED', causeName: tool ?? model };
}

/** The turns that used the model or tool in view. */
export function TurnsBehind({ scope, params }: { scope: TurnFilter; params: Params }): VNode {
  const filter = { ...scope, toolName: params.tool, ...filterOf(params) };
  const orderBy = (params.order ?? 'DURATION') as TurnOrder;
  const list = usePages(TurnsBehindDocument, { filter, orderBy }, (result) => result.turns, { keepPrevious: true });
  const tools = (
    <>
      {list.data && <span class="tally">{count(list.data.totalCount)}</span>}
      <div class="tools">
        <Choice label="Show" name="turns" params={params} options={KINDS} />
        <Choice label="Order by" name="order" params={params} options={ORDERS} />
      </div>
    </>
  );
  return (
    <Section
      title={params.tool && params.model ? 'Turns that used both' : 'Turns that used it'}
      tools={tools}
      link={list.link}
    >
      <Await from={list}>
        {({ items }) => (items.length > 0 ? <Table rows={items} columns={COLUMNS} /> : <Empty>No turn matches.</Empty>)}
      </Await>
      <More of={list} onScroll={false} />
    </Section>
  );
}
