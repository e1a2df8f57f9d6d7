import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { lockEverything } from '../../src/store/locks.ts';
import { ProjectTrx } from '../../src/store/project-db.ts';
import { reportOf } from '../support/answers.ts';
import { jsonLines } from '../support/client.ts';
import { AppendDocument } from '../support/documents.generated.ts';
import { PATIENTLY, postQuery, range, wholeTurn } from '../support/load.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

test('writers that outrun the database get 503 with Retry-After, and the rest are stored', async () => {
  const blocker = await server.project.store.writer.startTransaction().execute();
  await lockEverything(new ProjectTrx(blocker, server.project.writer.schema));
  const answered = [];
  const writes = range(70).map(async (index) => {
    answered.push(
      await server.post('/v1/ledger', 'application/x-ndjson', jsonLines(wholeTurn(`session${index}`, 'turn'))),
    );
  });
  try {
    await expect.poll(() => answered.length, PATIENTLY).toBe(6);
    const others = [
      await server.post('/v1/traces', 'application/json', '{}'),
      await postQuery(server, AppendDocument, { input: { records: [] } }),
    ];
    for (const { status, headers } of [...answered, ...others])
      expect([status, headers.get('retry-after')]).toEqual([503, '1']);
    expect((await server.get('/health')).status).toBe(200);
  } finally {
    await blocker.rollback().execute();
    await Promise.all(writes);
  }

  expect(answered.filter((response) => response.ok)).toHaveLength(64);
  expect((await reportOf(server, 'ATTEMPTS')).total.requests).toBe(64);
});

test('/health answers while the store computes', async () => {
  let [isDone, checks] = [false, 0];
  const heavy = sql`select sum(hashtext(a::text || b)) from generate_series(1, 2000) a, generate_series(1, 1000) b`
    .execute(server.project.store.reader)
    .finally(() => {
      isDone = true;
    });
  for (; !isDone; checks++) expect(await (await server.get('/health')).json()).toEqual({ status: 'ok' });
  await heavy;
  expect(checks).toBeGreaterThan(5);
});
