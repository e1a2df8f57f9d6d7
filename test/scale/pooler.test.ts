import { sql } from 'kysely';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { exportAuthority } from '../../src/store/authority/export.ts';
import { openStore } from '../../src/store/open.ts';
import { bindProject } from '../../src/store/store.ts';
import { everyAnswer, reportOf, sessionOf, taskOf } from '../support/answers.ts';
import { POSTGRES_BIN, startCluster, startReplica } from '../support/cluster.ts';
import { expectFreshSummaries, hugeTurn, PATIENTLY, range, wholeTurn } from '../support/load.ts';
import { PGBOUNCER, startPooler } from '../support/pooler.ts';
import { spawnServer } from '../support/processes.ts';
import { startTestServer } from '../support/server.ts';
import { emptyDatabase, runSql } from '../support/stores.ts';
import { subscribe } from '../support/subscribe.ts';

const SESSION_STATE = `select
  (select json_object_agg(name, setting) from pg_settings where source = 'session' and name <> 'application_name') as settings,
  current_user as role, current_setting('application_name') as application,
  (select count(*)::int from pg_prepared_statements) as statements,
  (select count(*)::int from pg_cursors) as cursors,
  (select count(*)::int from pg_locks where locktype = 'advisory' and pid = pg_backend_pid()) as locks`;
const CLEAN = { settings: null, role: 'postgres', application: 'neighbour', statements: 0, cursors: 0, locks: 0 };

