import { expect, onTestFinished, test } from 'vitest';
import { everyAnswer, sessionOf, taskOf } from '../support/answers.ts';
import { traceExport } from '../support/client.ts';
import { runCli } from '../support/processes.ts';
import {
  AGENT,
  FAILS,
  GPT_4O,
  inSession,
  inTrace,
  inTurn,
  REFUSED,
  receipt,
  toolNamed,
  used,
} from '../support/records.ts';
import { startTestServer } from '../support/server.ts';
import { emptyFolderStore, emptyStore } from '../support/stores.ts';
import { fakeServer, fileOf, linesOf, outputOf } from './support.ts';

const [turn, span] = [inTurn('ledger'), inTrace(1)];
const model = (name) => ({ ...GPT_4O, 'gen_ai.request.model': name, ...used(1000, 100) });
const RECORDS = [
  turn.attempt('first', 0, { ...REFUSED, logicalCallId: 'call' }),
  turn.attempt('second', 100, { logicalCallId: 'call', attempt: 1, costUsd: 0.000001 }),
  turn.dispatch('tool', 200),
  turn.result('tool', 300, true),
  turn.error('error', 300, 'it broke', 'E1'),
  turn.status(400, 'failed'),
  inTurn('ledger', 'gap').usage(500),
  turn.attempt('unreadable', 0, { latencyMs: 'slow' }),
  receipt('priced', '0.25', { customer: 'é' }),
  receipt('unpriced', null),
  traceExport([
    span(1, 0, [0, 900], { ...AGENT, ...inSession('spans') }),
    span(2, 1, [10, 100], model('gpt-4o')),
    span(3, 1, [110, 200], model('in-house')),
    span(4, 1, [210, 300], toolNamed('search'), FAILS),
    span(5, 1, [300, 400], {}, { startTimeUnixNano: 'soon' }),
  ]),
];

const pricesOf = (name, input) => ({
  TURNLEDGER_PRICES: fileOf(
    JSON.stringify({ models: [{ model: name, inputUsdPerMillion: input, outputUsdPerMillion: '0' }] }),
  ),
});

const recordsOf = (lines) =>
  lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function answersOf(store) {
  const server = await startTestServer({}, store);
  const answers = {
    all: await everyAnswer(server),
    task: await taskOf(server, 'task'),
    spans: await sessionOf(server, 'spans'),
  };
  await server.stop();
  return answers;
}

test('an export restores every answer, whatever the prices are by then', async () => {
  const [source, middle, last] = [emptyFolderStore(), await emptyStore(), emptyFolderStore()];
  onTestFinished(middle.drop);
  const first = await runCli(['import', fileOf(RECORDS), '--attribute', 'task_id=task', ...source.args], {
    env: pricesOf('gpt-4o', '7'),
  });
  expect(first.stdout).toMatch(/^13 accepted, 0 duplicates, 0 skipped, 2 rejected/);
  const backup = await outputOf(['export', ...source.args]);
  const expected = await answersOf(source);
  expect(expected.spans).toMatchObject({
    totals: { costUsd: '0.007', unknownCostCalls: 1 },
    coverage: { unreadableRecords: 1 },
  });

  await outputOf(['import', '-', ...middle.args], { input: backup, env: pricesOf('in-house', '9') });
  expect(await answersOf(middle)).toEqual(expected);
  const again = await outputOf(['export', ...middle.args]);
  expect(recordsOf(again)).toEqual(recordsOf(backup));

  const server = await startTestServer({}, last);
  await outputOf(['import', '-', '--url', server.url], { input: again });
  expect(recordsOf(await outputOf(['export', '--url', server.url]))).toEqual(recordsOf(backup));
  await server.stop();
  expect(await answersOf(last)).toEqual(expected);

  const filled = await outputOf(['prices', 'fill', ...middle.args], { env: pricesOf('in-house', '9') });
  expect(filled).toBe('Priced 1 attempt; 0 still without a price.\n');
});

test('an export that breaks off fails, and so does an import of what it wrote', async () => {
  const url = await fakeServer((_, response) => {
    response.setHeader('content-type', 'application/x-ndjson');
    response.write(linesOf([receipt('a', '1')]), () => setTimeout(() => response.destroy(), 200));
  });
  const { code, stdout, stderr } = await runCli(['export', ...url]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('broke off')]);
  expect((await runCli(['import', '-', ...emptyFolderStore().args], { input: stdout })).code).toBe(1);
});
