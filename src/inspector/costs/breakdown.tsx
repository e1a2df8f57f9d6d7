import type { VNode } from 'preact';
import { requests } from '../../display/cost.js';
import { count } from '../../display/units.js';
import { useQuery } from '../api/use-query.js';
import { CostWithExtent } from '../parts/figures.js';
import { Choice } from '../parts/filters.js';
import { Await, Section } from '../parts/layout.js';
import { type Column, Table } from '../parts/table.js';
import { Share } from '../parts/values.js';
import { More } from '../parts/windowed.js';
import { amended, href, type Route } from '../route.js';
import { attributeParam, attributesOf } from '../scope.js';
import { AttributeNamesDocument, type Meter, type UsageDimension } from './documents.generated.js';
import { barLength, type Group, lacksPrice, longestBar, type Report, UsageTokens, useGroups } from './usage.js';

const DIMENSIONS: Record<Meter, Record<string, string>> = {
  ATTEMPTS: {
    MODEL: 'Model',
    REQUESTED_MODEL: 'Requested model',
    PROVIDER: 'Provider',
    AGENT: 'Agent',
    SESSION: 'Session',
    CALL_KIND: 'Call kind',
    ERROR_CLASS: 'Error class',
    WEEK: 'Week',
  },
  RECEIPTS: { MODEL: 'Model', REQUESTED_MODEL: 'Requested model', PROVIDER: 'Provider', ROUTE: 'Route', WEEK: 'Week' },
};

export function Breakdown({ report, route }: { report: Report; route: Route }): VNode {
  const { meter } = report;
  const wanted = route.params.by ?? 'MODEL';
  const attributeName = attributesOf({ [wanted]: '' })[0]?.name;
  // The other meter's own dimensions fall back to the default.
  const by = attributeName !== undefined || Object.hasOwn(DIMENSIONS[meter], wanted) ? wanted : 'MODEL';
  const dimension = (attributeName === undefined ? by : 'ATTRIBUTE') as UsageDimension;
  const groups = useGroups(report, [{ dimension, attributeName }], false);
  const names = useQuery(AttributeNamesDocument, { meter }).data?.attributeNames ?? [];
  const options = {
    ...DIMENSIONS[meter],
    ...Object.fromEntries(names.concat(attributeName ?? []).map((name) => [attributeParam(name), name])),
  };

  function keyCell({ keys: [key] }: Group): VNode | string {
    if (key === null || key === undefined) return <i class="muted">not set</i>;
    const targets: Partial<Record<UsageDimension, string>> = {
      ATTRIBUTE: href('task', { id: key, name: attributeName, meter }),
      SESSION: href('session', { id: key }),
      MODEL: amended(route, { model: key }),
      PROVIDER: amended(route, { provider: key }),
    };
    return targets[dimension] ? <a href={targets[dimension]}>{key}</a> : key;
  }

  const longest = longestBar(groups.data?.items ?? []);
  const columns: Column<Group>[] = [
    { label: options[by] ?? by, cell: keyCell },
    { label: 'Requests', width: 6.5, numeric: true, cell: ({ usage }) => count(usage.requests) },
    {
      label: 'Input tokens',
      width: 10,
      numeric: true,
      cell: ({ usage }) => <UsageTokens usage={usage} side="inputTokens" />,
    },
    {
      label: 'Output tokens',
      width: 9,
      numeric: true,
      cell: ({ usage }) => <UsageTokens usage={usage} side="outputTokens" />,
    },
    {
      label: 'Cost',
      width: 15,
      numeric: true,
      cell: ({ usage }) => <CostWithExtent cost={usage.cost} summed={requests(usage.requests)} />,
    },
    { label: '', width: 9, cell: (group) => <Share part={barLength(group)} of={longest} /> },
  ];
  const tools = (
    <div class="tools">
      <Choice label="Group by" name="by" params={{ by }} options={options} />
    </div>
  );
  return (
    <Section title="Where it went" tools={tools} link={groups.link}>
      <Await from={groups}>{({ items }) => <Table rows={items} columns={columns} />}</Await>
      <More of={groups} />
    </Section>
  );
}

const UNPRICED_COLUMNS: Column<Group>[] = [
  { label: 'Model', cell: ({ keys }) => keys[0] },
  { label: 'Provider', cell: ({ keys }) => keys[1] },
  { label: 'Open requests', width: 12, numeric: true, cell: ({ usage }) => count(usage.cost.unboundedParts) },
  {
    label: 'Unpriced tokens',
    width: 12,
    numeric: true,
    cell: ({ usage }) => <UsageTokens usage={usage} side="unpricedTokens" />,
  },
];

export function UnpricedModels({ report }: { report: Report }): VNode {
  const models = useGroups(report, [{ dimension: 'MODEL' }, { dimension: 'PROVIDER' }], true);
  return (
    <Section title="Models that lack a price" link={models.link}>
      <Await from={models}>
        {({ items }) => <Table rows={items.filter(({ usage }) => lacksPrice(usage))} columns={UNPRICED_COLUMNS} />}
      </Await>
    </Section>
  );
}
