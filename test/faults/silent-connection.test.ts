import { setTimeout } from 'node:timers/promises';
import { sql } from 'kysely';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { exportAuthority } from '../../src/store/authority/export.ts';
import { allowLongWork } from '../../src/store/database/driver.ts';
import { isUnavailable } from '../../src/store/errors.ts';
import { openStore } from '../../src/store/open.ts';
import { bindProject } from '../../src/store/store.ts';
import { reportOf, sessionOf } from '../support/answers.ts';
import { jsonLines } from '../support/client.ts';
import { POSTGRES_BIN, startCluster } from '../support/cluster.ts';
import { PATIENTLY, postQuery, range, wholeTurn } from '../support/load.ts';
import { PGBOUNCER, startPooler } from '../support/pooler.ts';
import { startTestServer } from '../support/server.ts';
import { startNetwork } from '../support/silent-network.ts';
import { emptyDatabase, runSql } from '../support/stores.ts';

const NEVER = 3_600_000;
const at = (url, times = {}) => ({ location: { kind: 'postgres' as const, url, times } });
const postTurn = (server, turnId) =>
  server.post('/v1/ledger', 'application/x-ndjson', jsonLines(wholeTurn('session', turnId)));
const healthOf = (server) => async () => (await server.get('/health')).status;
const blockEventLoop = (millis) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, millis);

async function serverAt(url, times?) {
  const server = await startTestServer({}, at(url, times));
  onTestFinished(server.stop);
  await server.stopJobs();
  return server;
}

async function projectAt(url, times) {
  // Migrating may take longer than a short limit allows.
  await (await openStore(at(url).location, console.error)).close();
  const store = await openStore(at(url, times).location, console.error);
  onTestFinished(store.close);
  return { store, ...bindProject(store, 'turnledger') };
}

let cluster: Awaited<ReturnType<typeof startCluster>>;
beforeAll(async () => {
  if (!POSTGRES_BIN) return;
  cluster = await startCluster();
  await runSql(cluster.url, 'create user ordinary createdb');
});
afterAll(() => cluster?.remove());

