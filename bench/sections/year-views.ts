// What the inspector's two report views ask of the store of a year. Each is one request of five or six reports.
import assert from 'node:assert/strict';
import { CostsDocument, type UsageGrouping } from '../../src/inspector/costs/documents.generated.ts';
import { PerformanceDocument, type ToolRowsFragment } from '../../src/inspector/performance/documents.generated.ts';
import { DAY_MS } from '../../src/model/periods.ts';
import { YEAR } from '../data/year.ts';
import type { Http } from '../support/http.ts';
import type { Probe } from '../support/timing.ts';

const common = { meter: 'ATTEMPTS', timeZone: 'America/Los_Angeles' } as const;

type Scope = { from?: string; to?: string; attributes?: { name: string; value: string }[] };

/** Thirty days, from midnight in that zone's winter. */
function monthUntil(daysAgo: number): Scope {
  const midnight = (days: number): string => new Date(YEAR.to - (days - 1 / 3) * DAY_MS).toISOString();
  return { from: midnight(daysAgo + 30), to: midnight(daysAgo) };
}

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

const callsIn = (report?: ToolRowsFragment): number => sum(report?.groups.nodes.map(({ use }) => use.calls) ?? []);

const costs =
  (http: Http, filter: Scope, by: UsageGrouping): Probe =>
  async () => {
    const failed = { ...filter, status: ['FAILED' as const] };
    const variables = { ...common, filter, by, failed, pages: 1, isStacked: true, hasTurns: true };
    const { grouped, daily } = await http.query(CostsDocument, variables);
    return () => {
      assert.ok(grouped.total.requests > 0);
      assert.equal(sum(daily.groups.nodes.map(({ usage }) => usage.requests)), grouped.total.requests);
    };
  };

const performance =
  (http: Http, scope: Scope): Probe =>
  async () => {
    const [now, before] = [monthUntil(1), monthUntil(31)].map((month) => ({ ...month, ...scope })) as [Scope, Scope];
    const { models, modelDays, tools, toolDays } = await http.query(PerformanceDocument, {
      ...{ ...common, hasModels: true, hasTools: true, hasBefore: true },
      ...{ models: now, modelsBefore: before, tools: now, toolsBefore: before },
    });
    return () => {
      assert.ok(callsIn(models) > 0 && callsIn(tools) > 0);
      assert.equal(callsIn(modelDays), callsIn(models));
      assert.equal(callsIn(toolDays), callsIn(tools));
    };
  };

const ofLargest = { attributes: [{ name: 'customer', value: 'customer-0' }] };

export const viewProbes = (http: Http): Record<string, Probe> => ({
  'Costs view: 30 days by model': costs(http, monthUntil(1), { dimension: 'MODEL' }),
  'Costs view: all time by model': costs(http, {}, { dimension: 'MODEL' }),
  'Costs view: 30 days by customer': costs(http, monthUntil(1), { dimension: 'ATTRIBUTE', attributeName: 'customer' }),
  'Costs view: 30 days by session': costs(http, monthUntil(1), { dimension: 'SESSION' }),
  "Costs view: the largest customer's 30 days": costs(http, { ...monthUntil(1), ...ofLargest }, { dimension: 'MODEL' }),
  'Performance view: 30 days': performance(http, {}),
  "Performance view: the largest customer's 30 days": performance(http, ofLargest),
});
