// One session, told by more than one of a coding agent's outputs.
import { beforeEach, expect, test } from 'vitest';
import { claudeLogs, geminiLogs, sendLogs } from '../support/agent-logs.ts';
import { sessionOf } from '../support/answers.ts';
import { FAILS, inSession, inTrace, used } from '../support/records.ts';
import { claudeLogsOf, turnsIn } from '../support/retold-sessions.ts';
import { sendSpans } from '../support/scoped-spans.ts';
import { useServer } from '../support/server.ts';
import { eraseAll, importFiles, storeTotals } from '../support/transcript-answers.ts';
import { claudeFork, claudeSession, recordsOf } from '../support/transcripts.ts';

const server = useServer();
beforeEach(() => eraseAll(server));

const ORDERS = [
  ['first', (steps) => steps],
  ['last', (steps) => steps.toReversed()],
] as const;

async function inOrder(steps) {
  for (const step of steps) await step();
  return storeTotals(server);
}

const CLAUDE = { scope: 'com.anthropic.claude_code.tracing', name: 'claude_code.llm_request' };
const claudeSpan = (trace, times, input, output, rest = {}) =>
  inTrace(trace)(
    2,
    1,
    times,
    { ...inSession('s'), model: 'claude-sonnet-4-5', input_tokens: input, output_tokens: output, ...rest },
    CLAUDE,
  );

test.each(ORDERS)("Gemini CLI's logs, sent %s, hold the cost that its spans know only in part", async (_, order) => {
  const log = geminiLogs('s');
  const span = (trace, times, attributes, fields = {}) =>
    inTrace(trace)(1, 0, times, { 'gen_ai.conversation.id': 's', ...attributes }, { scope: 'gemini-cli', ...fields });
  const call = { 'gen_ai.operation.name': 'llm_call', 'gen_ai.request.model': 'gemini-2.5-pro' };
  const logs = [
    ...[
      log.prompt(0),
      log.error(1000, 503),
      log.request(5000, 993, 70, { thoughts_token_count: 30, tool_token_count: 7 }),
    ],
    ...[log.tool(5200), log.request(6000, 2000, 70)],
  ];
  const spans = [
    span(1, [500, 1020], call, FAILS),
    span(2, [4500, 5005], { ...call, ...used(993, 70) }),
    span(3, [5100, 5200], { 'gen_ai.operation.name': 'tool_call', 'gen_ai.tool.name': 'read_file' }),
    // As they are unless detailed traces are asked for.
    span(4, [5500, 6005], { 'gen_ai.operation.name': 'llm_call' }),
  ];
  expect(await inOrder(order([() => sendLogs(server, logs.flat()), () => sendSpans(server, spans)]))).toMatchObject({
    counts: { turns: 1, failedTurns: 0, attempts: 3, retries: 1, toolCalls: 1, inputTokens: 3000, outputTokens: 170 },
    cost: { certainty: 'EXACT', atLeastUsd: '0.00545' },
  });
});

test.each(ORDERS)('requests that are merely alike stay apart, with the logs sent %s', async (_, order) => {
  const log = claudeLogs('s');
  const logs = [log.prompt(0), log.request(1000, 10, 5), log.request(2000, 10, 5), log.request(3000, 10, 6)];
  const spans = [claudeSpan(1, [1500, 2001], 10, 5), claudeSpan(2, [60_000, 61_000], 10, 7)];
  const { counts } = await inOrder(order([() => sendLogs(server, logs), () => sendSpans(server, spans)]));
  expect(counts).toMatchObject({ turns: 2, attempts: 4, outputTokens: 23 });
  expect((await sessionOf(server, 's')).turns.totalCount).toBe(3);
});

test.each(ORDERS)("a gateway's span, sent %s, repeats the request of Claude Code's span and log", async (_, order) => {
  const id = { 'gen_ai.response.id': 'msg_1' };
  const ofGateway = { ...inSession('s'), ...id, 'gen_ai.request.model': 'claude-sonnet-4-5', ...used(10, 5) };
  const { counts } = await inOrder(
    order([
      () => sendSpans(server, [inTrace(2)(1, 0, [600, 990], ofGateway, { scope: 'gateway' })]),
      () => sendLogs(server, [claudeLogs('s', 'p').request(1000, 10, 5)]),
      () => sendSpans(server, [claudeSpan(1, [500, 1000], 10, 5, id)]),
    ]),
  );
  expect(counts).toMatchObject({ attempts: 1, inputTokens: 10 });
});

test.each(ORDERS)('logs, sent %s, add nothing to requests that a resumed session counts', async (_, order) => {
  const original = claudeSession({ seed: 3, turns: 2, plain: true });
  const fork = claudeFork(original, original.files[0].lines.length, {
    seed: 4,
    turns: 1,
    plain: true,
    startAt: '2026-05-05T09:00:00Z',
  });
  const transcripts = [() => importFiles(server, fork.files), () => importFiles(server, original.files)];
  const alone = await inOrder(transcripts);
  await eraseAll(server);
  const logs = claudeLogsOf(turnsIn(recordsOf(original.files)), true);
  expect(await inOrder(order([() => sendLogs(server, logs), ...transcripts]))).toEqual(alone);
});
