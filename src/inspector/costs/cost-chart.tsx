import type { VNode } from 'preact';
import { type Cost, costFigure, costNote, requests } from '../../display/cost.ts';
import { figureText } from '../../display/figure.ts';
import { roundedDollars } from '../../display/rounding.ts';
import { counted, dollars } from '../../display/units.ts';
import { calendarOf, type DayRange } from '../charts/calendar.ts';
import { type Bar, DayChart, Swatch } from '../charts/day-chart.tsx';
import { CostText } from '../parts/figures.tsx';
import { amended, type Route } from '../route.ts';
import type { CostsQuery, UsageFactsFragment, UsageGrouping } from './documents.generated.ts';
import { missingKey, type Tones } from './grouping.ts';
import { lengthOf } from './usage.tsx';

function DaySummary({ usage }: { usage: UsageFactsFragment }): VNode {
  const note = costNote(usage.cost, undefined, roundedDollars);
  return (
    <>
      <b>
        <CostText cost={usage.cost} summed={requests(usage.requests)} />
      </b>
      , {counted(usage.requests, 'request')}
      {note && <span class="muted"> ({note})</span>}
    </>
  );
}

const tick = (usd: number): string =>
  (usd < 1 ? dollars : roundedDollars)(usd.toLocaleString('en', { maximumSignificantDigits: 3, useGrouping: false }));

interface CostChartProps {
  report: CostsQuery;
  by: UsageGrouping;
  tones: Tones;
  range: DayRange;
  route: Route;
}

/** A bar is as long as the server says that its day cost. The keys without a colour are what the others leave of it. */
export function CostChart({ report: { daily, stacked, grouped }, by, tones, range, route }: CostChartProps): VNode {
  const costs = new Map(stacked?.groups.nodes.map(({ keys, usage }) => [JSON.stringify(keys), usage.cost]));
  const nameOf = (key: string | null | undefined): string => key ?? missingKey(by);
  const partOf = (cost: Cost, name: string, tone: string) => ({
    tone,
    length: lengthOf(cost) ?? 0,
    title: `${name}: ${figureText(costFigure(cost, roundedDollars))}`,
  });
  const bars = new Map(
    daily.groups.nodes.map(({ keys: [day], usage }): [string, Bar] => [
      day as string,
      {
        length: lengthOf(usage.cost),
        isUnbounded: usage.cost.atMostUsd === null,
        summary: <DaySummary usage={usage} />,
        parts: [...tones].flatMap(([key, tone]) => {
          const cost = costs.get(JSON.stringify([day, key]));
          return cost ? partOf(cost, nameOf(key), tone) : [];
        }),
      },
    ]),
  );
  return (
    <DayChart
      calendar={calendarOf(range, bars.keys())}
      bars={bars}
      tone={tones.size > 0 ? 'series-rest' : 'series-1'}
      hint={<span class="muted">Pick a day to see it alone.</span>}
      tick={tick}
      linkTo={(day) => amended(route, { from: day, to: day })}
    >
      {[...tones].map(([key, tone]) => (
        <Swatch key={tone} tone={tone}>
          <bdi>{nameOf(key)}</bdi>
        </Swatch>
      ))}
      {tones.size > 0 &&
        grouped.groups.nodes.some(({ keys, usage }) => !tones.has(keys[0]) && lengthOf(usage.cost)) && (
          <Swatch tone="series-rest">the others</Swatch>
        )}
      {stacked?.groups.pageInfo.hasNextPage && <span>Too many groups to stack. A shorter range has fewer.</span>}
    </DayChart>
  );
}
