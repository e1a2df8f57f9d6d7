import type { ComponentChildren, VNode } from 'preact';
import { count } from '../../display/units.ts';
import { LONG_DAY } from '../charts/calendar.ts';
import { Swatch } from '../charts/day-chart.tsx';
import { Section } from '../parts/layout.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { Share } from '../parts/values.tsx';
import { amended, href, type Route } from '../route.ts';
import { attributeParam, midnight, rangeOf } from '../scope.ts';
import type { Meter, UsageRowFragment as Row, UsageGrouping } from './documents.generated.ts';
import { DIMENSIONS, missingKey, type Tones } from './grouping.ts';
import { COUNT_COLUMNS, costColumn, lengthOf, UsageTokens } from './usage.tsx';

interface TableProps {
  rows: Row[];
  meter: Meter;
  route: Route;
}

/** A key narrows the view and keeps its range. A session and a task have pages of their own. */
function targetOf(key: string, { dimension, attributeName }: UsageGrouping, meter: Meter, route: Route) {
  if (dimension === 'SESSION') return href('session', { id: key });
  if (dimension === 'MODEL') return amended(route, { model: key });
  if (dimension === 'PROVIDER') return amended(route, { provider: key, by: undefined });
  if (attributeName === 'task_id') return href('task', { id: key, meter, ...rangeOf(route.params) });
  return attributeName ? amended(route, { [attributeParam(attributeName)]: key, by: undefined }) : undefined;
}

export function GroupTable({ rows, by, tones, meter, route }: TableProps & { by: UsageGrouping; tones: Tones }): VNode {
  function name(key: string | null | undefined): ComponentChildren {
    if (key === null || key === undefined) return <i class="muted">{missingKey(by)}</i>;
    const target = targetOf(key, by, meter, route);
    return target ? <a href={target}>{key}</a> : <bdi>{key}</bdi>;
  }

  function toneOf({ keys, usage }: Row): string {
    if (usage.cost.certainty === 'UNKNOWN') return 'hatched';
    return tones.get(keys[0]) ?? (tones.size > 0 ? 'series-rest' : 'series-1');
  }

  const longest = rows.reduce((most, { usage }) => Math.max(most, lengthOf(usage.cost) ?? 0), 0);
  const columns: Column<Row>[] = [
    {
      label: by.attributeName ?? DIMENSIONS[meter][by.dimension] ?? '',
      cell: (row) => (tones.size > 0 ? <Swatch tone={toneOf(row)}>{name(row.keys[0])}</Swatch> : name(row.keys[0])),
    },
    costColumn(by.dimension === 'SESSION' ? 'Spent in this range' : undefined),
    {
      label: '',
      width: 8,
      cell: (row) => (
        <span class={toneOf(row)}>
          <Share part={lengthOf(row.usage.cost) ?? 0} of={longest} />
        </span>
      ),
    },
    ...COUNT_COLUMNS,
  ];
  return <Table rows={rows} columns={columns} />;
}

export function DayTable({ rows, meter, route }: TableProps): VNode {
  const alone = ({ keys: [day] }: Row) => ({ from: day as string, to: day as string });
  const columns: Column<Row>[] = [
    {
      label: 'Day',
      cell: (row) => <a href={amended(route, alone(row))}>{LONG_DAY.format(midnight(alone(row).from))}</a>,
    },
    costColumn(),
    {
      label: '',
      width: 8,
      cell: (row) => meter === 'ATTEMPTS' && <a href={amended(route, { ...alone(row), by: 'SESSION' })}>By session</a>,
    },
    ...COUNT_COLUMNS,
  ];
  return <Table rows={rows.toReversed()} columns={columns} />;
}

const UNPRICED_COLUMNS: Column<Row>[] = [
  { label: 'Model', cell: ({ keys }) => <bdi>{keys[0]}</bdi> },
  { label: 'Provider', cell: ({ keys }) => <bdi>{keys[1]}</bdi> },
  { label: 'Open requests', width: 12, numeric: true, cell: ({ usage }) => count(usage.cost.unboundedParts) },
  {
    label: 'Unpriced tokens',
    width: 12,
    numeric: true,
    cell: ({ usage }) => <UsageTokens usage={usage} side="unpricedTokens" />,
  },
];

export function UnpricedModels({ models }: { models: Row[] }): VNode | null {
  const rows = models.filter(({ usage }) => usage.cost.reasons.includes('NO_PRICE') || usage.unpricedTokens > 0);
  if (rows.length === 0) return null;
  return (
    <Section title="Models that lack a price">
      <Table rows={rows} columns={UNPRICED_COLUMNS} />
    </Section>
  );
}
