import { describe, expect, test } from 'vitest';
import { tidy } from '../../src/jobs/start.ts';
import { sessionOf, stepsOf, taskOf, turnOf } from '../support/answers.ts';
import { traceExport } from '../support/client.ts';
import {
  AGENT,
  FAILS,
  GPT_4O,
  inSession,
  inTrace,
  iso,
  keyValues,
  spanId,
  toolNamed,
  traceId,
  used,
} from '../support/records.ts';
import { startTestServer, useServer } from '../support/server.ts';

const server = useServer({ attributeKeys: 'app.region' });
let traces = 0;

/** Sends one new trace, and returns the id of the session that it is in unless it names one. */
async function send(write, request = traceExport) {
  expect(await server.traces(request(write(inTrace(++traces))))).toEqual({});
  return traceId(traces);
}
const attemptsOf = async (id) => (await stepsOf(server, id)).flatMap((step) => step.attempts ?? []);
const CHAIN = { 'openinference.span.kind': 'CHAIN' };

test.each([
  {
    dialect: 'the GenAI conventions',
    root: [{ ...AGENT, 'gen_ai.conversation.id': 'genai', 'task.id': 'genai' }],
    model: [
      {
        ...GPT_4O,
        'gen_ai.request.model': 'alias',
        'gen_ai.response.model': 'gpt-4o',
        ...used(1000, 100),
        'gen_ai.usage.cache_read.input_tokens': 400,
      },
    ],
    tool: [{ ...toolNamed('search'), 'gen_ai.tool.call.id': 'call-1' }],
    id: 'genai',
  },
  {
    dialect: 'OpenInference',
    root: [
      {
        'openinference.span.kind': 'AGENT',
        'session.id': 'openinference',
        metadata: '{"task_id": "openinference", "other": 1}',
      },
    ],
    model: [
      {
        'openinference.span.kind': 'LLM',
        'llm.provider': 'openai',
        'llm.model_name': 'gpt-4o',
        'llm.token_count.prompt': 1000,
        'llm.token_count.completion': 100,
        'llm.token_count.prompt_details.cache_read': 400,
      },
    ],
    tool: [{ 'openinference.span.kind': 'TOOL', 'tool.name': 'search' }],
    id: 'openinference',
  },
  {
    dialect: 'OpenLLMetry',
    root: [
      {
        'traceloop.span.kind': 'workflow',
        'traceloop.association.properties.session_id': 'traceloop',
        'traceloop.association.properties.task_id': 'traceloop',
      },
    ],
    model: [
      {
        'llm.request.type': 'chat',
        'gen_ai.system': 'OpenAI',
        'gen_ai.request.model': 'gpt-4o',
        'gen_ai.usage.prompt_tokens': 1000,
        'gen_ai.usage.completion_tokens': 100,
        'gen_ai.usage.cache_read_input_tokens': 400,
      },
    ],
    tool: [{ 'traceloop.span.kind': 'tool' }, { name: 'search' }],
    id: 'traceloop',
  },
  {
    dialect: 'the AI SDK',
    root: [
      {
        'ai.model.id': 'gpt-4o',
        'ai.usage.inputTokens': 1000,
        'ai.usage.outputTokens': 100,
        'ai.telemetry.metadata.sessionId': 'vercel',
        'ai.telemetry.metadata.task_id': 'vercel',
      },
      { name: 'ai.generateText' },
    ],
    model: [
      {
        'ai.model.provider': 'openai.chat',
        'ai.model.id': 'gpt-4o',
        'ai.usage.inputTokens': 1000,
        'ai.usage.outputTokens': 100,
        'ai.usage.cachedInputTokens': 400,
      },
      { name: 'ai.generateText.doGenerate' },
    ],
    tool: [{ 'ai.toolCall.name': 'search' }, { name: 'ai.toolCall' }],
    id: 'vercel',
  },
])('$dialect: the same work gives the same turn, cost and task', async ({ root, model, tool, id }) => {
  const trace = await send((span) => [
    span(2, 1, [5, 40], ...model),
    span(3, 1, [45, 60], ...tool),
    span(1, 0, [0, 70], ...root),
  ]);
  expect((await sessionOf(server, id)).coverage.modelCalls).toBe('NO_KNOWN_GAP');
  expect(await turnOf(server, id)).toMatchObject({
    ...{
      runId: trace,
      turnId: trace,
      status: 'COMPLETED',
      startedAt: iso(0),
      durationMs: 70,
      attributes: [{ name: 'task_id', value: id }],
    },
    totals: { attempts: 1, inputTokens: 1000, outputTokens: 100, cacheReadInputTokens: 400, costUsd: '0.003' },
    steps: {
      nodes: [
        { stepId: spanId(2), providerId: 'openai', modelId: 'gpt-4o', callKind: 'main' },
        { stepId: spanId(3), toolName: 'search', durationMs: 15 },
      ],
    },
  });
  expect((await taskOf(server, id)).knownTotalCostUsd).toBe('0.003');
});

