import type { VNode } from 'preact';
import { count } from '../../display/units.ts';
import { useQuery } from '../api/use-query.ts';
import { FailureCausesDocument, type FailureCausesQuery, type FailureCode } from '../costs/documents.generated.ts';
import { CostWithExtent } from '../parts/figures.tsx';
import { Filters, Text } from '../parts/filters.tsx';
import { Await, Heading } from '../parts/layout.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { Share } from '../parts/values.tsx';
import { href, type Params, type ViewProps } from '../route.ts';
import { scopeOf } from '../scope.ts';
import { Nothing } from './nothing.tsx';

type Cause = FailureCausesQuery['failureCauses'][number];

const MOST_CAUSES = 1000;
export const FAILURE_DAYS = '30';

export const CAUSE_KIND: Record<FailureCode, string> = {
  TOOL_FAILED: 'Tool',
  MODEL_CALL_FAILED: 'Model call',
  TURN_FAILED: 'Error',
  TURN_ABORTED: 'Aborted',
  TURN_CANCELLED: 'Cancelled',
};

export const UNNAMED = 'No named cause';

const columns = (params: Params, mostTurns: number): Column<Cause>[] => [
  {
    label: 'What failed first',
    cell: ({ code, causeName }) => (
      <a href={href('turns', { ...params, code, cause: causeName ?? undefined })}>{causeName ?? <i>{UNNAMED}</i>}</a>
    ),
  },
  { label: 'Kind', width: 8, cell: ({ code }) => CAUSE_KIND[code] },
  { label: 'Turns', width: 6, numeric: true, cell: ({ turnCount }) => count(turnCount) },
  { label: '', width: 14, cell: ({ turnCount }) => <Share part={turnCount} of={mostTurns} /> },
  {
    label: 'Cost of those turns',
    width: 15,
    numeric: true,
    cell: ({ cost, turnCount }) => <CostWithExtent cost={cost} summed={{ count: turnCount, noun: 'turn' }} />,
  },
];

export function FailuresView({ route }: ViewProps): VNode {
  const { params } = route;
  const filter = { ...scopeOf(params, FAILURE_DAYS), toolName: params.tool };
  const causes = useQuery(FailureCausesDocument, { filter, first: MOST_CAUSES });
  return (
    <>
      <Heading title="Failures" link={causes.link} />
      <Filters route={route} defaultDays={FAILURE_DAYS}>
        <Text label="Used tool" name="tool" params={params} />
      </Filters>
      <Await from={causes}>
        {({ failureCauses: rows }) =>
          rows[0] ? (
            <div class="failures">
              <Table rows={rows} columns={columns(params, rows[0].turnCount)} />
              <p class="muted footnote">
                Each failed turn counts once, under the step that failed first.
                {rows.length === MOST_CAUSES && ` These are the ${count(MOST_CAUSES)} most frequent causes.`}
              </p>
            </div>
          ) : (
            <Nothing>
              No failed turn matches. <a href={href('failures', { days: 'all' })}>Look at all time</a>
            </Nothing>
          )
        }
      </Await>
    </>
  );
}
