import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { migrations } from '../../migrations/index.ts';
import { migrate } from '../../src/store/database/migrate.ts';
import { lock } from '../../src/store/locks.ts';
import { openStore } from '../../src/store/open.ts';
import { openSnapshot } from '../../src/store/snapshot.ts';
import { everyAnswer, reportOf, sessionOf } from '../support/answers.ts';
import { clientFor } from '../support/client.ts';
import { expectFreshSummaries, hugeTurn, PATIENTLY, range, wholeTurn } from '../support/load.ts';
import { AGENT, GPT_4O, inSession, inTrace, used } from '../support/records.ts';
import { startTestServer } from '../support/server.ts';
import { CITUS_WORKERS, emptyDatabase, POSTGRES_URL, runSql } from '../support/stores.ts';
import { createProject, dropProject } from '../support/tokens.ts';

const portOf = (url) => Number(new URL(url).port);
const rowsAt = async (url, text) => (await runSql(url, text)).rows;

async function cluster(options?) {
  const database = await emptyDatabase(POSTGRES_URL, options);
  onTestFinished(database.drop);
  const { url } = database.location;
  async function workerOf(schema = 'turnledger') {
    const placed = await rowsAt(
      url,
      `select nodeport from pg_class left join pg_dist_shard on logicalrelid = oid
        left join pg_dist_shard_placement using (shardid)
      where relnamespace = '"${schema}"'::regnamespace and relkind = 'r' group by 1`,
    );
    expect(placed).toHaveLength(1);
    return database.workerUrls.find((worker) => portOf(worker) === placed[0].nodeport);
  }
  return {
    ...database,
    url,
    /** The URL of the one worker that has all the schema's tables. */
    workerOf,
    async serve() {
      const server = await startTestServer({}, database);
      onTestFinished(server.stop);
      return server;
    },
    async move(mode) {
      const from = await workerOf();
      const to = database.workerUrls.find((worker) => worker !== from);
      await runSql(url, `select citus_schema_move('turnledger', '${new URL(to).hostname}', ${portOf(to)}, '${mode}')`);
      expect(await workerOf()).toBe(to);
    },
  };
}

/** The size of the node's own files for a table and its shards. */
async function storedBytes(url, table) {
  const [, { rows }] = await runSql(
    url,
    `set citus.show_shards_for_app_name_prefixes = '*';
    select coalesce(sum(pg_relation_size(oid)), 0)::int as bytes from pg_class where relname ~ '^${table}(_[0-9]+)?$'`,
  );
  return rows[0].bytes;
}

/** Ledger records and spans, in pieces that each replace derived rows. Any answer but success fails it. */
function keepBusy(server) {
  let [isStopped, turns, traces, reads] = [false, 0, 0, 0];
  const loop = async (step) => {
    while (!isStopped) await step();
  };
  async function appendTurn() {
    const number = turns++;
    const records = wholeTurn(`session${number % 3}`, `turn${number}`);
    expect(await server.append(records.slice(0, 2))).toMatchObject({ accepted: 2 });
    expect(await server.append(records)).toMatchObject({ accepted: 3, duplicates: 2 });
  }
  async function appendTrace() {
    const span = inTrace(++traces);
    const root = span(1, 0, [0, 90], { ...AGENT, ...inSession(`session${traces % 3}`) });
    expect(await server.traces([span(2, 1, [2, 50], { ...GPT_4O, ...used(4000, 0) })])).toEqual({});
    expect(await server.traces([root])).toEqual({});
  }
  async function read() {
    const { session, usageReport } = await server.query(`{
      session(id: "session0") { totals { turns } turns(first: 1) { totalCount } }
      usageReport(meter: RECEIPTS) { total { requests knownCostUsd } } }`);
    expect(session?.turns.totalCount).toBe(session?.totals.turns);
    expect(Number(usageReport.total.knownCostUsd ?? 0)).toBe(usageReport.total.requests / 100);
    reads++;
  }
  const ended = Promise.all([appendTurn, appendTurn, appendTrace, appendTrace, read, read].map(loop));
  ended.catch(() => {});
  return {
    async goOn() {
      const before = [turns, traces, reads];
      const hasGoneOn = () => [turns, traces, reads].every((count, index) => count > before[index] + 5);
      await Promise.race([ended, expect.poll(hasGoneOn, PATIENTLY).toBe(true)]);
    },
    async stopAndCheck() {
      isStopped = true;
      await ended;
      await server.catchUp();
      for (const [meter, requests] of Object.entries({ RECEIPTS: turns, ATTEMPTS: turns + traces }))
        expect((await reportOf(server, meter)).total).toMatchObject({ requests, knownCostUsd: String(requests / 100) });
      const sessions = await Promise.all(range(3).map((number) => sessionOf(server, `session${number}`)));
      expect(sessions.reduce((sum, { totals }) => sum + totals.turns, 0)).toBe(turns + traces);
      await expectFreshSummaries(server);
      expect(server.logLines.filter((line) => JSON.parse(line).level >= 40)).toEqual([]);
    },
  };
}

