import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { chunksOf } from '../../src/model/collections.ts';
import { makeSession, RECORDS_PER_TURN, requestsOf, START_MS, sumOf, usd } from '../data/ledgers.ts';
import { SpanWriter } from '../data/spans.ts';
import { SessionTotalsDocument, TaskTotalsDocument } from '../documents.generated.ts';
import { type Http, jsonLines } from '../support/http.ts';
import type { Plan } from '../support/plan.ts';
import { range } from '../support/random.ts';
import { Site } from '../support/site.ts';
import { figure, judged, ms, printHeader, printRow } from '../support/table.ts';
import { median, millisOf, type Probe, timeProbe } from '../support/timing.ts';

const SPANS_PER_BATCH = 3;
const POLL_PAUSE_MS = 250;
// Long enough, over all rounds, for the job to catch up more than once.
const APPEND_PAUSE_MS = 20;
const HUGE_TURN_RECORDS = 50_000;

/** Sends the spans into an empty store while a reader polls their session, until every report has them. */
async function trickle(plan: Plan, spans: number, inOneTrace: boolean): Promise<{ millis: number; bytes: number }> {
  const id = `${plan.seed} trickle`;
  const writer = new SpanWriter(id);
  const [turns, pairs] = inOneTrace ? [1, spans / 2] : [Math.round(spans / 9), 4];
  const cost = sumOf(range(turns).flatMap((turn) => writer.writeTurn(id, START_MS + turn * 60_000, pairs)));
  const bodies = writer.bodies(SPANS_PER_BATCH);

  await using site = await Site.create(plan.serverUrl);
  const millis = await site.serving(async ({ http }) => {
    let isSending = true;
    const polling = (async () => {
      for (; isSending; await setTimeout(POLL_PAUSE_MS)) await http.query(SessionTotalsDocument, { id });
    })();
    const took = await millisOf(async () => {
      for (const body of bodies) await http.traces(body);
      await http.catchUp();
    });
    isSending = false;
    await polling;
    assert.equal((await http.query(SessionTotalsDocument, { id })).session?.totals.costUsd, usd(cost));
    return took;
  });
  return { millis, bytes: await site.diskBytes() };
}

/** Another session's task, read when the store is quiet and right after an append to a huge turn. */
async function besideHugeTurn(http: Http, { seed }: Plan): Promise<{ quiet: number[]; busy: number[] }> {
  const other = makeSession(`${seed} bystander`, START_MS, 10);
  await http.append(jsonLines(other.records.map((record) => ({ ...record, attributes: { task_id: 'bystander' } }))));
  const rounds = 200;
  const huge = makeSession(`${seed} huge`, START_MS, (HUGE_TURN_RECORDS + 2 * rounds) / RECORDS_PER_TURN);
  const records = huge.records.map((record) => ({ ...record, runId: 'run', turnId: 'turn' }));
  for (const chunk of chunksOf(records.splice(0, HUGE_TURN_RECORDS), 10_000)) await http.append(jsonLines(chunk));
  await http.catchUp();

  const read: Probe = async () => {
    const { taskTransaction } = await http.query(TaskTotalsDocument, { id: 'bystander', meter: 'ATTEMPTS' });
    return () => assert.equal(taskTransaction?.knownTotalCostUsd, usd(sumOf(requestsOf(other.known))));
  };
  const readsAfter = async (record: (round: number) => object): Promise<number[]> => {
    const samples: number[] = [];
    for (const round of range(rounds)) {
      await http.append(jsonLines([record(round)]));
      samples.push(await timeProbe(read, round));
      await setTimeout(APPEND_PAUSE_MS);
    }
    return samples.slice(rounds / 5);
  };
  const quiet = await readsAfter((round) => ({ ...records[round], sessionId: 'small', turnId: `turn ${round}` }));
  return { quiet, busy: await readsAfter((round) => records[round] as object) };
}

export async function growingTurns(plan: Plan): Promise<void> {
  printHeader(`Growing turns: ${plan.storeName}`, 'Path', 'Figure', 'Beside', 'Ratio', 'Target');
  for (const spans of plan.size.trickledSpans) {
    const [one, small] = [await trickle(plan, spans, true), await trickle(plan, spans, false)];
    const title = `A trace of ${figure(spans)} spans, ${SPANS_PER_BATCH} at a time and polled`;
    const megabytes = (bytes: number): string => `${figure(bytes / 1e6)} MB`;
    printRow(
      `${title}: time`,
      ms(one.millis),
      `${ms(small.millis)} in small traces`,
      ...judged(one.millis / small.millis, { atMost: 3 }),
    );
    printRow(
      `${title}: disk`,
      megabytes(one.bytes),
      `${megabytes(small.bytes)} in small traces`,
      ...judged(one.bytes / small.bytes, { atMost: 2 }),
    );
  }
  await using site = await Site.create(plan.serverUrl);
  const { busy, quiet } = await site.serving(({ http }) => besideHugeTurn(http, plan));
  const title = `A task, after an append to another session's turn of ${figure(HUGE_TURN_RECORDS)} records`;
  printRow(
    title,
    ms(median(busy)),
    `${ms(median(quiet))} after one to a small turn`,
    ...judged(median(busy) / median(quiet), { atMost: 1.5 }),
  );
  printRow('The slowest of those reads, which met the job', ms(Math.max(...busy)), ms(Math.max(...quiet)), '', '');
}
