import { sql } from 'kysely';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { exportAuthority } from '../../src/store/authority/export.ts';
import { isUnavailable } from '../../src/store/errors.ts';
import { openStore } from '../../src/store/open.ts';
import { schemaOf } from '../../src/store/project-schemas.ts';
import { bindProject } from '../../src/store/store.ts';
import { sessionOf } from '../support/answers.ts';
import { jsonLines } from '../support/client.ts';
import { PATIENTLY, postQuery, range, wholeTurn } from '../support/load.ts';
import { startTestServer } from '../support/server.ts';
import { emptyDatabase, emptyFolderStore, POSTGRES_URL, runSql } from '../support/stores.ts';

const NEVER = 3_600_000;
const WAIT_FOR_LOCK = sql`select pg_advisory_xact_lock_shared(1)`;
const outcomeOf = (work) =>
  work.then(
    () => 'done',
    (error) => (isUnavailable(error) ? 'unavailable' : error),
  );
const useOf = (store, name) => store.poolUse().find(({ pool }) => pool === name);

/** A store in which `WAIT_FOR_LOCK` waits until `unlock`. Nothing in it ends for its time. */
async function lockedStore(times = {}) {
  const database = await emptyDatabase();
  onTestFinished(database.drop);
  const location = { ...database.location, times: { lockMs: NEVER, connectMs: NEVER, silenceMs: NEVER, ...times } };
  const store = await openStore(location, console.error);
  onTestFinished(store.close);
  const holder = new pg.Client(location.url);
  await holder.connect();
  await holder.query('begin; select pg_advisory_xact_lock(1)');
  onTestFinished(() => holder.end());
  return { store, database, unlock: () => holder.query('rollback') };
}

describe.skipIf(!POSTGRES_URL)('on PostgreSQL', () => {
  test.each([
    ['writer', 'write', 6],
    ['reader', 'read', 10],
  ])("two stuck projects leave a %s's connection to the others, whose queue is their own", async (role, pool, most) => {
    const { store, unlock } = await lockedStore();
    const [first, second, other] = ['first', 'second', 'other'].map((name) => bindProject(store, name)[role]);
    const stuck = [...range(most + 1000).map(() => first), second, second].map((db) =>
      outcomeOf(db.run(WAIT_FOR_LOCK)),
    );
    await expect.poll(() => useOf(store, pool), PATIENTLY).toMatchObject({ open: most + 1, idle: 0, waiting: 1001 });

    await expect(first.run(sql`select`)).rejects.toThrow('too many requests are waiting');
    const answers = await Promise.all(range(20).map((n) => other.run(sql`select ${n}::int as n`)));
    expect(answers.flat()).toEqual(range(20).map((n) => ({ n })));

    await unlock();
    expect([...new Set(await Promise.all(stuck))]).toEqual(['done']);
  });

  test('any number of stuck projects give way to one that is not', async () => {
    const { store, unlock } = await lockedStore({ silenceMs: 2000 });
    const stuck = range(20).flatMap((n) =>
      range(3).map(() => outcomeOf(bindProject(store, `stuck${n}`).writer.run(WAIT_FOR_LOCK))),
    );
    await expect.poll(() => useOf(store, 'write').waiting, PATIENTLY).toBeGreaterThan(0);

    const { writer } = bindProject(store, 'other');
    for (const n of range(5)) expect(await writer.run(sql`select ${n}::int as n`)).toEqual([{ n }]);
    await unlock();
    expect([...new Set(await Promise.all(stuck))].sort()).toEqual(['done', 'unavailable']);
  });

  test('a project that waits only for itself keeps its place', async () => {
    const { store, unlock } = await lockedStore({ silenceMs: 500 });
    const stuck = range(10).map(() => outcomeOf(bindProject(store, 'only').writer.run(WAIT_FOR_LOCK)));
    await bindProject(store, 'other').writer.run(sql`select pg_sleep(2)`);
    await unlock();
    expect([...new Set(await Promise.all(stuck))]).toEqual(['done']);
  });

  test("a project's exports count against it alone", async () => {
    const { store, database } = await lockedStore();
    const server = await startTestServer({}, database);
    await server.append(wholeTurn('session', 'turn'));
    await server.stop();
    let readOn: () => void;
    const slowReader = new Promise<void>((resolve) => {
      readOn = resolve;
    });
    const exports = range(10).map(() =>
      exportAuthority(store, bindProject(store, 'turnledger').writer, () => slowReader),
    );
    try {
      await expect.poll(() => useOf(store, 'write'), PATIENTLY).toMatchObject({ open: 6, waiting: 4 });
      expect(await bindProject(store, 'other').writer.run(sql`select 1 as one`)).toEqual([{ one: 1 }]);
    } finally {
      readOn();
      await Promise.all(exports);
    }
  });

  test('over HTTP, a project is served while the tables of a dozen others are locked', async () => {
    const database = await emptyDatabase();
    onTestFinished(database.drop);
    const server = await startTestServer(
      {},
      { location: { ...database.location, times: { lockMs: NEVER, connectMs: NEVER, silenceMs: 2000 } } },
    );
    onTestFinished(server.stop);
    const names = range(12).map((n) => `stuck${n}`);
    for (const name of names) await server.query(`mutation { ledgerProjectCreate(name: "${name}") { __typename } }`);
    const holder = new pg.Client(database.location.url);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query(
      `begin; lock ${names.flatMap((name) => ['events', 'sessions'].map((table) => `${schemaOf(name)}.${table}`))}`,
    );

    const stuck = names.flatMap((name) => {
      const headers = { 'x-turnledger-project': name };
      return range(2).flatMap((n) => [
        server.post('/v1/ledger', 'application/x-ndjson', jsonLines(wholeTurn(`session${n}`, 'turn')), headers),
        postQuery(server, '{ sessions { totalCount } }', {}, headers),
      ]);
    });
    await expect.poll(() => server.project.store.poolUse().every(({ waiting }) => waiting > 0), PATIENTLY).toBe(true);
    expect(await server.append(wholeTurn('session', 'turn'))).toMatchObject({ accepted: 5 });
    expect((await sessionOf(server, 'session')).totals.turns).toBe(1);

    await holder.query('rollback');
    for (const { status } of await Promise.all(stuck)) expect([200, 503]).toContain(status);
  });

  test('200 projects share the same 21 connections', async () => {
    const { store, database } = await lockedStore();
    const handles = range(200).flatMap((n) => Object.values(bindProject(store, `project${n}`)));
    await Promise.all([store.isHealthy(), ...handles.map((db) => db.run(sql`select pg_sleep(0.01)`))]);
    const { rows } = await runSql(
      database.location.url,
      `select count(*)::int from pg_stat_activity where datname = current_database() and application_name = 'turnledger'`,
    );
    expect(rows[0].count).toBeLessThanOrEqual(21);
    expect(store.poolUse().map(({ open }) => open)).toEqual([8, 12]);
  });
});

test('the embedded store serves projects in the order that they came', async () => {
  const store = await openStore(emptyFolderStore().location, console.error);
  onTestFinished(store.close);
  const served = [];
  const asking = ['a', 'a', 'a', 'b', 'a', 'c', 'b'].map(async (name, n) => {
    await bindProject(store, name).writer.run(sql`select`);
    served.push(n);
  });
  await Promise.all(asking);
  expect(served).toEqual(range(7));
});
