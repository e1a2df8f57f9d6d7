import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { everyAnswer, reportOf } from '../support/answers.ts';
import { expectFreshSummaries, hugeTurn, PATIENTLY, range, wholeTurn } from '../support/load.ts';
import { spawnServer } from '../support/processes.ts';
import { AGENT, GPT_4O, inSession, inTrace, used } from '../support/records.ts';
import { emptyDatabase, POSTGRES_URL } from '../support/stores.ts';

async function serversOnOneDatabase(count) {
  const database = await emptyDatabase();
  onTestFinished(database.drop);
  return Promise.all(range(count).map(() => spawnServer(database.args)));
}

/** Shuffled batches, in which each item comes twice. */
async function overlapping(items, size) {
  const twice = [...items, ...items];
  const [shuffled] = await fc.sample(fc.shuffledSubarray(twice, { minLength: twice.length }), { seed: 1, numRuns: 1 });
  return range(Math.ceil(shuffled.length / size)).map((index) => shuffled.slice(index * size, (index + 1) * size));
}

test.skipIf(!POSTGRES_URL)('two servers written to in parallel give the answers that one would', async () => {
  const [[alone], pair] = await Promise.all([serversOnOneDatabase(1), serversOnOneDatabase(2)]);
  const records = range(60).flatMap((index) => wholeTurn(`session${index % 6}`, `turn${index}`));
  const spans = range(20).flatMap((index) => [
    inTrace(index + 1)(1, 0, [0, 90], { ...AGENT, ...inSession(`session${index % 8}`) }),
    ...[2, 3].map((id) => inTrace(index + 1)(id, 1, [id, 50], { ...GPT_4O, ...used(1000, 100) })),
  ]);
  await alone.append(records);
  await alone.traces(spans);

  const [results] = await Promise.all([
    Promise.all((await overlapping(records, 25)).map((batch, index) => pair[index % 2].append(batch))),
    Promise.all((await overlapping(spans, 8)).map((batch, index) => pair[index % 2].traces(batch))),
  ]);

  expect(results.reduce((sum, result) => sum + result.accepted, 0)).toBe(records.length);
  const expected = await everyAnswer(alone);
  for (const server of pair) expect(await everyAnswer(server)).toEqual(expected);
});

test.skipIf(!POSTGRES_URL)('each server reads what the other has just added to a huge turn', async () => {
  const pair = await serversOnOneDatabase(2);
  await pair[0].append(hugeTurn('huge', 0, 2100));
  let acknowledged = 2100;

  await Promise.all(
    pair.map(async (writer, side) => {
      for (const round of range(4)) {
        await writer.append(hugeTurn('huge', 3000 + side * 100 + round * 10, 10));
        acknowledged += 10;
        const atLeast = acknowledged;
        const { session, usageReport } = await pair[1 - side].query(
          '{ session(id: "huge") { totals { attempts } } usageReport(meter: ATTEMPTS) { total { requests cost { reasons } } } }',
        );
        expect(session.totals.attempts).toBeGreaterThanOrEqual(atLeast);
        const { requests, cost } = usageReport.total;
        expect(cost.reasons).toEqual(requests === session.totals.attempts ? [] : ['BEING_SUMMED']);
      }
    }),
  );

  const reported = async () => (await reportOf(pair[1], 'ATTEMPTS')).total;
  await expect.poll(reported, PATIENTLY).toMatchObject({ requests: 2180, knownCostUsd: '2.18' });
  await expectFreshSummaries(pair[0]);
});
