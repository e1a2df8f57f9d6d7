import { beforeAll, describe, expect, test } from 'vitest';
import { turnOf } from '../support/answers.ts';
import * as documents from '../support/documents.generated.ts';
import { inTurn, iso, REFUSED, receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

beforeAll(async () => {
  const [a1, a2, b, c, d] = [
    inTurn('a', 'a1'),
    inTurn('a', 'a2'),
    inTurn('b', 'b1'),
    inTurn('c', 'c1'),
    inTurn('d', 'd1'),
  ];
  const failedGrep = (turn, ms) => [
    turn.dispatch('grep', ms, { toolName: 'grep' }),
    turn.result('grep', ms + 1, true),
    turn.status(ms + 2, 'failed'),
  ];
  await server.append([
    ...[a1.attempt('x', 0, { costUsd: 2, attributes: { team: 'red', tier: 'gold' } }), a1.status(500, 'completed')],
    ...[a2.attempt('y', 4000, { costUsd: 0.5, modelId: 'model-b' }), ...failedGrep(a2, 4100)],
    ...[b.attempt('x', 1000, { attributes: { team: 'red' } }), ...failedGrep(b, 1200)],
    ...[c.attempt('x', 2000, { costUsd: 0 }), c.attempt('y', 2010, REFUSED), c.status(2900, 'failed')],
    ...[d.usage(3000), d.dispatch('grep', 3001, { toolName: 'grep' }), d.status(3005, 'aborted')],
    inTurn('e').event('bad', 0, { ts: null }),
  ]);
});

/** Follows the cursors two at a time, and returns every node. */
async function walk(document, variables, pick) {
  const nodes = [];
  for (let after = null, more = true; more;) {
    const page = pick(await server.query(document, { ...variables, first: 2, after }));
    expect(page.pageInfo.hasPreviousPage).toBe(after !== null);
    nodes.push(...page.nodes);
    [after, more] = [page.pageInfo.endCursor, page.pageInfo.hasNextPage];
    if (!more && 'totalCount' in page) expect(page.totalCount).toBe(nodes.length);
  }
  return nodes;
}

const red = { name: 'team', value: 'red' };

test.each([
  [{}, 'adcbe'],
  [{ orderBy: 'STARTED_AT' }, 'dcbae'],
  [{ orderBy: 'COST' }, 'acedb'],
  [{ filter: { from: iso(2900), to: iso(4102) } }, 'dc'],
  [{ filter: { to: iso(2900) } }, 'b'],
  [{ filter: { hasFailedTurn: true } }, 'acb'],
  [{ filter: { hasFailedTurn: false } }, 'de'],
  [{ filter: { hasUnknownCost: true } }, 'b'],
  [{ filter: { coverage: ['ABSENT', 'PARTIAL'] } }, 'de'],
  [{ filter: { minCostUsd: '0' } }, 'ac'],
  [{ filter: { minCostUsd: '2.5' } }, 'a'],
  [{ filter: { modelId: 'model-b' } }, 'a'],
  [{ filter: { attributes: [red] } }, 'ab'],
  [{ filter: { attributes: [red, { name: 'tier', value: 'gold' }], modelId: null } }, 'a'],
])('sessions(%j) are %s', async (variables, ids) => {
  const sessions = await walk(documents.SessionsDocument, variables, (data) => data.sessions);
  expect(sessions.map((session) => session.id).join('')).toBe(ids);
});

test.each([
  [{}, 'a2 d1 c1 b1 a1'],
  [{ orderBy: 'DURATION' }, 'c1 a1 b1 a2 d1'],
  [{ orderBy: 'COST' }, 'a1 a2 c1 d1 b1'],
  [{ filter: { from: iso(1000), to: iso(3000) } }, 'c1 b1'],
  [{ filter: { status: ['ABORTED', 'COMPLETED'] } }, 'd1 a1'],
  [{ filter: { failureCode: 'MODEL_CALL_FAILED' } }, 'c1'],
  [{ filter: { causeName: 'grep' } }, 'a2 b1'],
  [{ filter: { hasCauseName: false } }, 'd1 a1'],
  [{ filter: { toolName: 'grep' } }, 'a2 d1 b1'],
  [{ filter: { modelId: 'model-a', attributes: [red] } }, 'b1 a1'],
])('turns(%j) are %s', async (variables, ids) => {
  const turns = await walk(documents.TurnsDocument, variables, (data) => data.turns);
  expect(turns.map((turn) => turn.turnId).join(' ')).toBe(ids);
});

test('failure causes rank the FAILED turns alone', async () => {
  const grep = { code: 'TOOL_FAILED', causeName: 'grep', turnCount: 2, costUsd: '0.5', unknownCostCalls: 1 };
  expect((await server.query(documents.FailureCausesDocument)).failureCauses).toEqual([
    grep,
    { code: 'MODEL_CALL_FAILED', causeName: 'model-a', turnCount: 1, costUsd: '0', unknownCostCalls: 0 },
  ]);
  const { failureCauses } = await server.query(documents.FailureCausesDocument, { filter: { attributes: [red] } });
  expect(failureCauses).toEqual([{ ...grep, turnCount: 1, costUsd: null }]);
});

describe('paging within', () => {
  test('a session goes both ways, and gives 50 by default', async () => {
    await server.append(
      Array.from({ length: 60 }, (_, at) => inTurn('long', String(at)).status(at, at % 20 ? 'completed' : 'cancelled')),
    );
    const page = async (variables) => {
      const { edges, pageInfo, totalCount } = (
        await server.query(documents.SessionTurnsDocument, { id: 'long', ...variables })
      ).session.turns;
      return {
        ids: edges.map((edge) => Number(edge.node.turnId)),
        cursors: edges.map((edge) => edge.cursor),
        ...pageInfo,
        totalCount,
      };
    };
    const { ids, cursors } = await page({});
    expect(ids).toHaveLength(50);
    expect(await page({ last: 2 })).toMatchObject({
      ids: [58, 59],
      hasPreviousPage: true,
      hasNextPage: false,
      totalCount: 60,
    });
    expect(await page({ last: 5, before: cursors[2] })).toMatchObject({
      ids: [0, 1],
      hasPreviousPage: false,
      hasNextPage: true,
    });
    expect(await page({ after: cursors[3], before: cursors[6] })).toMatchObject({ ids: [4, 5] });
    expect(await page({ first: 2, status: ['CANCELLED'] })).toMatchObject({
      ids: [0, 20],
      hasNextPage: true,
      totalCount: 3,
    });
    expect(await page({ first: 0 })).toMatchObject({ ids: [], hasNextPage: true, endCursor: null });
  });

  test('a turn keeps steps that share an instant and an id apart', async () => {
    const turn = inTurn('stepped');
    const both = { ...turn.dispatch('both', 1), content: { kind: 'error', message: 'x' } };
    await server.append([turn.dispatch('first', 1), both, turn.dispatch('last', 1), turn.attempt('call', 2)]);
    const { id } = await turnOf(server, 'stepped');
    const stepIds = async (variables) =>
      (await walk(documents.StepsDocument, { id, ...variables }, (data) => data.turn.steps)).map((step) => step.stepId);
    expect(await stepIds({})).toEqual(['first', 'both', 'both', 'last', 'call']);
    expect(await stepIds({ kinds: ['TOOL', 'MODEL_CALL'], status: ['IN_FLIGHT'] })).toEqual(['first', 'both', 'last']);
  });

  test('several pages can come as one', async () => {
    await server.append(Array.from({ length: 7 }, (_, at) => inTurn('bulk').dispatch(`d${at}`, at)));
    const { session } = await server.query(
      '{ session(id: "bulk") { turns { nodes { steps(first: 2, pages: 3) { nodes { stepId } pageInfo { hasNextPage } } } } } }',
    );
    expect(session.turns.nodes[0].steps).toEqual({
      nodes: [0, 1, 2, 3, 4, 5].map((at) => ({ stepId: `d${at}` })),
      pageInfo: { hasNextPage: true },
    });
  });

  test('a task and a report lose nothing on ties', async () => {
    const names = ['A', 'a', 'aa', 'b', 'é'];
    await server.append(
      names.flatMap((name) => [receipt(name, '1', { name }), inTurn(name).attempt('tied', 0)]),
      { 'x-turnledger-attribute-task-id': 'tied' },
    );
    for (const meter of ['RECEIPTS', 'ATTEMPTS']) {
      const ids = (
        await walk(documents.TaskEventsDocument, { taskId: 'tied', meter }, (data) => data.taskTransaction.events)
      ).map((event) => event.eventId);
      expect(new Set(ids).size).toBe(5);
      expect(ids).toEqual(ids.toSorted());
    }
    const groupBy = [
      { dimension: 'HOUR' },
      { dimension: 'ATTRIBUTE', attributeName: 'name' },
      { dimension: 'ATTRIBUTE', attributeName: 'none' },
    ];
    const groups = await walk(
      documents.ReportDocument,
      { meter: 'RECEIPTS', groupBy },
      (data) => data.usageReport.groups,
    );
    expect(groups.map((group) => group.keys[1])).toEqual(names);
  });
});

test.each([
  ['{ sessions(first: 1001) { totalCount } }', 'first'],
  ['{ turns(filter: { from: "2026-02-30" }) { totalCount } }', 'from'],
  ['{ sessions(filter: { minCostUsd: "-1" }) { totalCount } }', 'minCostUsd'],
  ['{ turns(first: -1) { totalCount } }', 'first'],
  ['{ sessions(after: "nonsense") { totalCount } }', 'after'],
  ['{ session(id: "a") { turns(before: "") { totalCount } } }', 'before'],
  ['{ session(id: "a") { turns(first: 1, last: 1) { totalCount } } }', 'last'],
  ['{ usageReport(meter: ATTEMPTS, groupBy: [{dimension: ROUTE}]) { turnsWithGaps } }', 'groupBy'],
  ['{ usageReport(meter: RECEIPTS, groupBy: [{dimension: ATTRIBUTE}]) { turnsWithGaps } }', 'groupBy.0.attributeName'],
  [
    '{ usageReport(meter: RECEIPTS, groupBy: [{dimension: DAY, attributeName: "x"}]) { turnsWithGaps } }',
    'groupBy.0.attributeName',
  ],
])('%s gets a coded error that names %s, also once it is compiled', async (query, argument) => {
  for (const _ of [1, 2, 3]) {
    const { errors } = await server.reply(query);
    expect(errors).toMatchObject([
      { message: expect.stringContaining(argument), extensions: { code: 'BAD_USER_INPUT', argument } },
    ]);
  }
});

test('a bad instant, and a cursor of another order, are named too', async () => {
  const { pageInfo } = (await server.query(documents.SessionsDocument)).sessions;
  const argumentOf = async (variables) =>
    (await server.reply(documents.SessionsDocument, variables)).errors[0].extensions;
  expect(await argumentOf({ after: pageInfo.endCursor, orderBy: 'COST' })).toEqual({
    code: 'BAD_USER_INPUT',
    argument: 'after',
  });
  expect(await argumentOf({ filter: { from: 'yesterday' } })).toEqual({
    code: 'BAD_USER_INPUT',
    argument: '$filter.from',
  });
});

test('an id that names nothing is a miss', async () => {
  const query =
    '{ session(id: "?") { id } turn(id: "?") { id } logicalCall(id: "turn_") { id } inferenceReceipt(id: "") { id } }';
  expect(Object.values(await server.query(query))).toEqual([null, null, null, null]);
});
