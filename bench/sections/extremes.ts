import assert from 'node:assert/strict';
import { chunksOf } from '../../src/model/collections.ts';
import { REQUESTS_OF } from '../../src/store/derived/columns.ts';
import {
  type KnownRequest,
  type KnownSession,
  makeSession,
  makeTask,
  RECORDS_PER_TURN,
  requestsOf,
  START_MS,
  sumOf,
  usd,
} from '../data/ledgers.ts';
import { SpanWriter } from '../data/spans.ts';
import { SessionTotalsDocument, TaskTotalsDocument } from '../documents.generated.ts';
import { type Http, jsonLines } from '../support/http.ts';
import type { Plan } from '../support/plan.ts';
import { range } from '../support/random.ts';
import type { Site } from '../support/site.ts';
import { judged, ms, printHeader, printRow } from '../support/table.ts';
import { medians, millisOf, type Probe } from '../support/timing.ts';
import { sessionReads } from './keyed-reads.ts';
import { timeByHand } from './reports.ts';

const BATCH = 100;
const RETRY_EVERY = 20;

/** Until nothing is pending, and the session's totals have been read back. */
function timeUntilRead(
  http: Http,
  id: string,
  turns: number,
  cost: bigint | null,
  send: () => Promise<void>,
): Promise<number> {
  return millisOf(async () => {
    await send();
    await http.catchUp();
    const totals = (await http.query(SessionTotalsDocument, { id })).session?.totals;
    assert.deepEqual([totals?.turns, totals?.costUsd], [turns, usd(cost)]);
  });
}

function asRecords(http: Http, plan: Plan, inOneTurn: boolean): Promise<number> {
  const { known, records } = makeSession(
    `${plan.seed} huge ${inOneTurn}`,
    START_MS,
    plan.size.hugeTurnRecords / RECORDS_PER_TURN,
  );
  const sent = inOneTurn ? records.map((record) => ({ ...record, runId: 'run', turnId: 'turn' })) : records;
  const bodies = Array.from(chunksOf(sent, BATCH), jsonLines);
  return timeUntilRead(http, known.id, inOneTurn ? 1 : known.turns.length, sumOf(requestsOf(known)), async () => {
    for (const body of bodies) await http.append(body);
  });
}

function asSpans(http: Http, plan: Plan, inOneTurn: boolean): Promise<number> {
  const id = `${plan.seed} spans ${inOneTurn}`;
  const writer = new SpanWriter(id);
  const [turns, pairs] = inOneTurn
    ? [1, plan.size.hugeTurnRecords / 2]
    : [Math.round(plan.size.hugeTurnRecords / 9), 4];
  const requests = range(turns).flatMap((turn) => writer.writeTurn(id, START_MS + turn * 60_000, pairs));
  const bodies = writer.bodies(BATCH);
  return timeUntilRead(http, id, turns, sumOf(requests), async () => {
    for (const body of bodies) await http.traces(body);
  });
}

async function sendAll(http: Http, records: object[]): Promise<void> {
  for (const chunk of chunksOf(records, 10_000)) await http.append(jsonLines(chunk));
  await http.catchUp();
}

async function sendSession(http: Http, name: string, turns: number): Promise<KnownSession> {
  const { known, records } = makeSession(name, START_MS, turns);
  await sendAll(http, records);
  return known;
}

interface HugeTask {
  id: string;
  meter: 'RECEIPTS' | 'ATTEMPTS';
  requests: KnownRequest[];
}

async function sendHugeTasks(http: Http, { seed, size }: Plan): Promise<HugeTask[]> {
  const receipts = makeTask(`${seed} huge task`, START_MS, size.hugeTaskEvents);
  await sendAll(http, receipts.records);
  const calls = makeSession(`${seed} huge job`, START_MS, size.hugeTaskEvents / 4);
  const attributes = { task_id: 'huge job' };
  const refused = { status: 'failed', costBasis: 'unpriced', costUsd: undefined };
  const attempts = calls.records
    .filter((record) => 'attemptId' in record)
    .flatMap((record, index) =>
      index % RETRY_EVERY === 0
        ? [
            { ...record, ...refused, attemptId: `refused-${index}`, attributes },
            { ...record, attempt: 1, attributes },
          ]
        : [{ ...record, attributes }],
    );
  await sendAll(http, attempts);
  return [
    { ...receipts.known, meter: 'RECEIPTS' },
    { id: attributes.task_id, meter: 'ATTEMPTS', requests: requestsOf(calls.known) },
  ];
}

const taskTotals =
  (http: Http, { id, meter, requests }: HugeTask): Probe =>
  async () => {
    const { taskTransaction } = await http.query(TaskTotalsDocument, { id, meter });
    return () => assert.equal(taskTransaction?.knownTotalCostUsd, usd(sumOf(requests)));
  };

export async function extremes(plan: Plan, site: Site): Promise<void> {
  const { hugeTurnRecords, longSessionTurns, hugeTaskEvents } = plan.size;
  const row = (title: string, beside: string, [ours, base]: readonly [number, number], atMost: number): void =>
    printRow(title, ms(ours), `${ms(base)} ${beside}`, ...judged(ours / base, { atMost }));
  const count = (value: number): string => value.toLocaleString('en');
  printHeader(`Extremes: ${plan.storeName}`, 'Path', 'Time', 'Beside', 'Ratio', 'Target');

  const { long, short, tasks } = await site.serving(async ({ http }) => {
    for (const [form, send] of Object.entries({ records: asRecords, spans: asSpans })) {
      const spread = await send(http, plan, false);
      row(
        `A turn of ${count(hugeTurnRecords)} ${form}, 100 at a time`,
        'in small turns',
        [await send(http, plan, true), spread],
        3,
      );
    }
    return {
      long: await sendSession(http, `${plan.seed} long`, longSessionTurns),
      short: await sendSession(http, `${plan.seed} short`, 100),
      tasks: await sendHugeTasks(http, plan),
    };
  });
  await site.settle();

  const ofTasks: number[] = [];
  await site.serving(async ({ http }) => {
    const pages = await medians(50, [sessionReads(http, [long]), sessionReads(http, [short])]);
    row(`The first page of a ${count(longSessionTurns)}-turn session`, 'for 100 turns', pages, 2);
    for (const task of tasks) ofTasks.push(...(await medians(20, [taskTotals(http, task)])));
  });
  for (const [index, { id, meter }] of tasks.entries()) {
    const noun = meter.toLowerCase();
    const bare = await timeByHand(
      site,
      `select sum(cost) from ${REQUESTS_OF[meter]}
        where "attributeSet" = any(array(select id from attribute_sets where attributes @> '${JSON.stringify({ task_id: id })}'))`,
      20,
    );
    row(
      `Totals of a task of ${count(hugeTaskEvents)} ${noun}`,
      'for the bare sum',
      [ofTasks[index] as number, bare],
      3,
    );
  }
}