describe('each request counts once', () => {
  const call = (input) => ({ ...GPT_4O, ...(input && used(input, 0)) });
  test.each([
    [
      'usage on three nested spans',
      (s) => [s(1, 0, [0, 9], call(400)), s(2, 1, [1, 8], call(400)), s(3, 2, [2, 7]), s(4, 3, [3, 6], call(400))],
      [[400]],
    ],
    [
      "the last inner span takes its wrapper's usage",
      (s) => [s(1, 0, [0, 9], call(400)), s(2, 1, [1, 2], call(), FAILS), s(3, 1, [3, 8], call())],
      [[null, 400]],
    ],
    [
      'a sub-agent or tool keeps its own calls',
      (s) => [
        s(1, 0, [0, 9], call(400)),
        s(2, 1, [1, 4], toolNamed('ask')),
        s(3, 2, [2, 3], call(7)),
        s(4, 1, [5, 8], AGENT),
        s(5, 4, [6, 7], call(8)),
      ],
      [[400], [7], [8]],
    ],
    [
      'two successes under a wrapper are two calls',
      (s) => [s(1, 0, [0, 9], call(3)), s(2, 1, [1, 2], call(1)), s(3, 1, [3, 4], call(2))],
      [[1], [2]],
    ],
    [
      'timing alone nests no retry',
      (s) => [s(1, 0, [0, 9], AGENT), s(2, 1, [1, 2], call(), FAILS), s(3, 1, [2, 4], call(2))],
      [[null], [2]],
    ],
    [
      'a shared call id nests retries',
      (s) => [2, 3].map((id) => s(id, 1, [id, 9], { ...call(id), 'turnledger.logical_call.id': 'x' })),
      [[2, 3]],
    ],
    ['a bare span with a model and usage', (s) => [s(1, 0, [0, 9], { 'llm.model_name': 'm', ...used(5, 0) })], [[5]]],
    [
      'a parent cycle',
      (s) => [s(1, 3, [0, 9], call(400)), s(2, 1, [1, 8], call(400)), s(3, 2, [2, 7]), s(4, 4, [3, 4], call(1))],
      [[400], [1]],
    ],
  ])('%s', async (_, write, inputs) => {
    const calls = (await stepsOf(server, await send(write))).filter((step) => step.kind === 'MODEL_CALL');
    expect(calls.map((each) => each.attempts.map((attempt) => attempt.inputTokens))).toEqual(inputs);
    expect(calls.map((each) => each.stepIndex)).toEqual(inputs.map((_, index) => index));
  });

  test('the same span id in two traces of one session is two requests', async () => {
    for (const _ of [1, 2])
      await send((span) => [span(1, 0, [0, 9], { ...call(400), ...inSession('twins'), task_id: 'twins' })]);
    expect(await taskOf(server, 'twins')).toMatchObject({ knownTotalCostUsd: '0.002', events: { totalCount: 2 } });
  });
});

