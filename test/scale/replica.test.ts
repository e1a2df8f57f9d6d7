import { expect, onTestFinished, test } from 'vitest';
import { sessionOf } from '../support/answers.ts';
import { POSTGRES_BIN, startCluster, startReplica } from '../support/cluster.ts';
import { hugeTurn, PATIENTLY, postQuery, wholeTurn } from '../support/load.ts';
import { spawnServer } from '../support/processes.ts';
import { runSql } from '../support/stores.ts';

test.skipIf(!POSTGRES_BIN)('reads go to a streaming replica, and writes to the primary', async () => {
  const primary = await startCluster();
  onTestFinished(primary.remove);
  const replica = await startReplica(primary);
  onTestFinished(replica.remove);
  const server = await spawnServer(['--database-url', primary.url], {
    env: { TURNLEDGER_DATABASE_READ_URL: replica.url },
  });
  const attemptsOf = async (id) => (await sessionOf(server, id))?.totals.attempts;
  const caughtUp = async () => {
    const [{ lsn }] = (await runSql(primary.url, 'select pg_current_wal_flush_lsn() as lsn')).rows;
    const hasReplayed = async () =>
      (await runSql(replica.url, `select pg_last_wal_replay_lsn() >= '${lsn}' as done`)).rows[0].done;
    await expect.poll(hasReplayed, PATIENTLY).toBe(true);
  };
  const pauseReplay = async () => {
    await runSql(replica.url, 'select pg_wal_replay_pause()');
    const state = async () =>
      (await runSql(replica.url, 'select pg_get_wal_replay_pause_state() as state')).rows[0].state;
    await expect.poll(state, PATIENTLY).toBe('paused');
  };

  await server.append(wholeTurn('small', 'one'));
  await server.append(hugeTurn('huge', 0, 2100));
  await server.append(hugeTurn('huge', 2100, 10));
  await caughtUp();
  await pauseReplay();
  await server.append(wholeTurn('small', 'two'));
  await server.append(hugeTurn('huge', 2110, 10));

  expect(await attemptsOf('small')).toBe(1);
  // A pending turn is projected from the replica's own records.
  expect(await attemptsOf('huge')).toBe(2110);

  await runSql(replica.url, 'select pg_wal_replay_resume()');
  await caughtUp();
  expect([await attemptsOf('small'), await attemptsOf('huge')]).toEqual([2, 2120]);

  await replica.stop('fast');
  expect((await postQuery(server, '{ sessions { totalCount } }')).status).toBe(503);
  expect((await server.get('/health')).status).toBe(503);
  expect(await server.append(wholeTurn('small', 'three'))).toMatchObject({ accepted: 5 });
  await replica.start();
  await caughtUp();
  expect(await attemptsOf('small')).toBe(3);

  await primary.stop('fast');
  expect(await attemptsOf('small')).toBe(3);
});
