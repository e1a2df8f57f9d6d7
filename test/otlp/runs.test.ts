import { expect, test } from 'vitest';
import { having, reportOf } from '../support/answers.ts';
import { AGENT, FAILS, GPT_4O, spanId, toolNamed, used } from '../support/records.ts';
import { attemptsIn, turnFrom } from '../support/scoped-spans.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const agent = (name, rest = {}) => ({ ...AGENT, 'gen_ai.agent.name': name, ...rest });
/** Costs `mills` thousandths of a dollar. */
const call = (mills) => ({ ...GPT_4O, ...used(200, 100 * mills - 50) });
const run = (id, name, parent, usd, ownUsd, rest = {}) => ({
  agentRunId: spanId(id),
  name,
  parentAgentRunId: parent && spanId(parent),
  cost: { usd },
  ownCost: { usd: ownUsd },
  ...rest,
});

test('a step belongs to the nearest run above it, whose cost has that of the runs beneath', async () => {
  const turn = await turnFrom(server, (span) => [
    span(1, 0, [0, 99], { task_id: 'nested' }),
    span(2, 1, [1, 90], agent('lead')),
    span(3, 2, [2, 5], call(1)),
    span(4, 2, [10, 50], toolNamed('delegate')),
    span(5, 4, [11, 49], agent('scout')),
    span(6, 5, [12, 15], call(2)),
    span(7, 5, [20, 40], agent('reader'), FAILS),
    span(8, 7, [21, 25], call(4)),
    span(9, 2, [60, 80], agent('scout')),
    span(10, 9, [61, 65], call(8)),
    span(11, 1, [91, 95], call(16)),
  ]);
  expect(turn.agentRuns).toMatchObject([
    run(2, 'lead', null, '0.015', '0.001', { startedByStepId: null, status: 'COMPLETED' }),
    run(5, 'scout', 2, '0.006', '0.002', { startedByStepId: spanId(4) }),
    run(7, 'reader', 5, '0.004', '0.004', { startedByStepId: null, status: 'FAILED' }),
    run(9, 'scout', 2, '0.008', '0.008', { startedByStepId: null }),
  ]);
  expect(turn.steps.map((step) => step.agentRunId)).toEqual([...[2, 2, 5, 7, 9].map(spanId), null]);

  const { groups } = await reportOf(server, 'ATTEMPTS', {
    groupBy: [{ dimension: 'AGENT' }],
    ...having('task_id', 'nested'),
  });
  expect(Object.fromEntries(groups.nodes.map(({ keys, usage }) => [keys[0], usage.cost.usd]))).toEqual({
    lead: '0.001',
    scout: '0.01',
    reader: '0.004',
    null: '0.016',
  });
});

const LANGCHAIN = '@arizeai/openinference-instrumentation-langchain';
const chain = (span, id, parent, times, name, path?) =>
  span(
    id,
    parent,
    times,
    { 'openinference.span.kind': 'CHAIN', metadata: JSON.stringify({ langgraph_checkpoint_ns: path }) },
    { scope: LANGCHAIN, name },
  );
const subgraph = (span) => [
  chain(span, 4, 1, [20, 80], 'research', 'research:b'),
  chain(span, 5, 4, [21, 79], 'LangGraph', 'research:b'),
  chain(span, 6, 5, [22, 78], 'think', 'research:b|think:c'),
  span(7, 6, [23, 77], call(2), { scope: LANGCHAIN }),
];

test('a graph and its subgraph are runs, and their nodes are not', async () => {
  const turn = await turnFrom(server, (span) => [
    chain(span, 1, 0, [0, 99], 'planner'),
    chain(span, 2, 1, [1, 10], 'plan', 'plan:a'),
    span(3, 2, [2, 9], call(1), { scope: LANGCHAIN }),
    ...subgraph(span),
  ]);
  expect(turn.status).toBe('COMPLETED');
  expect(turn.agentRuns).toMatchObject([
    run(1, 'planner', null, '0.003', '0.001'),
    run(5, 'research', 1, '0.002', '0.002'),
  ]);
});

test('a subgraph settles no turn', async () => {
  expect(await turnFrom(server, subgraph)).toMatchObject({ status: 'OPEN', agentRuns: [{ name: 'research' }] });
});

test('an AI SDK call is a run, which is missing its calls when it has no model span', async () => {
  const generate = (span, id, times, name) =>
    span(id, 1, times, { 'ai.telemetry.functionId': name }, { scope: 'ai', name: 'ai.streamText' });
  const turn = await turnFrom(server, (span) => [
    span(1, 0, [0, 99]),
    generate(span, 2, [1, 40], 'draft'),
    span(3, 2, [2, 39], call(1), { scope: 'ai', name: 'ai.streamText.doStream' }),
    generate(span, 4, [50, 90], 'review'),
  ]);
  expect(turn.agentRuns).toMatchObject([
    { name: 'draft', cost: { usd: '0.001', certainty: 'EXACT' } },
    { name: 'review', cost: { certainty: 'UNKNOWN', reasons: ['CALLS_NOT_RECORDED'] } },
  ]);
  expect(turn.totals.cost).toEqual({ usd: '0.001', certainty: 'FLOOR', reasons: ['CALLS_NOT_RECORDED'] });
});

test.each([
  ['is one request when none is beneath it', () => [], '0.5'],
  ['adds nothing to the requests beneath it', (span) => [span(2, 1, [1, 8], call(1))], '0.001'],
])("a run's stated cost %s", async (_, write, usd) => {
  const turn = await turnFrom(server, (span) => [
    span(1, 0, [0, 9], agent('coder', { 'llm.cost.total': 0.5 })),
    ...write(span),
  ]);
  expect(attemptsIn(turn)).toMatchObject([{ cost: { usd } }]);
  expect(turn.agentRuns).toMatchObject([run(1, 'coder', null, usd, usd)]);
});

test.each([
  ['strands.telemetry.tracer', 'EXACT'],
  ['any', 'FLOOR'],
])('from %s, an agent that states more usage than its requests leaves the cost %s', async (scope, certainty) => {
  const turn = await turnFrom(server, (span) => [
    span(1, 0, [0, 9], agent('talker', used(9000, 9000)), { scope }),
    span(2, 1, [1, 8], call(1), { scope }),
  ]);
  expect([turn.totals.cost.certainty, turn.agentRuns[0].cost.certainty]).toEqual([certainty, certainty]);
});
