import type { VNode } from 'preact';
import { type Calendar, calendarOf, type DayRange } from '../charts/calendar.ts';
import { Sparkline } from '../charts/sparkline.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { amended, type Route } from '../route.ts';
import {
  CALLS,
  changeOf,
  FAILURE_RATE,
  MEDIAN,
  type Measure,
  type Report,
  readingOf,
  SLOW,
  type Use,
} from './measures.ts';
import { UseCharts } from './use-charts.tsx';

interface Row {
  name: string;
  use: Use;
  days: Map<string, Use>;
  /** Null for one with no call in the period before, and absent without such a period. */
  before?: Use | null;
}

interface Reports {
  whole: Report;
  daily: Report;
  before?: Report;
}

/** Calls that were not recorded have no name, and no row. */
function rowsOf({ whole, daily, before }: Reports): Row[] {
  const earlier = new Map(before?.groups.nodes.map(({ keys, use }) => [keys[0], use]));
  const rows = new Map<unknown, Row>();
  for (const { keys, use } of whole.groups.nodes) {
    const [name] = keys;
    if (typeof name === 'string')
      rows.set(name, { name, use, days: new Map(), before: before && (earlier.get(name) ?? null) });
  }
  if (!daily.groups.pageInfo.hasNextPage)
    for (const { keys, use } of daily.groups.nodes) rows.get(keys[0])?.days.set(keys[1] as string, use);
  return [...rows.values()].sort((one, other) => other.use.calls - one.use.calls);
}

const MARKS = { worse: ['bad', '▲ '], better: ['good', '▼ '] };

function MeasureCell({ measure, row, calendar }: { measure: Measure; row: Row; calendar: Calendar }): VNode {
  const { use, before, days } = row;
  const change = before && changeOf(measure, use, before);
  const [tone, mark] = change ? MARKS[change] : ['', ''];
  const values = calendar.days.map((day) => days.get(day)).map((each) => each && measure.of(each));
  return (
    <div class="measure">
      <span>
        <span class={measure.of(use) === undefined ? 'none' : undefined}>{readingOf(measure, use)}</span>
        {before && (
          <small class={`beneath ${tone}`}>
            {mark}was {readingOf(measure, before)}
          </small>
        )}
        {before === null && measure === CALLS && <small class="beneath">none before</small>}
      </span>
      {values.length > 1 && <Sparkline values={values} tone={measure.tone} />}
    </div>
  );
}

interface UseTableProps extends Reports {
  /** The parameter that narrows the view to one row. */
  param: 'model' | 'tool';
  range: DayRange;
  route: Route;
}

export function UseTable({ param, range, route, ...reports }: UseTableProps): VNode {
  const rows = rowsOf(reports);
  const calendar = calendarOf(range, rows.flatMap(({ days }) => [...days.keys()]).sort());
  const [only] = rows.filter(({ name }) => name === route.params[param]);
  const columns: Column<Row>[] = [
    {
      label: param === 'model' ? 'Model' : 'Tool',
      cell: ({ name }) => <a href={amended(route, { [param]: name })}>{name}</a>,
    },
    ...[CALLS, FAILURE_RATE, MEDIAN, SLOW].map((measure) => ({
      label: measure.label,
      width: 13,
      cell: (row: Row) => <MeasureCell measure={measure} row={row} calendar={calendar} />,
    })),
  ];
  return (
    <>
      <Table rows={rows} columns={columns} />
      {reports.daily.groups.pageInfo.hasNextPage && (
        <p class="muted footnote">There is too much here to draw by day. Pick one row, or a shorter range.</p>
      )}
      {only && <UseCharts days={only.days} calendar={calendar} route={route} />}
    </>
  );
}