describe.skipIf(!POSTGRES_BIN).each(['directly', ...(PGBOUNCER ? ['through a pooler'] : [])])('connected %s', (way) => {
  async function databaseUrl(poolSize = 5) {
    const { url } = (await emptyDatabase(cluster.url.replace('postgres@', 'ordinary@'))).location;
    return way === 'directly' ? url : startPooler(url, poolSize);
  }

  test.each([
    ['before', false, 5],
    ['after', true, 0],
  ])(
    'silence just %s a commit is a 503, frees its locks, and the batch counts once',
    async (_when, passes, accepted) => {
      const url = await databaseUrl();
      const network = await startNetwork(url);
      const server = await serverAt(network.url, { silenceMs: 2000, idleTransactionMs: NEVER });
      const other = await serverAt(url, { lockMs: NEVER });

      const silenced = network.silenceAt('commit\0', { passes });
      const lost = postTurn(server, 'first');
      await silenced;
      const blocked = postTurn(other, 'second');
      await expect.poll(healthOf(server), PATIENTLY).toBe(503);
      expect([(await lost).status, (await blocked).status]).toEqual([503, 200]);

      await expect.poll(healthOf(server), PATIENTLY).toBe(200);
      expect(await server.append(wholeTurn('session', 'first'))).toMatchObject({ accepted });
      expect((await reportOf(server, 'ATTEMPTS')).total.requests).toBe(2);
    },
  );

  test('the database frees the locks of a server that is cut off, which recovers when the network does', async () => {
    const url = await databaseUrl();
    const network = await startNetwork(url);
    const times = { silenceMs: 1000, idleTransactionMs: 3000, healthMs: 1000, connectMs: 3000 };
    const [server, other] = [await serverAt(network.url, times), await serverAt(url, { lockMs: NEVER })];
    await Promise.all(range(6).map(() => sessionOf(server, 'session')));

    const silenced = network.silenceAt('commit\0');
    const lost = postTurn(server, 'first');
    await silenced;
    network.goDown();
    const answers = [
      lost,
      postQuery(server, '{ sessions { totalCount } }'),
      server.get('/health'),
      postTurn(other, 'second'),
    ];
    expect((await Promise.all(answers)).map(({ status }) => status)).toEqual([503, 503, 503, 200]);

    network.comeUp();
    await expect.poll(healthOf(server), PATIENTLY).toBe(200);
    // No connection of before is left to fail a request.
    for (const session of await Promise.all(range(6).map(() => sessionOf(server, 'session'))))
      expect(session.totals.turns).toBe(1);
    expect(await server.append(wholeTurn('session', 'first'))).toMatchObject({ accepted: 5 });
  });

  test('a statement is ended when its client has gone, and not that of a client who waits', async () => {
    const url = await databaseUrl();
    const server = await serverAt(url, { lockMs: NEVER, silenceMs: 2000 });
    await server.append(wholeTurn('session', 'first'));
    const holder = new pg.Client(url);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query('begin; lock table turnledger.sessions');
    const waiting = async () => (await holder.query('select from pg_locks where not granted')).rowCount;

    const leave = new AbortController();
    const query = '{ sessions { totalCount } }';
    const asking = { method: 'POST', headers: { 'content-type': 'application/json' }, signal: leave.signal };
    fetch(`${server.url}/graphql`, { ...asking, body: JSON.stringify({ query }) }).catch(() => {});
    const patient = server.query(query);
    await expect.poll(waiting, PATIENTLY).toBe(2);
    leave.abort();
    await expect.poll(waiting, PATIENTLY).toBe(1);

    await holder.query('rollback');
    expect([await patient, await server.query(query)]).toMatchObject(
      range(2).map(() => ({ sessions: { totalCount: 1 } })),
    );
    expect(server.logLines.filter((line) => JSON.parse(line).level > 30)).toEqual([]);
  });

  test('a store closes though its connections are silent', async () => {
    const network = await startNetwork(await databaseUrl());
    const store = await openStore(at(network.url).location, console.error);
    expect(await store.isHealthy()).toBe(true);
    network.goDown();
    await store.close();
    expect(store.poolUse().map(({ open }) => open)).toEqual([0, 0]);
  });

  test('the database ends an overlong statement and an idle transaction, and both can be tried again', async () => {
    const { writer } = await projectAt(await databaseUrl(), { statementMs: 1500, idleTransactionMs: 1500 });
    const idle = async (trx) => {
      await setTimeout(3000);
      await trx.run(sql`select`);
    };
    const [overlong, ended] = await Promise.all(
      [writer.run(sql`select pg_sleep(600)`), writer.inTransaction(idle)].map((work) => work.catch((error) => error)),
    );
    expect([overlong.code, isUnavailable(overlong), isUnavailable(ended)]).toEqual(['57014', true, true]);
    expect(await writer.run(sql`select 1 as one`)).toEqual([{ one: 1 }]);
  });

  test.each([5, 1])(
    'neither a long statement nor a blocked event loop is silence, with a pool of %i',
    async (poolSize) => {
      const { writer, store } = await projectAt(await databaseUrl(poolSize), { silenceMs: 1000 });
      const rows = await writer.inTransaction(async (trx) => {
        await trx.run(sql`select pg_sleep(3)`);
        const { rows } = await trx.start(sql`select 1 as one from pg_sleep(0.2)`);
        blockEventLoop(2500);
        return rows;
      });
      expect(rows).toEqual([{ one: 1 }]);

      await expect.poll(store.isHealthy, PATIENTLY).toBe(true);
      const isHealthy = store.isHealthy();
      await setTimeout(0);
      blockEventLoop(2500);
      expect(await isHealthy).toBe(true);
    },
  );

  test('long work outlasts every limit, and the next transaction has them again', async () => {
    const url = await databaseUrl();
    await (await serverAt(url)).append(wholeTurn('session', 'turn'));
    const { writer, store } = await projectAt(url, { statementMs: 1000, idleTransactionMs: 2000, silenceMs: 1000 });
    await runSql(
      url,
      `create table public.slow (note int); insert into public.slow values (1);
      create function public.slowly(int) returns int immutable language sql as 'select 1';
      create index on public.slow (public.slowly(note + 1));
      create or replace function public.slowly(int) returns int immutable language sql as 'select 1 from pg_sleep(3)'`,
    );
    const written = [];
    await Promise.all([
      writer.inTransaction(async (trx) => {
        await allowLongWork(trx.kysely);
        await trx.run(sql`select pg_sleep(3)`);
      }),
      writer.run(sql`vacuum analyze public.slow`),
      exportAuthority(store, writer, async (lines) => {
        if (written.push(...lines.trim().split('\n')) < 4) await setTimeout(4000);
      }),
    ]);
    expect(written).toHaveLength(5);
    const limits = await Promise.all(range(3).map(() => writer.run(sql`show statement_timeout`)));
    expect(limits.flat()).toEqual(range(3).map(() => ({ statement_timeout: '1s' })));
  });
});

test.skipIf(!POSTGRES_BIN)('a statement limit that the operator has set takes the place of ours', async () => {
  const { url } = (await emptyDatabase(cluster.url)).location;
  await runSql(url, `alter database ${new URL(url).pathname.slice(1)} set statement_timeout = '1h'`);
  const { reader } = await projectAt(url, {});
  expect(await reader.run(sql`show statement_timeout`)).toEqual([{ statement_timeout: '1h' }]);
});

test.skipIf(!POSTGRES_BIN)('/health says 503 while the database gives requests no connection', async () => {
  const { url } = (await emptyDatabase(cluster.url)).location;
  const server = await serverAt(url);
  const name = new URL(url).pathname.slice(1);
  await expect.poll(healthOf(server), PATIENTLY).toBe(200);
  await runSql(cluster.url, `alter database ${name} allow_connections off`);
  const statuses = await Promise.all(
    range(8).map(async () => (await postQuery(server, '{ sessions { totalCount } }')).status),
  );
  expect([...new Set(statuses), await healthOf(server)()]).toEqual([503, 503]);
  await runSql(cluster.url, `alter database ${name} allow_connections on`);
  await expect.poll(healthOf(server), PATIENTLY).toBe(200);
});