const thrown = (type) => ({
  ...FAILS,
  events: [{ name: 'exception', attributes: keyValues({ 'exception.type': type, 'exception.message': 'why' }) }],
});

test.each([
  ['no root or agent yet', (s) => [s(2, 1, [1, 2], GPT_4O, FAILS)], 'OPEN', null],
  ['an agent whose parent is missing', (s) => [s(2, 1, [1, 2], AGENT)], 'COMPLETED', null],
  [
    'a failed agent under a good root',
    (s) => [s(1, 0, [0, 9]), s(2, 1, [1, 8], AGENT, thrown('Boom'))],
    'FAILED',
    { code: 'TURN_FAILED', causeName: 'Boom', message: null },
  ],
  [
    'a failed agent that a later one redeems',
    (s) => [s(1, 0, [0, 9]), s(2, 1, [1, 2], AGENT, FAILS), s(3, 1, [3, 8], AGENT)],
    'COMPLETED',
    null,
  ],
  ['a failed inner agent', (s) => [s(1, 0, [0, 9], AGENT), s(2, 1, [1, 8], AGENT, FAILS)], 'COMPLETED', null],
  [
    'a failed root',
    (s) => [s(1, 0, [0, 9], {}, thrown('Boom')), s(2, 1, [1, 9], GPT_4O, FAILS)],
    'FAILED',
    { code: 'MODEL_CALL_FAILED', causeName: 'gpt-4o' },
  ],
  [
    'a pause for a human',
    (s) => [s(1, 0, [0, 9], AGENT, thrown('langgraph.errors.GraphInterrupt'))],
    'COMPLETED',
    null,
  ],
])('the turn of %s', async (_, write, status, failure) => {
  expect(await turnOf(server, await send(write))).toMatchObject({ status, failure });
});

test('error text is kept only when the operator asks; the class always is', async () => {
  const write = (span) => [
    span(1, 0, [0, 9], AGENT, FAILS),
    span(2, 1, [1, 2], { ...GPT_4O, 'error.type': '429' }, thrown('Other')),
    span(3, 1, [3, 4], toolNamed('t'), thrown('Boom')),
  ];
  expect(await stepsOf(server, await send(write))).toMatchObject([
    { attempts: [{ errorClass: '429', errorMessage: null }] },
    { errorClass: 'Boom', errorMessage: null },
  ]);
  const verbose = await startTestServer({ errorText: 'all' });
  await verbose.traces(write(inTrace(1)));
  expect(await turnOf(verbose, traceId(1))).toMatchObject({ failure: { message: 'why', step: { stepId: spanId(2) } } });
  await verbose.stop();
});

test.each([
  [
    'missing',
    (s) => [s(1, 0, [0, 9], { ...AGENT, ...used(9, 50) }), s(2, 1, [1, 8], { ...CHAIN, ...used(9, 50) })],
    'ABSENT',
    0,
  ],
  [
    'unexplained',
    (s) => [s(1, 0, [0, 9], { ...AGENT, ...used(9, 50) }), s(2, 1, [1, 8], { ...GPT_4O, ...used(9, 49) })],
    'PARTIAL',
    1,
  ],
  [
    'explained',
    (s) => [s(1, 0, [0, 9], { ...AGENT, ...used(99, 50) }), s(2, 1, [1, 8], { ...GPT_4O, ...used(9, 50) })],
    'NO_KNOWN_GAP',
    0,
  ],
])("a container's usage is evidence, never a cost: %s", async (_, write, modelCalls, unexplained) => {
  expect(await sessionOf(server, await send(write))).toMatchObject({
    coverage: { modelCalls, turnsWithUnexplainedUsage: { totalCount: unexplained } },
    turns: { nodes: [{ aggregateUsage: { outputTokens: 50 } }] },
  });
});

