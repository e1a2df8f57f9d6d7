import fs from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openDurably } from '../../src/store/embedded/durable.ts';
import { openStore } from '../../src/store/open.ts';
import { sessionOf } from '../support/answers.ts';
import { range, wholeTurn } from '../support/load.ts';
import { runCli, spawnServer } from '../support/processes.ts';
import { startTestServer } from '../support/server.ts';
import { emptyDatabase, emptyFolderStore, emptyStore, POSTGRES_URL, scratchFolder } from '../support/stores.ts';

const open = (store) => openStore(store.location, console.error);

test('a store keeps its data when opened again, unless a newer version has migrated it', async () => {
  const store = await emptyStore();
  onTestFinished(store.drop);
  const first = await startTestServer({}, store);
  await first.append(wholeTurn('session', 'turn'));
  await first.stop();

  const second = await startTestServer({}, store);
  expect((await sessionOf(second, 'session')).totals.costUsd).toBe('0.01');
  await sql`insert into turnledger.migrations values ('9999-future', '2099-01-01')`.execute(
    second.project.store.writer,
  );
  await second.stop();

  await expect(open(store)).rejects.toThrow(/newer turnledger \(migration 9999-future\)/);
});

test.skipIf(!POSTGRES_URL)('several servers can migrate one database at once', async () => {
  const database = await emptyDatabase();
  onTestFinished(database.drop);
  const servers = await Promise.all(range(4).map(() => startTestServer({}, database)));
  for (const [index, server] of servers.entries()) {
    await server.append(wholeTurn('session', `turn${index}`));
    expect((await sessionOf(server, 'session')).totals.turns).toBe(index + 1);
    await server.stop();
  }
});

test.skipIf(!POSTGRES_URL)('a database that cannot be opened is reported without its password', async () => {
  const url = Object.assign(new URL(POSTGRES_URL), { pathname: 'no_such_database' });
  url.password ||= 'hidden-word';
  const { code, stderr } = await runCli(['serve', '--port', '0', '--database-url', url.href]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('"no_such_database" does not exist')]);
  expect(stderr).not.toContain(url.password);
});

test('one process at a time holds a data folder, and a killed one lets go', async () => {
  const store = emptyFolderStore();
  const holder = await spawnServer(store.args);
  await expect(open(store)).rejects.toThrow(
    `Another turnledger process is using the data folder ${store.location.path}`,
  );
  expect(await holder.append(wholeTurn('session', 'turn'))).toMatchObject({ accepted: 5 });

  await holder.kill('SIGKILL');
  const next = await startTestServer({}, store);
  expect((await sessionOf(next, 'session')).totals.turns).toBe(1);
  await next.stop();
});

test('a data folder that is a file, or holds the files of another PostgreSQL, is refused with the cause', async () => {
  const file = join(scratchFolder(), 'file');
  fs.writeFileSync(file, '');
  await expect(open({ location: { kind: 'folder', path: file } })).rejects.toThrow(
    `Cannot use ${file} as the data folder`,
  );

  const store = emptyFolderStore();
  fs.writeFileSync(join(store.location.path, 'postgres', 'PG_VERSION'), '12\n');
  await expect(open(store)).rejects.toThrow('it holds PostgreSQL 12 files');
});

test('the embedded store has the host sync its log at each commit', async () => {
  const path = join(emptyFolderStore().location.path, 'postgres');
  const database = await openDurably(path, false);
  await database.exec('create table notes (note int)');
  const { fsyncSync } = fs;
  const synced = [];
  const spy = vi.spyOn(fs, 'fsyncSync').mockImplementation((file) => {
    synced.push(fs.fstatSync(file).ino);
    fsyncSync(file);
  });
  onTestFinished(() => spy.mockRestore());

  for (const note of range(5)) {
    synced.length = 0;
    await database.exec(`insert into notes values (${note})`);
    const log = fs.readdirSync(join(path, 'pg_wal')).map((name) => fs.statSync(join(path, 'pg_wal', name)).ino);
    expect(synced.filter((file) => log.includes(file))).not.toEqual([]);
  }
  await database.close();
});
