import { appendFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_THRESHOLDS } from '../../src/write/project.ts';
import { startCli } from '../support/processes.ts';
import { inTurn } from '../support/records.ts';
import { emptyDatabase, emptyStore, POSTGRES_URL } from '../support/stores.ts';
import { eventually, fileOf, jsonOf, linesOf, outputOf } from './support.ts';

const LARGE = DEFAULT_THRESHOLDS.pendingThreshold + 100;
const calls = (from, length) =>
  Array.from({ length }, (_, at) => inTurn('large').attempt(`call-${from + at}`, from + at, { costUsd: 1 }));

/** A store with a turn so large that each further append leaves it pending. No server runs on it. */
async function withLargeTurn(store) {
  onTestFinished(store.drop);
  await outputOf(['import', fileOf(calls(0, LARGE)), ...store.args]);
  return store.args;
}

const costIn = async (args) => (await jsonOf(['sessions', ...args]))[0].totals.cost;
const exactly = (dollars) => ({ certainty: 'EXACT', usd: String(dollars) });

test('an import sums the large turn that it added to', async () => {
  const args = await withLargeTurn(await emptyStore());
  await outputOf(['import', fileOf(calls(LARGE, 1)), ...args]);
  expect(await costIn(args)).toMatchObject(exactly(LARGE + 1));
});

test('so does one that is stopped by Ctrl-C', async () => {
  const args = await withLargeTurn(await emptyStore());
  // The warning about the second file shows that the first is committed; standard input never ends.
  const importing = startCli(['import', fileOf(calls(LARGE, 1)), `${fileOf('')}-missing`, '-', ...args]);
  await eventually(() => expect(importing.output.stderr).toContain('no such file'));
  expect(await importing.kill('SIGINT')).toMatchObject({ code: 1, stdout: expect.stringMatching(/^1 accepted/) });
  expect(await costIn(args)).toMatchObject(exactly(LARGE + 1));
});

test('and a following one that is stopped at once', async () => {
  const args = await withLargeTurn(await emptyStore());
  const follower = startCli(['import', '--follow', fileOf(calls(LARGE, 1)), ...args]);
  await eventually(() => expect(follower.output.stderr).toContain('Following'));
  expect(await follower.kill('SIGINT')).toMatchObject({ code: 0 });
  expect(await costIn(args)).toMatchObject(exactly(LARGE + 1));
});

test.runIf(POSTGRES_URL)('an import that follows into PostgreSQL sums it while it waits for more', async () => {
  const args = await withLargeTurn(await emptyDatabase());
  const path = fileOf('');
  const follower = startCli(['import', '--follow', path, ...args]);
  await eventually(() => expect(follower.output.stderr).toContain('Following'));
  appendFileSync(path, linesOf(calls(LARGE, 1)));
  await eventually(async () => expect(await costIn(args)).toMatchObject(exactly(LARGE + 1)));
  expect(await follower.kill('SIGINT')).toMatchObject({ code: 0 });
});
