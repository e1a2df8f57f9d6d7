import { appendFileSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { lockFolder } from '../../src/store/embedded/folder-lock.ts';
import { sessionOf, taskOf } from '../support/answers.ts';
import { spawnServer, startCli } from '../support/processes.ts';
import { receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { emptyFolderStore } from '../support/stores.ts';
import { textOf, writeTranscripts } from '../support/transcripts.ts';
import { claude, codex, expectWhole, homeWith, withSubAgents } from './agent-home.ts';
import { eventually, fileOf, jsonOf, linesOf, receiptsDatabase } from './support.ts';

const server = useServer();

async function following(args, options?) {
  const follower = startCli(['import', '--follow', '--json', ...args], options);
  await eventually(() => expect(follower.output.stderr).toContain('Following'));
  return follower;
}

async function stop(follower) {
  const { code, stdout, stderr } = await follower.kill('SIGINT');
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

const arrives = (at, ...sessions) => eventually(() => expectWhole(at, ...sessions));

test('picks up folders that did not exist, and files that grow in pieces of any size', async () => {
  const { home, options } = homeWith();
  const follower = await following(['--agents', '--url', server.url], options);
  const sessions = [withSubAgents(), codex()];
  for (const { files, sessionId } of sessions) {
    const [path, bytes] = [join(home, files[0].path), Buffer.from(textOf(files[0]))];
    const cut = bytes.indexOf('\n', bytes.length / 2) - 10;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes.subarray(0, cut));
    await eventually(async () => expect(await sessionOf(server, sessionId)).not.toBeNull());
    writeTranscripts(home, [{ files: files.slice(1) }]);
    appendFileSync(path, bytes.subarray(cut, -1));
  }
  await arrives(server, ...sessions);
  expect(await stop(follower)).toMatchObject({ rejected: 0 });
  for (const { sessionId } of sessions) expect((await sessionOf(server, sessionId)).coverage.unreadableRecords).toBe(0);
  expect((await jsonOf(['import', '--agents', '--again', '--url', server.url], options)).accepted).toBe(0);
});

test.each([
  ['only the new bytes of a running session', Date.now(), 0],
  ['an idle session from its start', 0, 1],
])('reads %s', async (_, changedAt, damagedLinesSeen) => {
  const session = claude({ plain: true, textBytes: 2000 });
  const { paths, options } = homeWith(session);
  const whole = readFileSync(paths[0]);
  const cut = whole.indexOf('\n', whole.length / 2) + 1;
  writeFileSync(paths[0], whole.subarray(0, cut));
  utimesSync(paths[0], changedAt / 1000, changedAt / 1000);
  const follower = await following(['--agents', '--url', server.url], options);
  // Only a reader that goes back can see that the first line is now damaged.
  writeFileSync(paths[0], Buffer.concat([Buffer.from('x'), whole.subarray(1)]), { flag: 'r+' });
  await eventually(async () =>
    expect((await sessionOf(server, session.sessionId)).totals.outputTokens).toBe(session.truth.outputTokens),
  );
  await stop(follower);
  expect((await sessionOf(server, session.sessionId)).coverage.unreadableRecords).toBe(damagedLinesSeen);
});

test('reads a transcript that is written anew, and outlasts one that is deleted', async () => {
  const [first, longer, last] = [codex(), codex({ turns: 9 }), codex()];
  const { home, paths, options } = homeWith(first);
  const follower = await following(['--agents', '--url', server.url], options);
  writeFileSync(paths[0], textOf(longer.files[0]));
  await arrives(server, first, longer);
  rmSync(join(home, '.codex'), { recursive: true });
  writeTranscripts(home, [last]);
  await arrives(server, last);
  await stop(follower);
});

test('follows the ledgers of a folder, new and old', async () => {
  const { home, options } = homeWith();
  const dollar = (id) => receipt(id, '1', { task_id: 'watched' });
  const costs = (usd) => eventually(async () => expect((await taskOf(server, 'watched')).knownTotalCostUsd).toBe(usd));
  const [old, fresh] = [join(home, 'old'), join(home, 'new')];
  writeFileSync(old, linesOf([dollar('a')]));
  utimesSync(old, 1000, 1000);
  const database = receiptsDatabase(join(home, 'receipts.db'));
  const follower = await following([home, '--url', server.url], options);
  await costs('1');
  appendFileSync(old, linesOf([dollar('b')]));
  writeFileSync(fresh, linesOf([dollar('c'), dollar('d')]).slice(0, -20));
  database.add(dollar('e'));
  await costs('4');
  appendFileSync(fresh, linesOf([dollar('d')]).slice(-20));
  await costs('5');
  expect(await stop(follower)).toMatchObject({ accepted: 5, duplicates: 1, rejected: 0 });
});

test('follows a transcript from a pipe, and one that was named while empty', async () => {
  const [piped, named, path] = [codex(), claude({ plain: true }), fileOf('')];
  const follower = await following([path, '-', '--url', server.url]);
  follower.child.stdin.write(textOf(piped.files[0]));
  appendFileSync(path, textOf(named.files[0]));
  await arrives(server, piped, named);
  await stop(follower);
});

test.each(['import', 'serve'])('works with a server on one data folder when %s starts first', async (first) => {
  const [before, during, after] = [claude(), codex(), claude()];
  const { home, options } = homeWith(before);
  const { args } = emptyFolderStore();
  const early = first === 'serve' ? await spawnServer(args) : undefined;
  const follower = await following(['--agents', ...args], options);
  const served = early ?? (await spawnServer(args));
  writeTranscripts(home, [during]);
  await arrives(served, before, during);

  await served.kill('SIGINT');
  writeTranscripts(home, [after]);
  await arrives(await spawnServer(args), after);
  await stop(follower);
});

test('keeps its hold on a data folder that lies in the folder it follows', async () => {
  const { args, location } = emptyFolderStore();
  const session = codex();
  const follower = await following([dirname(location.path), ...args]);
  writeTranscripts(dirname(location.path), [session]);
  await eventually(async () =>
    expect(JSON.stringify(await jsonOf(['sessions', ...args]))).toContain(session.sessionId),
  );
  expect(() => lockFolder(location.path)).toThrow('Another turnledger process');
  expect((await stop(follower)).files).toEqual({ read: 1, unchanged: 0, passedOver: 0 });
});
