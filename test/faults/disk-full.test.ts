import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { isUnavailable } from '../../src/store/errors.ts';
import { openStore } from '../../src/store/open.ts';
import { reportOf } from '../support/answers.ts';
import { clientFor, jsonLines } from '../support/client.ts';
import { expectFreshSummaries, PATIENTLY, range, wholeTurn } from '../support/load.ts';
import { CLI, spawnServer, startCli } from '../support/processes.ts';
import { startTestServer } from '../support/server.ts';
import { emptyFolderStore, scratchFolder } from '../support/stores.ts';

const PRELOAD = fileURLToPath(new URL('../support/full-disk.cjs', import.meta.url));

function smallDisk() {
  const flag = join(scratchFolder(), 'full');
  return {
    options: { env: { FULL_DISK: flag }, nodeArgs: ['--require', PRELOAD] },
    fillUnder(files) {
      fs.writeFileSync(`${flag}.new`, files);
      fs.renameSync(`${flag}.new`, flag);
    },
    free: () => fs.rmSync(flag),
  };
}

const turns = (session) => range(100).flatMap((turn) => wholeTurn(session, `turn${turn}`));
const send = async (server, records) =>
  (await server.post('/v1/ledger', 'application/x-ndjson', jsonLines(records))).status;
const health = async (server) => (await server.get('/health')).status;
const requestsIn = async (server) => (await reportOf(server, 'RECEIPTS')).total.requests;
const fullDisk = (folder) => `The disk that holds the data folder ${folder} is full (0 MiB free now).`;

test.for([
  ['log', 'pg_wal'],
  ['tables', 'base'],
])('a disk that fills under the %s is a 503 that names it, until there is room again', async ([, files]) => {
  const [store, disk] = [emptyFolderStore(), smallDisk()];
  const server = await spawnServer(store.args, disk.options);
  await server.append(turns('before'));

  for (const round of range(2)) {
    disk.fillUnder(files);
    const batches = range(3).map((index) => turns(`during${round}/${index}`));
    expect(await Promise.all(batches.map((batch) => send(server, batch)))).toEqual([503, 503, 503]);
    expect(await health(server)).toBe(503);
    await expect
      .poll(() => server.output.stderr.split(fullDisk(store.location.path)).length)
      .toBeGreaterThan(round + 1);

    disk.free();
    await expect.poll(() => health(server), PATIENTLY).toBe(200);
    expect(await requestsIn(server)).toBe(100 + 300 * round);
    for (const batch of batches) expect(await server.append(batch)).toMatchObject({ accepted: 500 });
  }
  await expectFreshSummaries(server);
  await server.kill('SIGKILL');
  expect(await requestsIn(await spawnServer(store.args))).toBe(700);
});

test.for([
  ['a write', true],
  ['the last checkpoint', false],
])('SIGTERM ends a server whose disk is full for %s, with nothing lost', async ([, writes]) => {
  const [store, disk] = [emptyFolderStore(), smallDisk()];
  const server = await spawnServer(store.args, disk.options);
  await server.append(turns('before'));
  disk.fillUnder(writes ? 'pg_wal' : 'postgres');
  if (writes) expect(await send(server, turns('during'))).toBe(503);

  expect((await server.kill('SIGTERM')).code).toBe(0);
  expect(await requestsIn(await spawnServer(store.args))).toBe(100);
});

test.skipIf(!fs.existsSync('/dev/full'))('a server whose own log is on a full disk goes on, and stops', async () => {
  const [store, log] = [emptyFolderStore(), fs.openSync('/dev/full', 'w')];
  const child = spawn(process.execPath, [CLI, 'serve', '--port', '0', ...store.args], {
    stdio: ['ignore', 'pipe', log],
  });
  fs.closeSync(log);
  onTestFinished(() => void child.kill('SIGKILL'));
  const [url] = /http:\S+/.exec(String(await once(child.stdout, 'data')));
  expect(await clientFor(url).append(turns('session'))).toMatchObject({ accepted: 500 });
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test.for([
  ['serve', 'new'],
  ['serve', 'used'],
  ['sessions', 'new'],
  ['sessions', 'used'],
])('%s in a %s folder on a full disk names the cause, and works once there is room', async ([command, age]) => {
  const folder = age === 'new' ? join(scratchFolder(), 'data') : emptyFolderStore().location.path;
  const disk = smallDisk();
  disk.fillUnder('postgres');
  const args = [command, '--data-dir', folder, ...(command === 'serve' ? ['--port', '0'] : [])];
  const { code, stderr } = await startCli(args, disk.options).exited;
  expect([code, stderr]).toEqual([1, expect.stringContaining(fullDisk(folder))]);

  expect(await (await spawnServer(['--data-dir', folder])).append(turns('after'))).toMatchObject({ accepted: 500 });
});

// Makes the next error FATAL.
const crash = (db) => sql`set exit_on_error = on`.execute(db).then(() => sql`select 1 / 0`.execute(db));

test('a store that stops for another cause is opened again', async () => {
  const server = await startTestServer({}, emptyFolderStore());
  onTestFinished(server.stop);
  await server.append(turns('before'));
  await server.stopJobs();

  await expect(crash(server.project.store.writer)).rejects.toSatisfy(isUnavailable);
  await expect.poll(() => health(server), PATIENTLY).toBe(200);
  expect(server.logLines.join()).toContain('will be opened again: FATAL: division by zero');
  expect(await requestsIn(server)).toBe(100);
});

test.for([
  ['was in memory', () => ({ kind: 'memory' }), 'its records are gone'],
  ['has lost its files', () => emptyFolderStore().location, 'again yet: ENOENT'],
])('a stopped store that %s does not come back empty', async ([, locate, message]) => {
  const location = locate();
  const faults = [];
  const store = await openStore(location, (error) => {
    if (location.path) fs.rmSync(join(location.path, 'postgres'), { recursive: true, force: true });
    faults.push(error.message);
  });
  onTestFinished(store.close);

  await expect(crash(store.writer)).rejects.toSatisfy(isUnavailable);
  await expect.poll(() => faults.join(), PATIENTLY).toContain(message);
  expect(await store.isHealthy()).toBe(false);
  await expect(sql`select 1`.execute(store.reader)).rejects.toSatisfy(isUnavailable);
});
