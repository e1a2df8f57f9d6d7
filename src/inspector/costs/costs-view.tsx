import type { VNode } from 'preact';
import { requests } from '../../display/cost.js';
import { callsFigure } from '../../display/counts.js';
import { count, counted } from '../../display/units.js';
import { CostNotice, CostText, FigureText, unreported } from '../parts/figures.js';
import { Choice, Filters, Text } from '../parts/filters.js';
import { Await, Heading, Section, Stat, Stats } from '../parts/layout.js';
import { href, type ViewProps } from '../route.js';
import { daysOf, scopeOf, TIME_ZONE } from '../scope.js';
import { Nothing } from '../views/nothing.js';
import { Breakdown, UnpricedModels } from './breakdown.js';
import { DayChart } from './day-chart.js';
import type { Meter, UsageQuery } from './documents.generated.js';
import { lacksPrice, METERS, UsageTokens, useGroups } from './usage.js';

const DEFAULT_DAYS = '30';

function Summary({ report: { total, turnsWithGaps } }: { report: UsageQuery['usageReport'] }): VNode {
  const { cost } = total;
  const summed = requests(total.requests);
  return (
    <>
      <Stats>
        <Stat label="Cost">
          <CostText cost={cost} summed={summed} />
        </Stat>
        <Stat label="Requests" note={total.failedRequests > 0 && `${count(total.failedRequests)} did not succeed`}>
          <FigureText of={callsFigure(total.requests, cost)} />
        </Stat>
        <Stat label="Input tokens">
          <UsageTokens usage={total} side="inputTokens" />
        </Stat>
        <Stat label="Output tokens" note={unreported(total.usageMissingRequests, 'request')}>
          <UsageTokens usage={total} side="outputTokens" />
        </Stat>
      </Stats>
      <CostNotice cost={cost} summed={summed}>
        {turnsWithGaps && cost.reasons.includes('CALLS_NOT_RECORDED') ? (
          <>
            {counted(turnsWithGaps, 'turn')} made model calls that were not recorded. See the sessions with{' '}
            <a href={href('sessions', { coverage: 'PARTIAL' })}>partial coverage</a> or{' '}
            <a href={href('sessions', { coverage: 'ABSENT' })}>no recorded calls</a>.
          </>
        ) : null}
      </CostNotice>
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
              {lacksPrice(usageReport.total) && <UnpricedModels report={report} />}
              <Breakdown report={report} route={route} />
            </>
          ) : (
            <Nothing>
              This meter has no request that matches.{' '}
              <a href={href('costs', { meter, days: 'all' })}>Look at all time</a>
            </Nothing>
          )
        }
      </Await>
    </>
  );
}