describe.skipIf(CITUS_WORKERS.length < 2)('on Citus', () => {
  test('projects spread over the workers, each whole on one, and a drop leaves nothing there', async () => {
    const citus = await cluster();
    const server = await citus.serve();
    const names = ['a', 'with-hyphen', 'c', 'd'];
    await Promise.all(names.map((name) => createProject(server, name)));
    const workers = [];
    for (const name of names) {
      const project = clientFor(server.url, undefined, name);
      await project.append(wholeTurn(name, 'turn'));
      expect((await sessionOf(project, name)).totals.costUsd).toBe('0.01');
      workers.push(await citus.workerOf(`turnledger_project_${name}`));
    }
    expect(new Set(workers)).toEqual(new Set(citus.workerUrls));
    expect(await storedBytes(citus.url, 'receipts')).toBe(0);
    for (const worker of workers) expect(await storedBytes(worker, 'receipts')).toBeGreaterThan(0);

    for (const name of names) await dropProject(server, name);
    for (const worker of workers) expect(await storedBytes(worker, 'receipts')).toBe(0);
  });

  test('a project from before the extension is distributed while another server works on it', async () => {
    const citus = await cluster({ citusLater: true });
    const first = await citus.serve();
    const load = keepBusy(first);
    await load.goOn();
    await citus.addCitus();
    expect(await citus.workerOf()).toBeUndefined();

    await Promise.all([citus.serve(), citus.serve()]);
    expect(await citus.workerOf()).toBeDefined();
    await load.goOn();
    await citus.move('auto');
    await load.goOn();
    await load.stopAndCheck();
    expect(await storedBytes(citus.url, 'receipts')).toBe(0);
  });

  test.for(['auto', 'block_writes'])('a move (%s) during appends loses and doubles nothing', async (mode) => {
    const citus = await cluster();
    const load = keepBusy(await citus.serve());
    for (const _ of range(3)) {
      await load.goOn();
      await citus.move(mode);
    }
    await load.goOn();
    await load.stopAndCheck();
  });

  test('a snapshot holds on the worker, and a move waits for it', async () => {
    const citus = await cluster();
    const server = await citus.serve();
    await server.append(wholeTurn('session', 'first'));
    const snapshot = await openSnapshot(server.project.reader, false, () => {});
    onTestFinished(snapshot.close);
    const turns = () => snapshot.db.run(sql`select "turnId" from turnledger.turns`);
    await server.append(wholeTurn('session', 'second'));
    expect(await turns()).toEqual([{ turnId: 'first' }]);

    const moved = citus.move('block_writes');
    const waiting = `select from pg_stat_activity where datname = current_database()
      and query like 'select citus_schema_move%' and wait_event = 'advisory'`;
    await expect.poll(() => rowsAt(citus.url, waiting), PATIENTLY).toHaveLength(1);
    expect(await turns()).toEqual([{ turnId: 'first' }]);
    await snapshot.close();
    await moved;
    expect((await sessionOf(server, 'session')).totals.turns).toBe(2);
  });

  test("the worker gets a transaction's settings and locks, whatever its defaults", async () => {
    const citus = await cluster();
    const name = new URL(citus.url).pathname.slice(1);
    await runSql(citus.url, `alter database ${name} set synchronous_commit = off`);
    const { project } = await citus.serve();
    const onWorker = sql`
      select inet_server_port() as port, current_setting('synchronous_commit') as durable, current_setting('jit') as jit,
        current_setting('lock_timeout') as "lockTimeout" from turnledger.migrations limit 1`;
    const worker = await citus.workerOf();
    const expected = [{ port: portOf(worker), durable: 'on', jit: 'off', lockTimeout: '30s' }];
    expect(await project.writer.run(onWorker)).toEqual(expected);
    await project.writer.inTransaction(async (trx) => {
      await lock(trx, 'sessions', ['one', 'two']);
      expect(await trx.run(onWorker)).toEqual(expected);
      const locks = `select from pg_locks join pg_database on oid = database
        where datname = current_database() and locktype = 'advisory' and objsubid = 2`;
      expect(await rowsAt(worker, locks)).toHaveLength(2);
    });
  });

  test('the queue of deltas is vacuumed on the worker', async () => {
    const citus = await cluster();
    const server = await citus.serve();
    await server.append(hugeTurn('huge', 0, 2100));
    await server.catchUp();
    const worker = await citus.workerOf();
    await expect.poll(() => storedBytes(worker, 'attempt_requests_deltas'), { timeout: 30_000 }).toBe(0);
  });

  test('a later migration reaches a distributed project, which can still be moved', async () => {
    const citus = await cluster();
    const server = await citus.serve();
    await server.append(wholeTurn('session', 'turn'));
    const before = await everyAnswer(server);
    const statements = [
      'alter table receipts add column note text',
      'create index receipts_by_note on receipts (note)',
      'create table notes (id text)',
      'insert into notes select id from receipts',
    ];
    migrations['9999-later'] = {
      async up(db) {
        for (const statement of statements) await sql.raw(statement).execute(db);
      },
    };
    onTestFinished(() => void delete migrations['9999-later']);

    await migrate(server.project.writer);
    await citus.move('auto');
    expect(await server.sql('select id from turnledger.notes')).toEqual([{ id: 'session/turn' }]);
    expect(await everyAnswer(server)).toEqual(before);
  });

  test("a worker's URL is refused", async () => {
    const [url] = (await cluster()).workerUrls;
    await expect(openStore({ kind: 'postgres', url }, console.error)).rejects.toThrow("the coordinator's URL");
  });
});
