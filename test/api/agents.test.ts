import { expect, test } from 'vitest';
import { reportOf } from '../support/answers.ts';
import { GPT_4O, inTrace, inTurn, iso, REFUSED, receipt, used } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const DAY_MS = 86_400_000;
const ids = ({ nodes }) => nodes.map((node) => node.id);

const childOf = (parentSessionId, id, ms, cost = {}) => [
  inTurn(id).event('opened', ms, { parentSessionId }),
  inTurn(id).attempt('a', ms, cost),
];

test("a session's family is summed once, through every level, and even in a circle", async () => {
  await server.append([
    inTurn('lead').attempt('a', 0, { costUsd: 1 }),
    ...childOf('lead', 'older', 100, { costUsd: 2 }),
    ...childOf('lead', 'newer', 200, { costUsd: 4 }),
    ...childOf('older', 'grandchild', 300),
    ...childOf('egg', 'hen', 0, { costUsd: 1 }),
    ...childOf('hen', 'egg', 0, { costUsd: 2 }),
    ...childOf('absent', 'orphan', 0),
  ]);
  const family = (id, after = '') => `${id}: session(id: "${id}") {
    parent { id } totals { costUsd } totalsWithChildren { attempts cost { certainty usd reasons } }
    children(first: 1${after}) { totalCount nodes { id } pageInfo { endCursor } } }`;
  const { lead, newer, hen, orphan } = await server.query(
    `{ ${['lead', 'newer', 'hen', 'orphan'].map((id) => family(id))} }`,
  );
  expect(lead).toMatchObject({
    parent: null,
    totals: { costUsd: '1' },
    totalsWithChildren: { attempts: 4, cost: { certainty: 'FLOOR', usd: '7', reasons: ['NO_PRICE'] } },
    children: { totalCount: 2, nodes: [{ id: 'newer' }] },
  });
  expect(newer).toMatchObject({ parent: { id: 'lead' }, children: { totalCount: 0, nodes: [] } });
  expect(hen.totalsWithChildren).toMatchObject({ attempts: 2, cost: { certainty: 'EXACT', usd: '3' } });
  expect(orphan.parent).toBeNull();
  const next = await server.query(`{ ${family('lead', `, after: "${lead.children.pageInfo.endCursor}"`)} }`);
  expect(ids(next.lead.children)).toEqual(['older']);
});

test('a session is active in a range if one of its turns ran in it', async () => {
  const day = (number) => (100 + number) * DAY_MS;
  await server.append([
    inTurn('paused', 'first').attempt('a', day(0)),
    inTurn('paused', 'last').attempt('b', day(4)),
    inTurn('long').attempt('a', day(0)),
    inTurn('long').attempt('b', day(4)),
    inTurn('brief').attempt('a', day(2)),
  ]);
  const active = async (from, to) => {
    const filter = `activeFrom: "${iso(day(from))}" ${to === undefined ? '' : `activeTo: "${iso(day(to))}"`}`;
    return ids((await server.query(`{ sessions(filter: { ${filter} }) { nodes { id } } }`)).sessions).sort();
  };
  expect(await active(0, 1)).toEqual(['long', 'paused']);
  expect(await active(1, 2)).toEqual(['long']);
  expect(await active(1, 3)).toEqual(['brief', 'long']);
  expect(await active(3)).toEqual(['long', 'paused']);
});

test('turns are found by their ids, by a failed tool, and by what failed last', async () => {
  const [died, recovered] = [inTurn('finding', 'died', 'r1'), inTurn('finding', 'recovered', 'r1')];
  await server.append([
    ...[died.dispatch('t1', 0, { toolName: 'first' }), died.result('t1', 10, true)],
    ...[died.attempt('a', 20, { ...REFUSED, modelId: 'last' }), died.error('e', 90, 'x'), died.status(99, 'failed')],
    ...[recovered.dispatch('t2', 100), recovered.result('t2', 110, true), recovered.status(120, 'completed')],
    inTurn('finding', 'calm', 'r1').status(200, 'completed'),
  ]);
  const found = async (filter) =>
    (await server.query(`{ turns(filter: { ${filter} }) { nodes { turnId } } }`)).turns.nodes.map((one) => one.turnId);
  expect(await found('runId: "r1"')).toEqual(['calm', 'recovered', 'died']);
  expect(await found('runId: "r1", hasFailedTool: true')).toEqual(['recovered', 'died']);
  expect(await found('runId: "r1", hasFailedTool: false')).toEqual(['calm']);
  expect(await found('lastCauseName: "last"')).toEqual(['died']);
  expect(await found('lastCauseName: "first"')).toEqual([]);
  const { turns } = await server.query(
    '{ turns(filter: { turnId: "died" }) { nodes { failure { causeName lastCauseName lastStep { stepId } } } } }',
  );
  expect(turns.nodes).toEqual([{ failure: { causeName: 'first', lastCauseName: 'last', lastStep: { stepId: 'a' } } }]);
});

test("a task's outcome is its last turn's, whatever its requests did", async () => {
  const attributes = { task_id: 'retried' };
  const [first, second] = [inTurn('task', 'first'), inTurn('task', 'second')];
  const task = async (id) =>
    (await server.query(`{ taskTransaction(taskId: "${id}") { status outcome } }`)).taskTransaction;
  await server.append([first.attempt('a', 0, { attributes }), first.status(90, 'failed')]);
  expect(await task('retried')).toEqual({ status: 'SUCCESS', outcome: 'FAILED' });
  await server.append([second.attempt('b', 100, { attributes, ...REFUSED }), second.status(190, 'completed')]);
  expect(await task('retried')).toEqual({ status: 'PARTIAL', outcome: 'COMPLETED' });
  await server.append([receipt('r', '1', { task_id: 'no turns' })]);
  expect(await task('no turns')).toEqual({ status: 'SUCCESS', outcome: null });
});

test('reports group by week, error class and requested model', async () => {
  const attributes = { suite: 'keys' };
  const turn = inTurn('keys');
  // EPOCH is noon on a Tuesday, so this is late on Sunday in London and Monday in Paris.
  const sundayNight = 5 * DAY_MS + 11.5 * 3_600_000;
  await server.append([
    turn.attempt('a', 0, { attributes, ...REFUSED, errorClass: 'RateLimit' }),
    turn.attempt('b', sundayNight, { attributes }),
  ]);
  const routed = { 'gen_ai.response.model': 'gpt-4o-2024-08-06', 'turnledger.attribute.suite': 'keys' };
  await server.traces([inTrace(1)(1, 0, [0, 1], { ...GPT_4O, ...used(1, 1), ...routed })]);
  const groups = async (dimension, timeZone = 'UTC') => {
    const filter = { attributes: [{ name: 'suite', value: 'keys' }] };
    const report = await reportOf(server, 'ATTEMPTS', { groupBy: [{ dimension }], filter, timeZone });
    return Object.fromEntries(report.groups.nodes.map(({ keys, usage }) => [keys[0], usage.requests]));
  };
  expect(await groups('WEEK')).toEqual({ '2026-03-09': 3 });
  expect(await groups('WEEK', 'Europe/Paris')).toEqual({ '2026-03-09': 2, '2026-03-16': 1 });
  expect(await groups('ERROR_CLASS')).toEqual({ RateLimit: 1, null: 2 });
  expect(await groups('REQUESTED_MODEL')).toEqual({ 'gpt-4o': 1, 'model-a': 2 });
});
