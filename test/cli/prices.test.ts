import { expect, onTestFinished, test } from 'vitest';
import { runCli } from '../support/processes.ts';
import { inTurn } from '../support/records.ts';
import { emptyStore } from '../support/stores.ts';
import { fileOf, jsonOf, outputOf } from './support.ts';

const DAY = 86_400_000;
const MILLION = { modelId: 'in-house', inputTokens: 1_000_000, outputTokens: 0 };

const priced = (inputUsdPerMillion) => ({
  TURNLEDGER_PRICES: fileOf(
    JSON.stringify({ models: [{ model: 'in-house', inputUsdPerMillion, outputUsdPerMillion: '0' }] }),
  ),
});

/** Two attempts on two days that have no cost, and one with its sender's. */
async function storeOfAttempts() {
  const { args, drop } = await emptyStore();
  onTestFinished(drop);
  const { attempt } = inTurn('session');
  const records = [
    attempt('a', 0, MILLION),
    attempt('b', DAY, MILLION),
    attempt('c', DAY, { ...MILLION, costUsd: 100 }),
  ];
  await outputOf(['import', fileOf(records), ...args]);
  return { args, cost: async () => (await jsonOf(['sessions', ...args]))[0].totals.costUsd };
}

test('redo shows the difference, and changes what fill priced only after a yes', async () => {
  const { args, cost } = await storeOfAttempts();
  expect(await outputOf(['prices', 'fill', ...args], { env: priced('3') })).toContain('Priced 2 attempts;');
  const redo = ['prices', 'redo', '--model', 'in-house', ...args];
  // Variables choose neither the answer nor the range.
  const env = { ...priced('2.5'), TURNLEDGER_YES: 'true', TURNLEDGER_FROM: '2026-03-11' };
  expect(await runCli(redo, { env, input: 'n\n' })).toEqual({
    code: 1,
    stdout: 'The cost of 2 attempts of in-house would go from $6.00 to $5.00 ($1.00 less).\n',
    stderr: expect.stringMatching(/\[y\/N\].*No cost was changed/s),
  });
  expect(await cost()).toBe('106');
  expect(await outputOf(redo, { env, input: 'y\n' })).toContain('Priced 2 attempts again: from $6.00 to $5.00');
  expect(await cost()).toBe('105');
  expect(await outputOf(redo, { env })).toMatch(/^Nothing to change/);
});

test('redo keeps to its range, and prints JSON alone', async () => {
  const { args, cost } = await storeOfAttempts();
  await outputOf(['prices', 'fill', ...args], { env: priced('3') });
  const redo = (...range) => ['prices', 'redo', '--model', 'in-house', '--yes', ...range, ...args];
  expect(await jsonOf(redo('--from', '2026-03-11'), { env: priced('4') })).toEqual({
    changed: 1,
    beforeUsd: '3',
    afterUsd: '4',
  });
  expect(await outputOf(redo('--to', '2026-03-11'), { env: priced('10') })).toContain('($7.00 more)');
  expect(await cost()).toBe('114');
});
