import { expect, test } from 'vitest';
import { AGENT, FAILS, GPT_4O, spanId, toolNamed, used } from '../support/records.ts';
import { REMOTE, threw, turnFrom } from '../support/scoped-spans.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const ANSWER = { ...GPT_4O, ...used(400, 20) };
const OK = { status: { code: 1 } };

// biome-ignore format: a table
test.each([
  ['a span whose parent is absent', (s) => [s(2, 1, [0, 9]), s(3, 2, [1, 8], ANSWER)], 'OPEN'],
  ['a span whose parent is absent and remote', (s) => [s(2, 1, [0, 9], {}, REMOTE), s(3, 2, [1, 8], ANSWER)], 'COMPLETED'],
  ['a run that ends on a failed model call', (s) => [s(1, 0, [0, 9], AGENT), s(2, 1, [1, 2], ANSWER), s(3, 1, [3, 8], GPT_4O, FAILS)], 'FAILED'],
  ['such a run under a good root', (s) => [s(1, 0, [0, 9], {}, OK), s(2, 1, [1, 8], AGENT), s(3, 2, [3, 7], GPT_4O, FAILS)], 'FAILED'],
  ['such a run that says it is well', (s) => [s(1, 0, [0, 9], AGENT, OK), s(2, 1, [3, 8], GPT_4O, FAILS)], 'COMPLETED'],
  ['a run that recovers', (s) => [s(1, 0, [0, 9], AGENT), s(2, 1, [2, 3], GPT_4O, FAILS), s(3, 1, [1, 8], ANSWER)], 'COMPLETED'],
  ['a run that ends on a failed tool', (s) => [s(1, 0, [0, 9], AGENT), s(2, 1, [1, 8], toolNamed('t'), FAILS)], 'COMPLETED'],
  ['a run whose last call was aborted', (s) => [s(1, 0, [0, 9], AGENT), s(2, 1, [1, 8], GPT_4O, threw('APIUserAbortError'))], 'COMPLETED'],
  ['a run whose last call was cancelled', (s) => [s(1, 0, [0, 9], AGENT), s(2, 1, [1, 8], GPT_4O, threw('asyncio.CancelledError'))], 'COMPLETED'],
  ['an error that only resembles control flow', (s) => [s(1, 0, [0, 9], AGENT, threw('GraphInterruptedError'))], 'FAILED'],
])('the turn of %s', async (_, write, status) => {
  expect((await turnFrom(server, write)).status).toBe(status);
});

test.each([
  'GraphInterrupt',
  'langgraph.errors.NodeInterrupt',
  'GraphBubbleUp',
  'ParentCommand',
  'pydantic_ai.exceptions.ApprovalRequired',
  'CallDeferred',
])('%s is no failure', async (type) => {
  const turn = await turnFrom(server, (span) => [
    span(1, 0, [0, 9], AGENT, threw(type)),
    span(2, 1, [1, 8], toolNamed('ask'), threw(type)),
  ]);
  expect(turn).toMatchObject({
    status: 'COMPLETED',
    failure: null,
    totals: { toolCalls: 1, failedToolCalls: 0 },
    agentRuns: [{ status: 'COMPLETED' }],
  });
});

test('a failure names both what failed first and what ended the turn', async () => {
  const turn = await turnFrom(server, (span) => [
    span(1, 0, [0, 9], AGENT, threw('GaveUp')),
    span(2, 1, [1, 2], toolNamed('fetch'), FAILS),
    span(3, 1, [3, 4], ANSWER),
    span(4, 1, [5, 8], GPT_4O, FAILS),
  ]);
  expect(turn.failure).toEqual({
    code: 'TOOL_FAILED',
    causeName: 'fetch',
    step: { stepId: spanId(2) },
    lastCauseName: 'gpt-4o',
    lastStep: { stepId: spanId(4) },
  });
});
