import { beforeAll, expect, test } from 'vitest';
import { runCli } from '../support/processes.ts';
import { inTurn, REFUSED, receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { jsonOf, outputOf } from './support.ts';

const server = useServer();
const on = (line) => [...line.split(' '), '--url', server.url];
const cellsOf = (table) =>
  table
    .trimEnd()
    .split('\n')
    .map((line) => line.trim().split(/ {2,}/));
const DAY = 86_400_000;

function turnOf(id, ms, customer, { fails = false, costUsd = 1 } = {}) {
  const turn = inTurn(`of-${customer}`, id);
  const pricingRates = { inputUsdPer1M: 1000, outputUsdPer1M: 1000, cacheWriteUsdPer1M: 2000 };
  return [
    turn.attempt(id, ms, { costUsd, pricingRates, cacheWriteInputTokens: 100 }),
    turn.dispatch(id, ms + 60, { toolName: '=search' }),
    turn.result(id, ms + 60, fails),
    ...(fails ? [turn.attempt(`${id} again`, ms + 70, REFUSED)] : []),
    turn.status(ms + 200, fails ? 'failed' : 'completed'),
  ].map((record) => ({ ...record, attributes: { customer, month: 'own' } }));
}

beforeAll(() =>
  server.append([
    ...turnOf('a', 0, 'acme'),
    ...turnOf('b', 1000, 'acme', { costUsd: 0 }),
    ...turnOf('c', 30 * DAY, 'acme', { fails: true, costUsd: 0 }),
    ...turnOf('d', 0, 'globex', { costUsd: 5 }),
    ...turnOf('e', 0, 'initech'),
    receipt('r', 2, { customer: 'acme', session_id: 'of-acme' }),
  ]),
);

test('report takes several --by, and --where with either of two values', async () => {
  const { by, meters } = await jsonOf(
    on('report --by month --by customer --by route --where customer=acme --where customer=globex'),
  );
  expect(by).toEqual(['month', 'customer', 'route']);
  expect(meters.map(({ groups }) => groups.map(({ keys, known_cost_usd }) => [...keys, known_cost_usd]))).toEqual([
    [['2026-03', 'acme', 'main', '2']],
    [
      ['2026-03', 'globex', null, '5'],
      ['2026-03', 'acme', null, '1'],
      ['2026-04', 'acme', null, '0'],
    ],
  ]);
});

test('an attribute that a dimension hides is named, and stays reachable', async () => {
  expect((await runCli(on('report --by month'))).stderr).toContain('--by attribute:month');
  expect((await jsonOf(on('report --by attribute:month --meter attempts'))).meters[0].groups[0].key).toBe('own');
});

test('by session, a receipt goes by its session_id', async () => {
  const { meters } = await jsonOf(on('report --by session --by hour --where customer=acme --to 2026-04-01'));
  expect(meters.map(({ groups }) => groups[0].keys)).toEqual(Array(2).fill(['of-acme', '2026-03-10T12:00+00:00']));
});

test('cache and latency come on request, and a loss is still a number in a spreadsheet', async () => {
  const line = 'report --meter attempts --where customer=globex';
  expect(await outputOf(on(line))).not.toMatch(/CACHE|P95/);
  expect(cellsOf(await outputOf(on(`${line} --cache --latency`)))[2]).toEqual([
    'TOTAL',
    '1',
    '100',
    '20',
    '0',
    '100',
    '-$0.10',
    '49.6 ms',
    '49.6 ms',
    '$5.00',
  ]);
  const [header, row] = (await outputOf(on(`${line} --cache --csv`))).split('\n');
  expect([header.split(',').at(-1), row.split(',').at(-1)]).toEqual(['cache_savings_usd', '-0.1']);
});

test('tools', async () => {
  expect(cellsOf(await outputOf(on('tools')))[1]).toEqual(['=search', '5', '1', '20%', '0 ms', '0 ms']);
  expect(await outputOf(on('tools --by tool --by customer --where customer=acme --csv'))).toBe(
    "tool,customer,calls,failed_calls,duration_p50_ms,duration_p90_ms,duration_p95_ms,duration_p99_ms\n'=search,acme,3,1,0,0,0,0\n",
  );
});

test('turns', async () => {
  expect(cellsOf(await outputOf(on('turns --by customer')))[2].slice(-2)).toEqual(['$0.3333', '$1.00']);
  expect((await jsonOf(on('turns --where customer=acme --where customer=globex'))).groups).toMatchObject([
    { key: 'COMPLETED', turns: 3, cost: { usd: '6' }, cost_per_turn: { usd: '2' } },
    { key: 'FAILED', turns: 1, failed_turns: 1 },
  ]);
});

test('failures', async () => {
  const keysOf = async (line) => (await jsonOf(on(line))).groups.map(({ keys, turns }) => [...keys, turns]);
  expect(await keysOf('failures')).toEqual([['TOOL_FAILED', '=search', 1]]);
  expect(await keysOf('failures --by last --by month')).toEqual([['2026-04', 'MODEL_CALL_FAILED', 'model-a', 1]]);
  expect(await outputOf(on('failures --to 2026-04-01'))).toBe('No failed turns to report on.\n');
});

test.each([
  ['tools --where customer=Acme', 'Nothing has customer=Acme. Some of its values: acme, globex, initech.'],
  ['report --where client=acme', 'Nothing has the attribute client.'],
  ['turns --by client', 'No turn in the report has the attribute client.'],
  ['turns --where customer', '--where (TURNLEDGER_WHERE) must be NAME=VALUE'],
  ['failures --by first --by last', 'not both'],
])('%s says what is wrong', async (line, message) => {
  const { stderr } = await runCli(on(line));
  expect(stderr).toContain(message);
});
