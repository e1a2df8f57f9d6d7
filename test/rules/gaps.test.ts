import { expect, test } from 'vitest';
import { having, reportOf, sessionOf, taskOf, turnOf } from '../support/answers.ts';
import { CauseCostsDocument } from '../support/documents.generated.ts';
import { range } from '../support/load.ts';
import { inTurn, NO_TOKENS, receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const DAY = 86_400_000;
const tagged = (value) => ({ 'x-turnledger-attribute-case': value });
const byAttribute = (attributeName) => ({ dimension: 'ATTRIBUTE', attributeName });

async function rowsOf(name, groupBy, filter = {}, meter = 'ATTEMPTS') {
  const { groups, total } = await reportOf(server, meter, {
    groupBy,
    filter: { ...having('case', name).filter, ...filter },
  });
  const row = (keys, { requests, cost }) => [...keys, requests, cost.certainty, cost.unboundedParts];
  return [...groups.nodes.map(({ keys, usage }) => row(keys, usage)), row(['total'], total)];
}

test('a gap has no model: it is grouped under null, and a filter on one leaves it out', async () => {
  const turn = inTurn('short');
  await server.append([turn.attempt('a', 0, { costUsd: 1 }), turn.usage(60, { runtimeSteps: 2 })], tagged('short'));
  expect(await rowsOf('short', [{ dimension: 'MODEL' }])).toEqual([
    ['model-a', 1, 'EXACT', 0],
    [null, 0, 'UNKNOWN', 1],
    ['total', 1, 'FLOOR', 1],
  ]);
  expect(await rowsOf('short', [], { modelId: 'model-a' })).toEqual([
    [1, 'EXACT', 0],
    ['total', 1, 'EXACT', 0],
  ]);
  expect(await turnOf(server, 'short')).toMatchObject({
    gap: 'SHORT',
    totals: { cost: { reasons: ['CALLS_NOT_RECORDED'] } },
  });
  expect((await taskOf(server, 'short', { attributeName: 'case' })).events.totalCount).toBe(1);
});

test("a gap falls into the group of each of its turn's values, and into the total once", async () => {
  const turn = inTurn('two');
  const call = (customer) => turn.attempt(customer, 0, { costUsd: 1, attributes: { customer } });
  await server.append([call('a'), call('b'), turn.usage(60, { runtimeSteps: 3 })], tagged('two'));
  expect(await rowsOf('two', [byAttribute('customer')])).toEqual([
    ['a', 1, 'FLOOR', 1],
    ['b', 1, 'FLOOR', 1],
    ['total', 2, 'FLOOR', 1],
  ]);
});

test('an unreadable record has its own time and attributes, and opens only the sums that it falls into', async () => {
  const turn = inTurn('unreadable');
  const call = (id, ms, task_id, fields = {}) =>
    turn.attempt(id, ms, { costUsd: 1, attributes: { task_id }, ...fields });
  const bad = call('c', DAY, 'later', { step: -1 });
  await server.append(
    [call('a', 0, 'sound'), call('b', DAY, 'later'), bad, turn.status(DAY, 'failed')],
    tagged('unreadable'),
  );
  expect(await rowsOf('unreadable', [{ dimension: 'DAY' }, byAttribute('task_id')])).toEqual([
    ['2026-03-10', 'sound', 1, 'EXACT', 0],
    ['2026-03-11', 'later', 1, 'FLOOR', 1],
    ['total', 2, 'FLOOR', 1],
  ]);
  expect([(await taskOf(server, 'sound')).cost.certainty, (await taskOf(server, 'later')).cost.certainty]).toEqual([
    'EXACT',
    'FLOOR',
  ]);
  const { failureCauses } = await server.query(CauseCostsDocument, having('case', 'unreadable'));
  expect(failureCauses).toMatchObject([{ cost: { certainty: 'FLOOR', reasons: ['UNREADABLE_RECORDS'] } }]);

  await server.append([{ ...bad, step: 0 }], tagged('unreadable'));
  expect((await sessionOf(server, 'unreadable')).totals.cost).toMatchObject({
    certainty: 'EXACT',
    usd: '3',
    reasons: [],
  });
});

test("one that names only its session may be any of that session's tasks", async () => {
  await server.append([
    inTurn('loose').attempt('a', 0, { costUsd: 1, attributes: { task_id: 'loose' } }),
    { sessionId: 'loose' },
  ]);
  expect((await taskOf(server, 'loose')).cost).toMatchObject({ certainty: 'FLOOR', unboundedParts: 1 });
  expect((await turnOf(server, 'loose')).totals.cost.certainty).toBe('EXACT');
  expect((await sessionOf(server, 'loose')).totals.cost).toMatchObject({ certainty: 'FLOOR', unboundedParts: 1 });
});

test('a rejected receipt is a gap of its meter until it is mended, if it has an id', async () => {
  const bad = [receipt('bad', 'much'), receipt(undefined, '9')];
  await server.append([receipt('good', '1'), ...bad, ...bad], tagged('receipts'));
  expect(await rowsOf('receipts', [], {}, 'RECEIPTS')).toEqual([
    [1, 'FLOOR', 1],
    ['total', 1, 'FLOOR', 1],
  ]);
  expect(await rowsOf('receipts', [])).toEqual([['total', 0, 'NONE', 0]]);
  await server.append([receipt('bad', '2'), ...bad], tagged('receipts'));
  expect((await taskOf(server, 'receipts', { attributeName: 'case' })).cost).toMatchObject({
    certainty: 'EXACT',
    usd: '3',
  });
});

test('open parts are counted', async () => {
  const turn = inTurn('counted');
  const calls = range(50).map((at) =>
    turn.attempt(`a${at}`, at, at < 3 ? { status: 'aborted', ...NO_TOKENS } : { costUsd: 1 }),
  );
  await server.append(calls, tagged('counted'));
  expect((await rowsOf('counted', [])).at(-1)).toEqual(['total', 50, 'FLOOR', 3]);
});

test("a turn's summed steps may pass 2^31", async () => {
  await server.append(range(3).map((at) => inTurn('steps').usage(at, { runtimeSteps: 2 ** 31 - 1 })));
  expect((await turnOf(server, 'steps')).aggregateUsage.runtimeSteps).toBe(3 * (2 ** 31 - 1));
});
