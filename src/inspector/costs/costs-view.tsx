import type { VNode } from 'preact';
import type { Meter, UsageQuery } from '../documents.generated.js';
import { count, plural } from '../format.js';
import { Choice, Filters, Text } from '../parts/filters.js';
import { Await, Heading, Notice, Section, Stat, Stats } from '../parts/layout.js';
import { Tokens, unreported } from '../parts/values.js';
import { href, type ViewProps } from '../route.js';
import { daysOf, scopeOf, TIME_ZONE } from '../scope.js';
import { Nothing } from '../views/nothing.js';
import { Breakdown, UnpricedModels } from './breakdown.js';
import { DayChart } from './day-chart.js';
import { METERS, UsageCost, UsageTokens, useGroups } from './usage.js';

const DEFAULT_DAYS = '30';

function Summary({ report: { total, turnsWithGaps } }: { report: UsageQuery['usageReport'] }): VNode {
  const hasGap = Boolean(turnsWithGaps);
  return (
    <>
      <Stats>
        <Stat label="Cost">
          <UsageCost usage={total} hasGap={hasGap} />
        </Stat>
        <Stat label="Requests" note={total.failedRequests > 0 && `${count(total.failedRequests)} did not succeed`}>
          <Tokens value={total.requests} lacking={hasGap} />
        </Stat>
        <Stat label="Input tokens">
          <UsageTokens usage={total} hasGap={hasGap} side="inputTokens" />
        </Stat>
        <Stat label="Output tokens" note={unreported(total.usageMissingRequests, 'request')}>
          <UsageTokens usage={total} hasGap={hasGap} side="outputTokens" />
        </Stat>
      </Stats>
      {(hasGap || total.unknownCostRequests > 0) && (
        <Notice>
          <b>These figures are a floor.</b>
          <ul>
            {total.unknownCostRequests > 0 && (
              <li>{plural(total.unknownCostRequests, 'request')} succeeded without a price.</li>
            )}
            {turnsWithGaps ? (
              <li>
                {plural(turnsWithGaps, 'turn')} made model calls that were not recorded, and that no day or row below
                includes. See the sessions with <a href={href('sessions', { coverage: 'PARTIAL' })}>partial coverage</a>{' '}
                or <a href={href('sessions', { coverage: 'ABSENT' })}>no recorded calls</a>.
              </li>
            ) : null}
          </ul>
        </Notice>
      )}
    </>
  );
}

export function CostsView({ route }: ViewProps): VNode {
  const { params } = route;
  const meter = (params.meter ?? 'ATTEMPTS') as Meter;
  const report = { meter, filter: { ...scopeOf(params, DEFAULT_DAYS), providerId: params.provider } };
  const days = useGroups(report, [{ dimension: 'DAY' }], true);

  return (
    <>
      <Heading title="Costs" link={days.link} />
      <Filters route={route} defaultDays={DEFAULT_DAYS}>
        <Choice label="Meter" name="meter" params={params} options={METERS} />
        <Text label="Provider" name="provider" params={params} />
      </Filters>
      <Await from={days}>
        {({ head: { usageReport }, items }) =>
          items.length > 0 ? (
            <>
              <Summary report={usageReport} />
              <Section title="By day" tools={<span class="tally">{TIME_ZONE}</span>}>
                <DayChart groups={items} range={daysOf(params, DEFAULT_DAYS)} route={route} />
              </Section>
              {usageReport.total.unknownCostRequests > 0 && <UnpricedModels report={report} />}
              <Breakdown report={report} route={route} />
            </>
          ) : (
            <>
              {usageReport.turnsWithGaps ? <Summary report={usageReport} /> : null}
              <Nothing onData={days.retry}>
                This meter has no request that matches.{' '}
                <a href={href('costs', { meter, days: 'all' })}>Look at all time</a>
              </Nothing>
            </>
          )
        }
      </Await>
    </>
  );
}
