import { appendFileSync, renameSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sessionOf, taskOf } from '../support/answers.ts';
import { runCli, startCli } from '../support/processes.ts';
import { inTurn, receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { eventually, fileOf, linesOf, receiptsDatabase, runtimeDatabase } from './support.ts';

const server = useServer();
const follow = (...paths) => startCli(['import', '--follow', '--json', '--url', server.url, ...paths]);
const costs = (task, cost) =>
  eventually(async () => expect((await taskOf(server, task))?.knownTotalCostUsd).toBe(cost));
const dollar = (task_id, number) => receipt(`${task_id}-${number}`, '1', { task_id });

test('waits for a half-written line, and picks up a rotated and a rewritten file', async () => {
  const line = (number) => Buffer.from(linesOf([dollar('é', number)]));
  const withinCharacter = line(2).indexOf('é') + 1;
  const path = fileOf(Buffer.concat([line(1), line(2).subarray(0, withinCharacter)]));
  const follower = follow(path);
  await costs('é', '1');
  appendFileSync(path, line(2).subarray(withinCharacter, -1));
  await costs('é', '2');

  renameSync(path, `${path}.1`);
  writeFileSync(path, '');
  appendFileSync(`${path}.1`, `\n${line(3)}`);
  await costs('é', '3');
  appendFileSync(path, line(4));
  await costs('é', '4');

  // Longer than before, so its size does not show that it was emptied.
  writeFileSync(path, Buffer.concat([line(5), line(6)]));
  await costs('é', '6');
  appendFileSync(path, '{"receipt_id": "half');
  const { code, stdout } = await follower.kill('SIGINT');
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { accepted: 6, duplicates: 0, rejected: 0 }]);
});

test('follows databases and a pipe at once, through deletions', async () => {
  const [receipts, runtime, turn] = [receiptsDatabase(), runtimeDatabase(), inTurn('followed')];
  receipts.add(dollar('db', 1));
  const follower = follow(receipts.path, runtime.path, '-');
  await costs('db', '1');
  receipts.add(dollar('db', 2));
  follower.child.stdin.write(linesOf([dollar('db', 3)]));
  await costs('db', '3');

  // The new row gets a rowid that has been read.
  receipts.db.exec('delete from receipts');
  receipts.add(dollar('db', 4));
  await costs('db', '4');
  runtime.addEvent(1, turn.status(0, 'completed'));
  await eventually(async () => expect(await sessionOf(server, 'followed')).not.toBeNull());
  const { code, stdout } = await follower.kill('SIGTERM');
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { accepted: 5, duplicates: 0 }]);
});

test('reports a bad line as it comes', async () => {
  const path = fileOf('');
  const follower = follow(path);
  await eventually(() => expect(follower.output.stderr).toContain('Following'));
  appendFileSync(path, `${linesOf([dollar('live', 1)])}oops\n`);
  await eventually(() => expect(follower.output.stderr).toContain('line 2: not a JSON object'));
  expect((await follower.kill('SIGINT')).code).toBe(1);
});

test('does not follow a file of another kind', async () => {
  const { code, stderr } = await runCli(['import', '--follow', '--url', server.url, fileOf('a,b\n1,2\n3,4\n')]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^[^\n]*JSON Lines[^\n]*\n$/)]);
});
