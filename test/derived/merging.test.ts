import * as fc from 'fast-check';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { rollUp } from '../../src/write/roll-up.ts';
import { having, reportOf } from '../support/answers.ts';
import { range } from '../support/load.ts';
import { receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { POSTGRES_URL } from '../support/stores.ts';

const server = useServer();

// The embedded store runs one transaction at a time.
test.runIf(POSTGRES_URL)('an attribute that arrives in the middle of a merge is listed like any other', async () => {
  await server.stopJobs();
  await server.append([receipt('before', 1, { team: 'a' })]);
  const holder = new pg.Client(server.store.location.url);
  await holder.connect();
  onTestFinished(() => holder.end());
  await holder.query('begin; lock table turnledger.receipt_requests_rollups in share mode');

  const merging = rollUp(server.project);
  const waiting =
    "select from pg_locks where relation = 'turnledger.receipt_requests_rollups'::regclass and not granted";
  await expect.poll(async () => (await holder.query(waiting)).rowCount, { timeout: 10_000 }).toBe(1);
  await server.append(range(30).map((index) => receipt(`during${index}`, 1, { ticket: `t${index}` })));
  await holder.query('commit');
  await merging;
  await rollUp(server.project);

  expect(await server.query('{ attributeNames(meter: RECEIPTS) }')).toEqual({ attributeNames: ['team', 'ticket'] });
});

test('requests that each have an attribute of their own are summed by the others that they carry', async () => {
  const choices = fc.constantFrom('free', 'paid', undefined);
  const [sent, retagged] = await Promise.all(
    [3000, 500].map((numRuns) => fc.sample(choices, { seed: numRuns, numRuns })),
  );
  const send = async (all) => {
    const attributesOf = (plan, index) => ({ plan, task: index % 50 ? `task${index}` : undefined });
    await server.append(all.map((each, index) => receipt(`r${index}`, 1, attributesOf(each, index))));
    await server.catchUp();
  };
  await send(sent);
  await send(retagged);
  const [{ count }] = await server.sql(
    "select count(value)::int from turnledger.receipt_requests_rollups where name = 'task'",
  );
  expect(count).toBe(0);

  const plans = sent.map((plan, index) => retagged[index] ?? plan);
  for (const plan of ['free', 'paid']) {
    const requests = plans.filter((each) => each === plan).length;
    expect((await reportOf(server, 'RECEIPTS', having('plan', plan))).total).toMatchObject({
      requests,
      knownCostUsd: String(requests),
    });
  }
});