test.each([
  ['stay inside input', 'any', 500, 500],
  ['are added where they exceed input', 'any', 10, 310],
  ['are added for an emitter known to leave them out', '@traceloop/instrumentation-anthropic', 500, 800],
])('cached tokens %s', async (_, name, input, inputTokens) => {
  const cached = { 'gen_ai.usage.cache_read.input_tokens': 200, 'gen_ai.usage.cache_creation.input_tokens': 100 };
  const scoped = (spans) => ({ resourceSpans: [{ scopeSpans: [{ scope: { name }, spans }] }] });
  const id = await send(
    (span) => [
      span(1, 0, [0, 9], { ...GPT_4O, ...used(input, 1), ...cached, 'gen_ai.response.time_to_first_chunk': 0.25 }),
    ],
    scoped,
  );
  expect(await attemptsOf(id)).toMatchObject([{ inputTokens, timeToFirstTokenMs: 250 }]);
});

test('attributes come from the span, else its nearest ancestor, else the resource', async () => {
  const resource = {
    attributes: keyValues({
      'service.name': 'bot',
      task_id: 'of resource',
      'host.name': 'dropped',
      'app.region': 'eu',
    }),
  };
  const id = await send(
    (span) => [
      span(1, 0, [0, 9], { ...AGENT, 'turnledger.attribute.cost.center': 7 }),
      span(2, 1, [1, 8], { task_id: 'of ancestor' }),
      ...[
        span(3, 2, [2, 3], GPT_4O),
        span(4, 2, [4, 5], { ...GPT_4O, task_id: 'of span' }),
        span(5, 1, [6, 7], GPT_4O),
      ],
    ],
    (spans) => traceExport(spans, { resource }),
  );
  for (const task of ['of resource', 'of ancestor', 'of span'])
    expect((await taskOf(server, task)).events.totalCount).toBe(1);
  const others = (await sessionOf(server, id)).attributes.filter(({ name }) => name !== 'task_id');
  expect(others).toEqual([
    { name: 'app_region', value: 'eu' },
    { name: 'cost_center', value: '7' },
    { name: 'service_name', value: 'bot' },
  ]);
});

test('a turn follows its outermost session id, with its bad spans, and leaves nothing behind', async () => {
  const span = inTrace(++traces);
  const endless = span(4, 2, [4, 5], GPT_4O, { endTimeUnixNano: '0' });
  const reply = await server.traces([span(3, 2, [2, 3], { ...GPT_4O, ...used(400, 0) }), endless]);
  expect(reply).toEqual({
    partialSuccess: { rejectedSpans: '1', errorMessage: expect.stringContaining('span 2: endTimeUnixNano: must be') },
  });
  await server.traces([span(2, 1, [1, 8], { ...CHAIN, ...inSession('inner') })]);
  await server.traces([span(1, 0, [0, 9], inSession('outer'))]);
  expect([await sessionOf(server, traceId(traces)), await sessionOf(server, 'inner')]).toEqual([null, null]);
  expect(await sessionOf(server, 'outer')).toMatchObject({
    totals: { costUsd: '0.001' },
    coverage: { modelCalls: 'PARTIAL', unreadableRecords: 1 },
  });
  await server.traces([span(4, 2, [4, 5], GPT_4O)]);
  expect((await sessionOf(server, 'outer')).coverage).toMatchObject({
    modelCalls: 'NO_KNOWN_GAP',
    unreadableRecords: 0,
  });
});

test('a trace with no agent work shows nowhere, and is dropped after a day', async () => {
  const HOUR = 3_600_000;
  for (const [hours, stillJoins] of [
    [23, true],
    [25, false],
  ]) {
    const session = `web ${hours}`;
    await send((span) => [span(1, 0, [0, 9], inSession(session))]);
    expect(await sessionOf(server, session)).toBeNull();
    await tidy(server.project, BigInt(Date.now() + hours * HOUR) * 1000n);
    await server.traces([inTrace(traces)(2, 1, [1, 2], GPT_4O)]);
    expect((await sessionOf(server, session)) !== null).toBe(stillJoins);
  }
});
