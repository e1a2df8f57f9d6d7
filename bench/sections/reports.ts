import assert from 'node:assert/strict';
import { sql } from 'kysely';
import { REQUESTS_OF } from '../../src/store/derived/columns.ts';
import type { Corpus } from '../data/corpus.ts';
import { type KnownRequest, requestsOf, sumOf, usd } from '../data/ledgers.ts';
import { Sums } from '../data/models.ts';
import { CausesDocument, ReportDocument, type UsageGrouping } from '../documents.generated.ts';
import type { Http } from '../support/http.ts';
import type { Plan } from '../support/plan.ts';
import type { Site } from '../support/site.ts';
import { judged, ms, printHeader, printRow } from '../support/table.ts';
import { medians, type Probe } from '../support/timing.ts';

const ROUNDS = 10;
// No summer time, so that the right answers are simple to work out.
const [TIME_ZONE, OFFSET_MS] = ['Asia/Kolkata', 5.5 * 3_600_000];

interface Case {
  title: string;
  ours(http: Http): Probe;
  byHand: string;
}

const METERS = [
  {
    meter: 'RECEIPTS',
    requests: (corpus: Corpus) => corpus.tasks.flatMap((task) => task.requests),
  },
  {
    meter: 'ATTEMPTS',
    requests: (corpus: Corpus) => corpus.sessions.flatMap(requestsOf),
  },
] as const;

const GROUPINGS: {
  name: string;
  grouping: UsageGrouping;
  key: string;
  join?: string;
  keyOf: (request: KnownRequest) => string;
}[] = [
  { name: 'model', grouping: { dimension: 'MODEL' }, key: '"modelId"', keyOf: (request) => request.model.id },
  {
    name: 'day',
    grouping: { dimension: 'DAY' },
    key: `(to_timestamp(at / 1000000) at time zone '${TIME_ZONE}')::date`,
    keyOf: (request) => new Date(request.atMs + OFFSET_MS).toISOString().slice(0, 10),
  },
  {
    name: 'attribute',
    grouping: { dimension: 'ATTRIBUTE', attributeName: 'customer' },
    key: `attributes ->> 'customer'`,
    join: 'left join attribute_sets on id = "attributeSet"',
    keyOf: (request) => request.customer,
  },
];

function reportCases(corpus: Corpus): Case[] {
  return METERS.flatMap(({ meter, requests }) =>
    GROUPINGS.map(({ name, grouping, key, join = '', keyOf }) => {
      const sums = new Sums();
      for (const request of requests(corpus)) sums.add(keyOf(request), request.cost);
      const expected = Array.from(sums, ([group, sum]) => [group, sum.requests, usd(sum.cost)]).sort();
      return {
        title: `Report by ${name}, ${meter.toLowerCase()}`,
        ours: (http) => async () => {
          const { groups } = (await http.query(ReportDocument, { meter, groupBy: [grouping], timeZone: TIME_ZONE }))
            .usageReport;
          return () =>
            assert.deepEqual(
              groups.nodes.map(({ keys, usage }) => [keys[0], usage.requests, usage.knownCostUsd]).sort(),
              expected,
            );
        },
        byHand: `select ${key}, count(*), sum("inputTokens"), sum("outputTokens"), sum(cost) as cost,
          count(*) filter (where "unknownCost") from ${REQUESTS_OF[meter]} ${join} group by 1 order by cost desc`,
      };
    }),
  );
}

function causesCase(corpus: Corpus): Case {
  const sums = new Sums();
  for (const turn of corpus.sessions.flatMap((session) => session.turns))
    if (turn.cause) sums.add(turn.cause, sumOf(turn.requests));
  const expected = Array.from(sums, ([cause, sum]) => [cause, sum.requests, usd(sum.cost)]).sort();
  return {
    title: 'Failure causes',
    ours: (http) => async () => {
      const { failureCauses } = await http.query(CausesDocument, {});
      return () =>
        assert.deepEqual(
          failureCauses.map((cause) => [cause.causeName, cause.turnCount, cause.costUsd]).sort(),
          expected,
        );
    },
    byHand: `select "failureCode", "causeName", count(*), sum(cost) from turns where status = 'FAILED' group by 1, 2 order by 3 desc`,
  };
}

export async function timeByHand(site: Site, statement: string, rounds: number): Promise<number> {
  return site.bare(async (db) => {
    const probe: Probe = async () => {
      const { rows } = await sql.raw(statement).execute(db);
      return () => assert.ok(rows.length > 0);
    };
    return (await medians(rounds, [probe]))[0];
  });
}

export async function reports(plan: Plan, site: Site, corpus: Corpus): Promise<void> {
  printHeader(`Reports: ${plan.storeName}`, 'Path', 'Over HTTP', 'Hand-written SQL', 'Ratio', 'Target');
  const cases = [
    ...reportCases(corpus).map((each) => ({ ...each, rounds: ROUNDS })),
    { ...causesCase(corpus), rounds: 20 * ROUNDS },
  ];
  const timings: number[] = [];
  await site.serving(async ({ http }) => {
    for (const { ours, rounds } of cases) timings.push(...(await medians(rounds, [ours(http)])));
  });
  for (const [index, { title, byHand, rounds }] of cases.entries()) {
    const [ours, bare] = [timings[index] as number, await timeByHand(site, byHand, rounds)];
    printRow(title, ms(ours), ms(bare), ...judged(ours / bare, { atMost: 1.5 }));
  }
}