async function neighbourAt(url) {
  const client = new pg.Client({ connectionString: url, application_name: 'neighbour' }).on('error', () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}
const stateOf = async (client) => (await client.query(SESSION_STATE)).rows[0];
const linesOf = async (server) => (await (await server.get('/v1/export')).text()).trim().split('\n');

describe.skipIf(!POSTGRES_BIN || !PGBOUNCER)('through PgBouncer in transaction mode', () => {
  let cluster: Awaited<ReturnType<typeof startCluster>>;
  beforeAll(async () => {
    cluster = await startCluster();
  });
  afterAll(() => cluster.remove());

  async function pooledDatabase(size) {
    const direct = (await emptyDatabase(cluster.url)).location.url;
    const url = await startPooler(direct, size);
    return { direct, url, location: { kind: 'postgres' as const, url } };
  }

  test("a subscriber hears of another server's append, and holds no connection meanwhile", async () => {
    const { url } = await pooledDatabase(1);
    const [listener, writer] = await Promise.all(range(2).map(() => spawnServer(['--database-url', url])));
    const watch = await subscribe(listener, 'subscription { sessionChanged(id: "far") { totals { turns } } }');
    for (const turns of [1, 2, 3]) {
      await writer.append(wholeTurn('far', `turn${turns}`));
      await watch.latest().toEqual({ data: { sessionChanged: { totals: { turns } } } });
    }
  });

  test('two servers under every kind of work give no wrong answer, and leave nothing to other clients', async () => {
    const { url } = await pooledDatabase(3);
    const pair = await Promise.all(range(2).map(() => spawnServer(['--database-url', url])));
    const neighbour = await neighbourAt(url);
    await pair[0].append(
      range(4).flatMap((n) => range(n + 1).flatMap((turn) => wholeTurn(`fixed${n}`, `turn${turn}`))),
    );
    await pair[1].append(hugeTurn('huge', 0, 2100));

    let [appended, grown] = [0, 2100];
    const chores = {
      async read(server, round) {
        const n = round % 4;
        expect((await sessionOf(server, `fixed${n}`)).totals).toMatchObject({ turns: n + 1, costUsd: `0.0${n + 1}` });
        expect(await taskOf(server, `task:fixed${n}`)).toEqual(tasks[n]);
      },
      async append(server) {
        const turn = appended++;
        expect(await server.append(wholeTurn(`live${turn % 3}`, `turn${turn}`))).toMatchObject({ accepted: 5 });
      },
      async growPendingTurn(server) {
        grown += 5;
        expect(await server.append(hugeTurn('huge', grown - 5, 5))).toMatchObject({ accepted: 5 });
      },
      async export(server) {
        const lines = await linesOf(server);
        expect(lines.filter((line) => line.includes('"fixed'))).toHaveLength(50);
        expect(new Set(lines).size).toBe(lines.length);
      },
      async erase(server, round, side) {
        const id = `erased${side}-${round}`;
        await server.append(wholeTurn(id, 'turn'));
        const { ledgerErase } = await server.query(
          `mutation { ledgerErase(input: { attribute: { name: "task_id", value: "task:${id}" } }) { sessions } }`,
        );
        expect([ledgerErase.sessions, await sessionOf(server, id)]).toEqual([1, null]);
      },
      look: async () => expect(await stateOf(neighbour)).toEqual(CLEAN),
    };
    const tasks = await Promise.all(range(4).map((n) => taskOf(pair[0], `task:fixed${n}`)));

    // Each goes on until the slowest has had three rounds.
    const { look, read, ...others } = chores;
    const workers = [
      ...pair.flatMap((server, side) =>
        [read, read, read, ...Object.values(others)].map((chore) => (round) => chore(server, round, side)),
      ),
      look,
    ];
    const rounds = workers.map(() => 0);
    await Promise.all(
      workers.map(async (work, index) => {
        try {
          while (Math.min(...rounds) < 3) await work(rounds[index]).then(() => rounds[index]++);
        } finally {
          rounds[index] = Number.POSITIVE_INFINITY;
        }
      }),
    );

    const requests = async () => (await reportOf(pair[1], 'ATTEMPTS')).total.requests;
    await expect.poll(requests, PATIENTLY).toBe(10 + appended + grown);
    await expectFreshSummaries(pair[0]);
    for (const _ of range(6)) await look();
    for (const server of pair) expect(server.output.stderr).not.toMatch(/"level":(50|"error")/);
  });

  test('what other clients leave on a connection changes no answer, and stays as they left it', async () => {
    const database = await pooledDatabase(1);
    const neighbour = await neighbourAt(database.url);
    await neighbour.query(`
      create role nobody; create schema theirs; grant usage on schema theirs to public;
      create function theirs.hashtext(text) returns int language sql as 'select 1 / 0';
      create temporary table events (note text); create temporary table migrations (note text);
      prepare statement_1 as select 1; declare event_0 cursor with hold for select 1;
      set search_path = theirs, pg_catalog; set extra_float_digits = -14; set array_nulls = off;
      set gin_fuzzy_search_limit = 1; set transform_null_equals = on; set lock_timeout = 1;
      set default_transaction_read_only = on; set default_transaction_isolation = serializable; set role nobody`);
    const left = await stateOf(neighbour);

    const [pooled, direct] = [
      await startTestServer({}, database),
      await startTestServer({}, await emptyDatabase(cluster.url)),
    ];
    const answers = [];
    for (const server of [pooled, direct]) {
      await server.append(range(20).flatMap((n) => wholeTurn(`session${n % 3}`, `turn${n}`)));
      answers.push([await everyAnswer(server), await taskOf(server, 'task:session1'), await linesOf(server)]);
      await server.stop();
    }
    expect(answers[0]).toEqual(answers[1]);
    expect(await stateOf(neighbour)).toEqual(left);
  });

  test.each([
    ['off', 'on'],
    ['remote_apply', 'remote_apply'],
  ])('where the database commits with %s, every statement does with %s and our limits', async (theirs, ours) => {
    const { direct, url, location } = await pooledDatabase(1);
    await runSql(direct, `alter database ${new URL(direct).pathname.slice(1)} set synchronous_commit = ${theirs}`);
    await runSql(
      direct,
      'select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()',
    );
    await expect
      .poll(() => runSql(url, `set synchronous_commit = local; set statement_timeout = '1h'`), PATIENTLY)
      .toBeDefined();
    const store = await openStore(location, console.error);
    onTestFinished(store.close);

    const { writer } = bindProject(store, 'turnledger');
    const shown = sql`select current_setting('synchronous_commit') as commit, current_setting('statement_timeout') as statement,
      current_setting('idle_in_transaction_session_timeout') as idle`;
    for (const rows of [await writer.run(shown), await writer.inTransaction((trx) => trx.run(shown))])
      expect(rows).toEqual([{ commit: ours, statement: '5min', idle: '1min' }]);
  });

  test('a replica is read through a pooler of its own', async () => {
    const { direct, location } = await pooledDatabase(2);
    const replica = await startReplica(cluster);
    onTestFinished(replica.remove);
    const readUrl = await startPooler(Object.assign(new URL(direct), { port: new URL(replica.url).port }).href, 2);
    const server = await startTestServer({}, { location: { ...location, readUrl } });
    onTestFinished(server.stop);

    await server.append(wholeTurn('session', 'turn'));
    await expect.poll(async () => (await sessionOf(server, 'session')).totals.costUsd, PATIENTLY).toBe('0.01');
    await expect.poll(async () => (await server.get('/health')).status, PATIENTLY).toBe(200);
  });

  test('a failed statement, a vacuum and an export that is broken off each leave the connection clean', async () => {
    const database = await pooledDatabase(1);
    const server = await startTestServer({}, database);
    await server.append(wholeTurn('session', 'turn'));
    await server.stop();
    const store = await openStore(database.location, console.error);
    onTestFinished(store.close);
    const { writer } = bindProject(store, 'turnledger');

    await expect(writer.run(sql`select 1 / 0`)).rejects.toThrow('division by zero');
    await writer.run(sql`vacuum turnledger.events`);
    await expect(exportAuthority(store, writer, () => Promise.reject(new Error('gone')))).rejects.toThrow('gone');
    expect(await stateOf(await neighbourAt(database.url))).toEqual(CLEAN);
  });
});
