import type { VNode } from 'preact';
import { count, counted } from '../../display/units.ts';
import type { Calendar } from '../charts/calendar.ts';
import { type Bar, DayChart, Swatch } from '../charts/day-chart.tsx';
import { amended, type Route } from '../route.ts';
import { CALLS, FAILURE_RATE, MEDIAN, type Measure, readingOf, SLOW, type Use } from './measures.ts';

/** One model or tool, day by day. */
export function UseCharts({
  days,
  calendar,
  route,
}: {
  days: Map<string, Use>;
  calendar: Calendar;
  route: Route;
}): VNode {
  const chartOf = (title: string, measure: Measure, barOf: (use: Use) => Bar) => ({
    calendar,
    bars: new Map([...days].map(([day, use]) => [day, { length: measure.of(use), ...barOf(use) }])),
    tone: measure.tone,
    hint: <b>{title}</b>,
    mostLabels: 3,
    tick: measure.text,
    linkTo: (day: string) => amended(route, { from: day, to: day }),
  });
  const calls = chartOf('Calls by day', CALLS, (use) => ({ summary: counted(use.calls, 'call') }));
  const failures = chartOf('Failure rate by day', FAILURE_RATE, (use) => ({
    summary: `${count(use.failedCalls)} of ${count(use.calls)} failed`,
  }));
  const times = chartOf('Time by day', SLOW, (use) => ({
    summary: `${readingOf(MEDIAN, use)}, 95th ${readingOf(SLOW, use)}`,
    parts: [{ tone: MEDIAN.tone, length: MEDIAN.of(use) ?? 0 }],
  }));
  return (
    <div class="charts">
      <DayChart {...calls} tick={(value) => (Number.isInteger(value) ? count(value) : '')} />
      <DayChart {...failures} />
      <DayChart {...times}>
        <Swatch tone={MEDIAN.tone}>{MEDIAN.label}</Swatch>
        <Swatch tone={SLOW.tone}>{SLOW.label}</Swatch>
      </DayChart>
    </div>
  );
}
