import { expect, test } from 'vitest';
import { sessionOf } from '../support/answers.ts';
import { inTurn } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const numbers = Array.from({ length: 40 }, (_, index) => index);
const transactionsOf = async (sessionId) =>
  (
    await server.sql(`select count(distinct xmin::text)::int from turnledger.events where "sessionId" = '${sessionId}'`)
  )[0].count;

test('appends that wait share a commit, and each is told of its own records', async () => {
  const turn = inTurn('shared');
  await server.append([turn.status(0, 'failed')]);
  const conflicting = { ...turn.status(0, 'failed'), status: 'completed' };
  const results = await Promise.all(
    numbers.map((number) =>
      server.append([turn.event(`e${number}`, number), turn.event('once', 1), ...(number % 2 ? [conflicting] : [])]),
    ),
  );
  expect(results.map(({ rejections }) => rejections.map(({ line, code }) => [line, code]))).toEqual(
    numbers.map((number) => (number % 2 ? [[3, 'CONFLICT']] : [])),
  );
  expect(results.map(({ accepted }) => accepted).sort()).toEqual([...Array(39).fill(1), 2]);
  expect(await transactionsOf('shared')).toBeLessThan(numbers.length);
});

test("one sender's records that the database refuses fail no other's", async () => {
  await server.sql(`alter table turnledger.events add check (id <> 'e17') not valid`);
  const send = (number) =>
    server.post(
      '/v1/ledger',
      'application/x-ndjson',
      JSON.stringify(inTurn('apart', `t${number}`).event(`e${number}`, 0)),
    );
  const statuses = (await Promise.all(numbers.map(send))).map(({ status }) => status);
  expect(statuses).toEqual(numbers.map((number) => (number === 17 ? 500 : 200)));
  expect((await sessionOf(server, 'apart')).totals.turns).toBe(39);
});
