import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { announce, POLL_MS } from '../../src/app/data-folder.ts';
import { SERVER_ID_HEADER } from '../../src/http/server-id.ts';
import { lockFolder } from '../../src/store/embedded/folder-lock.ts';
import { taskOf } from '../support/answers.ts';
import { runCli, spawnServer, startCli } from '../support/processes.ts';
import { receipt } from '../support/records.ts';
import { startTestServer } from '../support/server.ts';
import { emptyFolderStore } from '../support/stores.ts';
import { eventually, fakeServer, fileOf, jsonOf, linesOf, outputOf } from './support.ts';

const dollar = (id) => receipt(id, '1', { task_id: 'task' });
const costIn = async (args, options?) => (await jsonOf(['transaction', 'task', ...args], options)).known_total_cost_usd;

test('commands wait for the folder, say so, and both get their turn', async () => {
  const { args, location } = emptyFolderStore();
  const unlock = lockFolder(location.path);
  const imports = ['a', 'b'].map((id) => startCli(['import', fileOf([dollar(id), dollar('both')]), ...args]));
  await eventually(() => expect(imports.every(({ output }) => output.stderr.includes('Waiting'))).toBe(true));
  unlock();
  expect(await Promise.all(imports.map(({ exited }) => exited))).toMatchObject([{ code: 0 }, { code: 0 }]);
  expect(await costIn(args)).toBe('3');
});

test("commands go through the folder's server, and not to where a killed one was", async () => {
  const { args, location } = emptyFolderStore();
  const server = await spawnServer(args, { env: { TURNLEDGER_ADMIN_TOKENS: 'admin', TURNLEDGER_READ_TOKENS: 'read' } });
  const as = (token) => ({ env: { TURNLEDGER_TOKEN: token } });
  await outputOf(['import', fileOf([dollar('a')]), ...args], as('admin'));
  expect(await costIn(args, as('read'))).toBe('1');

  const refusals = await Promise.all([
    runCli(['sessions', ...args]),
    runCli(['export', ...args], as('wrong')),
    runCli(['erase', '--session', 's', '--yes', ...args], as('read')),
    runCli(['serve', '--port', '0', ...args]),
  ]);
  expect(refusals).toEqual(
    ['needs a token', 'refused the token', 'admin', server.url].map((words) => ({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(new RegExp(`^turnledger: .*${words}.*\n$`)),
    })),
  );

  await server.kill('SIGKILL');
  expect(await costIn(args)).toBe('1');
  expect(existsSync(join(location.path, 'server.json'))).toBe(false);
});

test('a following import shares the folder, hands it to a server, and takes it back', async () => {
  const { args, location } = emptyFolderStore();
  const path = fileOf([dollar('a')]);
  const follower = startCli(['import', '--follow', path, ...args]);
  await eventually(() => expect(follower.output.stderr).toContain('Following'));
  expect(await costIn(args)).toBe('1');
  const announcement = join(location.path, 'server.json');
  expect(statSync(announcement).mode & 0o077).toBe(0);

  const server = await spawnServer(args);
  appendFileSync(path, linesOf([dollar('b')]));
  await eventually(async () => expect((await taskOf(server, 'task')).knownTotalCostUsd).toBe('2'));

  // The server of another store takes its port, and must get nothing.
  await server.kill('SIGKILL');
  const stranger = await spawnServer([...emptyFolderStore().args, '--port', new URL(server.url).port]);
  appendFileSync(path, linesOf([dollar('c')]));
  await eventually(() => expect(readFileSync(announcement, 'utf8')).not.toContain(server.url));
  await eventually(async () => expect(await costIn(args)).toBe('3'));
  expect(await taskOf(stranger, 'task')).toBeNull();
  expect(await follower.kill('SIGINT')).toMatchObject({ code: 0, stdout: expect.stringMatching(/^3 accepted/) });
});

/** A following import with a record that it cannot store, since its server has gone and the test holds the folder. */
async function shutOutFollower() {
  const { args, location } = emptyFolderStore();
  const server = await spawnServer(args);
  const path = fileOf([dollar('a')]);
  const follower = startCli(['import', '--follow', path, ...args]);
  await eventually(() => expect(follower.output.stderr).toContain('Following'));
  await server.kill('SIGINT');
  const unlock = lockFolder(location.path);
  appendFileSync(path, linesOf([dollar('b')]));
  await eventually(() => expect(follower.output.stderr).toContain('Waiting'));
  return { args, follower, unlock };
}

test('Ctrl-C while the folder changes hands still stores what was read', async () => {
  const { args, follower, unlock } = await shutOutFollower();
  const exited = follower.kill('SIGINT');
  await setTimeout(3 * POLL_MS);
  unlock();
  expect(await exited).toMatchObject({ code: 0, stdout: expect.stringMatching(/^2 accepted/) });
  expect(await costIn(args)).toBe('2');
});

test('Ctrl-C ends the wait for a folder that stays held, and what was not stored is a failure', async () => {
  const { args, follower, unlock } = await shutOutFollower();
  const newcomer = startCli(['import', fileOf([dollar('c')]), ...args]);
  await eventually(() => expect(newcomer.output.stderr).toContain('Waiting'));
  const stopped = { code: 1, stderr: expect.stringContaining('Stopped while waiting') };
  expect(await Promise.all([follower.kill('SIGINT'), newcomer.kill('SIGINT')])).toMatchObject([stopped, stopped]);
  unlock();
  expect(await costIn(args)).toBe('1');
});

test('a server refuses a request that is meant for another, before it asks for a token or stores anything', async () => {
  const { args, location } = emptyFolderStore();
  const server = await spawnServer(args, { env: { TURNLEDGER_ADMIN_TOKENS: 'admin' } });
  const { serverId } = JSON.parse(readFileSync(join(location.path, 'server.json'), 'utf8'));
  const send = async (id, token) => {
    const headers = {
      'content-type': 'application/x-ndjson',
      authorization: `Bearer ${token}`,
      [SERVER_ID_HEADER]: id,
    };
    return (await fetch(`${server.url}/v1/ledger`, { method: 'POST', headers, body: linesOf([dollar(id)]) })).status;
  };
  expect([await send('other', 'admin'), await send('other', 'wrong'), await send(serverId, 'admin')]).toEqual([
    421, 421, 200,
  ]);
  expect(await costIn(args, { env: { TURNLEDGER_TOKEN: 'admin' } })).toBe('1');
});

test('a command that finds something else at the announced address looks at the folder again', async () => {
  const { args, location } = emptyFolderStore();
  const stranger = await startTestServer();
  onTestFinished(stranger.stop);
  let asked = 0;
  const [, otherProgram] = await fakeServer((_, response) => response.end(`page ${++asked}`));
  const unlock = lockFolder(location.path);

  announce(location.path, { url: stranger.url, serverId: 'stopped' });
  const { exited } = startCli(['import', fileOf([dollar('a')]), ...args]);
  await eventually(() => expect(stranger.logLines.join()).toContain('"status":421'));
  announce(location.path, { url: otherProgram, serverId: 'stopped too' });
  await eventually(() => expect(asked).toBeGreaterThan(0));
  unlock();

  expect(await exited).toMatchObject({ code: 0 });
  expect(await costIn(args)).toBe('1');
  expect(await taskOf(stranger, 'task')).toBeNull();
});
