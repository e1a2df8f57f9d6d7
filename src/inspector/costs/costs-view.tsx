import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../display/units.ts';
import { useQuery } from '../api/use-query.ts';
import { Choice, Filters, Text } from '../parts/filters.tsx';
import { Await, Heading, Section } from '../parts/layout.tsx';
import { href, type Params, type ViewProps } from '../route.ts';
import { attributeParam, daysOf, rangeOf, scopeOf, TIME_ZONE } from '../scope.ts';
import { Nothing } from '../views/nothing.tsx';
import { DayTable, GroupTable, UnpricedModels } from './breakdown.tsx';
import { CostChart } from './cost-chart.tsx';
import {
  AttributeNamesDocument,
  CostsDocument,
  type CostsQuery,
  type CostsQueryVariables,
  type Meter,
  type UsageGrouping,
} from './documents.generated.ts';
import { Download } from './download.tsx';
import { DIMENSIONS, groupingOf, isPeriod, paramOf, tonesOf } from './grouping.ts';
import { Summary } from './summary.tsx';
import { METERS, meterOf } from './usage.tsx';

const DEFAULT_DAYS = '30';
const MOST_PAGES = 50;

function variablesOf(params: Params, pages: number): CostsQueryVariables {
  const meter = meterOf(params);
  const scope = scopeOf(params, DEFAULT_DAYS);
  const by = groupingOf(params, meter);
  return {
    meter,
    filter: { ...scope, providerId: params.provider },
    by,
    timeZone: TIME_ZONE,
    pages,
    isStacked: !isPeriod(by),
    failed: { ...scope, status: ['FAILED'] },
    // Receipts know no turns, and turns no provider.
    hasTurns: meter === 'ATTEMPTS' && !params.provider,
  };
}

function GroupBy({ meter, by }: { meter: Meter; by: UsageGrouping }): VNode {
  const names = useQuery(AttributeNamesDocument, { meter }).data?.attributeNames ?? [];
  const attributes = names.concat(by.attributeName ?? []).map((name) => [attributeParam(name), name]);
  const options = { ...DIMENSIONS[meter], ...Object.fromEntries(attributes) };
  return (
    <div class="tools">
      <Choice label="Group by" name="by" params={{ by: paramOf(by) }} options={options} />
    </div>
  );
}

function Report(props: ViewProps & { report: CostsQuery; asked: CostsQueryVariables; more(): void }): VNode {
  const { report, asked, route, more } = props;
  const { meter, filter, by, timeZone } = asked;
  const { meter: _meter, provider: _provider, by: _by, ...shared } = route.params;
  const { nodes: rows, totalCount } = report.grouped.groups;
  const tones = tonesOf(report.stacked?.groups.pageInfo.hasNextPage === false ? rows : []);
  const download = (...groupBy: UsageGrouping[]): VNode => <Download of={{ meter, filter, timeZone, groupBy }} />;
  return (
    <>
      <Summary report={report} scope={{ ...shared, ...rangeOf(shared, DEFAULT_DAYS) }} />
      <Section title="Where it went" tools={<GroupBy meter={meter} by={groupingOf(route.params, meter)} />}>
        <CostChart report={report} by={by} tones={tones} range={daysOf(route.params, DEFAULT_DAYS)} route={route} />
        <GroupTable rows={rows} by={by} tones={tones} meter={meter} route={route} />
        {rows.length < totalCount && (
          <button type="button" class="more" disabled={asked.pages === MOST_PAGES} onClick={more}>
            {asked.pages === MOST_PAGES ? 'The rest is in the CSV' : 'Show more'} ({count(rows.length)} of{' '}
            {count(totalCount)})
          </button>
        )}
        {download(by)}
      </Section>
      <UnpricedModels models={report.models.groups.nodes} />
      <Section title="By day" tools={<span class="tally">{timeZone}</span>}>
        <DayTable rows={report.daily.groups.nodes} meter={meter} route={route} />
        {download({ dimension: 'DAY' }, ...(isPeriod(by) ? [] : [by]))}
      </Section>
    </>
  );
}

/** Every figure on the page comes from one request, so they always agree. */
export function CostsView({ route }: ViewProps): VNode {
  const { params } = route;
  const [grown, setGrown] = useState({ route, pages: 1 });
  const pages = grown.route === route ? grown.pages : 1;
  const costs = useQuery(CostsDocument, variablesOf(params, pages), { keepPrevious: true });
  const more = (): void => setGrown({ route, pages: Math.min(pages * 4, MOST_PAGES) });

  return (
    <>
      <Heading title="Costs" link={costs.link} />
      <Filters route={route} defaultDays={DEFAULT_DAYS}>
        <Choice label="Meter" name="meter" params={params} options={METERS} />
        <Text label="Provider" name="provider" params={params} />
      </Filters>
      <Await from={costs}>
        {(report) =>
          report.daily.groups.nodes.length > 0 ? (
            <Report report={report} asked={costs.variables} route={route} more={more} />
          ) : (
            <Nothing>
              This meter has no request that matches.{' '}
              <a href={href('costs', { meter: params.meter, days: 'all' })}>Look at all time</a>
            </Nothing>
          )
        }
      </Await>
    </>
  );
}
