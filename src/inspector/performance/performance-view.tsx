import type { VNode } from 'preact';
import { counted } from '../../display/units.ts';
import { useQuery } from '../api/use-query.ts';
import { LONG_DAY } from '../charts/calendar.ts';
import { METERS, meterOf } from '../costs/usage.tsx';
import { Choice, Filters, Text } from '../parts/filters.tsx';
import { Await, Heading, Notice, Section } from '../parts/layout.tsx';
import { amended, href, type Params, type ViewProps } from '../route.ts';
import { daysOf, midnight, scopeOf, TIME_ZONE } from '../scope.ts';
import { Nothing } from '../views/nothing.tsx';
import { PerformanceDocument, type PerformanceQuery, type PerformanceQueryVariables } from './documents.generated.ts';
import type { Report } from './measures.ts';
import { periodBefore } from './period-before.ts';
import { TurnsBehind } from './turns-behind.tsx';
import { UseTable } from './use-table.tsx';

const DEFAULT_DAYS = '30';

function variablesOf(params: Params): PerformanceQueryVariables {
  const before = periodBefore(daysOf(params, DEFAULT_DAYS));
  const [models, modelsBefore] = [scopeOf(params, DEFAULT_DAYS), scopeOf({ ...params, ...before }, DEFAULT_DAYS)];
  const ofTool = ({ from, to, attributes }: typeof models) => ({ from, to, attributes, toolName: params.tool });
  return {
    meter: meterOf(params),
    timeZone: TIME_ZONE,
    // A request has no tool and a tool call no model, so naming only one leaves the other table out.
    hasModels: Boolean(params.model || !params.tool),
    hasTools: Boolean(params.tool || !params.model),
    hasBefore: before !== undefined,
    models,
    modelsBefore,
    tools: ofTool(models),
    toolsBefore: ofTool(modelsBefore),
  };
}

const hasCalls = (report: Report | undefined): report is Report =>
  report?.groups.nodes.some(({ use }) => use.calls > 0) ?? false;

function Tables({ report, route }: ViewProps & { report: PerformanceQuery }): VNode {
  const { models, modelDays, modelsBefore, tools, toolDays, toolsBefore } = report;
  const range = daysOf(route.params, DEFAULT_DAYS);
  const before = periodBefore(range);
  const shared = { range, route };
  const [gaps, pending] = [models?.turnsWithGaps, tools?.turnsBeingSummed];
  if (!hasCalls(models) && !hasCalls(tools))
    return (
      <Nothing>
        No call matches. <a href={href('performance', { meter: route.params.meter, days: 'all' })}>Look at all time</a>
      </Nothing>
    );
  return (
    <>
      <p class="muted">
        {before
          ? `"Was" is ${LONG_DAY.formatRange(midnight(before.from), midnight(before.to))}.`
          : 'A range with a first day is compared with the period before it.'}{' '}
        Times are within 2%.
      </p>
      {hasCalls(models) && modelDays && (
        <Section title="Models">
          <UseTable param="model" whole={models} daily={modelDays} before={modelsBefore} {...shared} />
          <p class="muted footnote">
            Each retry counts as a call, and one that was cut off as a failure. Times are of those that completed.{' '}
            {gaps ? `${counted(gaps, 'turn')} made model calls that were not recorded, and are not counted here.` : ''}
          </p>
        </Section>
      )}
      {hasCalls(tools) && toolDays && (
        <Section title="Tools">
          <UseTable param="tool" whole={tools} daily={toolDays} before={toolsBefore} {...shared} />
          <p class="muted footnote">A failed call counts however its turn ended. Times are of those with a result.</p>
        </Section>
      )}
      {pending ? (
        <Notice>The newest tool calls of {counted(pending, 'very large turn')} are still being summed.</Notice>
      ) : null}
    </>
  );
}

export function PerformanceView({ route }: ViewProps): VNode {
  const { params } = route;
  const performance = useQuery(PerformanceDocument, variablesOf(params));
  const named = [params.model, params.tool].filter(Boolean).join(' and ');
  const all = amended(route, { model: undefined, tool: undefined, turns: undefined, order: undefined });
  return (
    <>
      <Heading above={named && <a href={all}>Performance</a>} title={named || 'Performance'} link={performance.link} />
      <Filters route={route} defaultDays={DEFAULT_DAYS}>
        <Choice label="Meter" name="meter" params={params} options={METERS} />
        <Text label="Tool" name="tool" params={params} />
      </Filters>
      <Await from={performance}>
        {(report) => (
          <>
            <Tables report={report} route={route} />
            {named && <TurnsBehind scope={scopeOf(params, DEFAULT_DAYS)} params={params} />}
          </>
        )}
      </Await>
    </>
  );
}
