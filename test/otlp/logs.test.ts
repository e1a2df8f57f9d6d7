// What each coding agent's logs become.
import { expect, test } from 'vitest';
import { claudeLogs, codexLogs, geminiLogs, logExport, SECRET, sendLogs } from '../support/agent-logs.ts';
import { having, reportOf, sessionOf, turnOf } from '../support/answers.ts';
import { EraseDocument } from '../support/documents.generated.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ errorText: 'all' });

async function sessionFrom(id, logs, resource = {}) {
  expect(await sendLogs(server, logs.flat(), resource)).toEqual({});
  return sessionOf(server, id);
}

const outline = (turn) =>
  turn.steps.nodes.map((step) => `${step.toolName ?? step.decision ?? step.callKind} ${step.status}`);
const statuses = (session) => session.turns.nodes.map(({ status }) => status);

test("Claude Code's logs give a turn with its requests, tools and decisions, at the cost that it states", async () => {
  const log = claudeLogs('claude', 'p1');
  const cached = { cache_read_tokens: 2000, cache_creation_tokens: 300 };
  const logs = [
    log.prompt(0),
    log.decision(990, 'a'),
    log.request(1000, 10, 50, { ...cached, cost_usd: 0.0032348999999999998, ttft_ms: 120 }),
    log.tool(1200, 'a', false),
    log.request(2000, 20, 60, { cost_usd: 0.001, query_source: `agent:custom:${SECRET}` }),
    log.decision(2100, 'b', 'reject'),
    log.request(3000, 30, 70, { cost_usd: 0.002 }),
    log.error(4000, 429, { query_source: 'prompt_suggestion' }),
  ];
  const session = await sessionFrom('claude', logs, { 'service.version': '2.1.300' });
  expect(session.totals).toMatchObject({
    ...{ turns: 1, failedTurns: 0, attempts: 4, toolCalls: 1, failedToolCalls: 1 },
    ...{ inputTokens: 2360, outputTokens: 180, cacheReadInputTokens: 2000, cacheWriteInputTokens: 300 },
    cost: { certainty: 'EXACT', usd: '0.0062349' },
  });
  const [turn] = session.turns.nodes;
  expect(turn.status).toBe('COMPLETED');
  expect(outline(turn)).toEqual([
    ...['main COMPLETED', 'allow COMPLETED', 'Bash FAILED', 'subagent COMPLETED', 'deny COMPLETED'],
    ...['main COMPLETED', 'side FAILED'],
  ]);
  expect(turn.steps.nodes[0].attempts).toMatchObject([
    { latencyMs: 500, timeToFirstTokenMs: 120, providerRequestId: 'req_1000', rates: { source: 'sender' } },
  ]);
  expect(turn.attributes).toEqual(expect.arrayContaining([{ name: 'tool_version', value: '2.1.300' }]));
  expect(await server.query('query ($id: ID!) { turn(id: $id) { status } }', { id: turn.id })).toEqual({
    turn: { status: 'COMPLETED' },
  });
});

test('a Claude Code request with no cost is priced here, with its one-hour cache writes', async () => {
  const writes = { cache_creation_tokens: 300, cache_creation_1h_tokens: 300, cost_usd: 0 };
  const session = await sessionFrom('unpriced', [claudeLogs('unpriced', 'p').request(1000, 1000, 100, writes)]);
  expect(session.totals).toMatchObject({ turns: 1, cost: { certainty: 'EXACT', usd: '0.0063' } });
});

test('a turn reads as its logs so far say', async () => {
  const log = claudeLogs('live', 'p');
  for (const [logs, status] of [
    [[log.prompt(0)], 'OPEN'],
    [[log.decision(990, 'a'), log.request(1000, 10, 5)], 'OPEN'],
    [[log.tool(1200, 'a')], 'OPEN'],
    [[log.error(2000, 529)], 'FAILED'],
    [[log.request(3000, 20, 5)], 'COMPLETED'],
  ])
    expect(statuses(await sessionFrom('live', logs))).toEqual([status]);
  expect((await sessionOf(server, 'live')).totals).toMatchObject({ logicalCalls: 3, retries: 0 });
});

test("an older Claude Code's logs are parted into turns at each prompt, and a command is no turn", async () => {
  const log = claudeLogs('older');
  const session = await sessionFrom('older', [
    log.request(600, 5, 1),
    ...[log.prompt(1000), log.request(2000, 10, 5), log.tool(2200), log.request(3000, 20, 5)],
    log.prompt(4000, { command_name: 'cost' }),
    ...[log.prompt(5000), log.error(6000, 'undefined', { error: 'Request timed out.' })],
  ]);
  expect(session.totals).toMatchObject({ turns: 2, failedTurns: 1, attempts: 4, toolCalls: 1 });
  expect(session.totals.cost).toMatchObject({ certainty: 'FLOOR', reasons: ['USAGE_MISSING'] });
  expect(session.turns.nodes.at(-1).failure).toMatchObject({ code: 'MODEL_CALL_FAILED', message: null });
});

test("Codex's logs give timed requests with their retries", async () => {
  const log = codexLogs('codex');
  const session = await sessionFrom('codex', [
    log.prompt(0),
    log.log('api_request', 50, { endpoint: '/models', 'http.response.status_code': 500 }),
    log.request(1000, 3000, 70, { cached_token_count: 2000, reasoning_token_count: 20 }),
    ...[log.decision(1010, 'a', 'approved_for_session'), log.tool(1200, 'a'), log.sent(1400, 500)],
    log.request(2000, 4000, 30),
    ...[log.prompt(3000), log.sent(3200, 400)],
  ]);
  expect(session.totals).toMatchObject({
    ...{ turns: 2, failedTurns: 1, attempts: 4, retries: 1, inputTokens: 7000, outputTokens: 100, reasoningTokens: 20 },
    cost: { certainty: 'EXACT', usd: '0.0075' },
  });
  const [turn] = session.turns.nodes;
  expect(outline(turn)).toEqual(['main COMPLETED', 'allow COMPLETED', 'shell COMPLETED', 'main COMPLETED']);
  expect(turn.steps.nodes[3].attempts).toMatchObject([{ httpStatus: 500 }, { latencyMs: 500 }]);
});

test('a stream that never ended, or that broke off, leaves the cost a floor', async () => {
  const log = codexLogs('cut');
  const session = await sessionFrom('cut', [
    ...[log.prompt(0), log.sent(200)],
    ...[log.prompt(1000), log.sent(1200), log.brokenStream(1300), log.request(2000, 100, 10)],
  ]);
  expect(statuses(session)).toEqual(['ABORTED', 'COMPLETED']);
  expect(session.totals).toMatchObject({ retries: 1, cost: { certainty: 'FLOOR', unboundedParts: 2 } });
});

test("Gemini CLI's thinking is output and its tools' prompts are input, and like tools side by side stay two", async () => {
  const log = geminiLogs('gemini');
  const counts = { cached_content_token_count: 1000, thoughts_token_count: 30, tool_token_count: 7 };
  const logs = [
    ...[log.prompt(0), log.request(1000, 3993, 70, { ...counts, total_token_count: 4100 })],
    ...[log.tool(1200), log.tool(1200), log.tool(1300, false, 'reject')],
    ...[log.error(2000, 503), log.request(3000, 1000, 10)],
    ...[log.prompt(4000), log.error(5000, 400)],
  ];
  const session = await sessionFrom('gemini', logs);
  expect(session.totals).toMatchObject({
    ...{ turns: 2, failedTurns: 1, attempts: 4, retries: 1, toolCalls: 3, failedToolCalls: 1 },
    ...{ inputTokens: 5000, outputTokens: 110, reasoningTokens: 30, cost: { certainty: 'EXACT', usd: '0.006225' } },
  });
  expect(await sessionFrom('gemini', logs)).toEqual(session);
});

test('a bad log is a gap in its turn until it is mended, and costs no other', async () => {
  const log = claudeLogs('bad', 'p');
  const bad = log.request(2000, 10, 5, { cache_creation_tokens: -1 });
  const logs = [log.prompt(0), log.request(1000, 10, 5), bad, claudeLogs(undefined).prompt(0), 7];
  expect((await sendLogs(server, logs)).partialSuccess).toEqual({
    rejectedLogRecords: '3',
    errorMessage: expect.stringMatching(/^log 3: cache_creation_tokens: .*; log 4: session.id: .*; log 5: must be/),
  });
  expect((await turnOf(server, 'bad')).totals).toMatchObject({
    attempts: 1,
    cost: { reasons: ['UNREADABLE_RECORDS'] },
  });
  const mended = await sessionFrom('bad', [log.request(2000, 10, 5)]);
  expect(mended.totals).toMatchObject({ attempts: 2, cost: { certainty: 'EXACT' } });
});

test('a person is named by the sender or the batch, and an address is not kept unasked', async () => {
  const request = (id) => codexLogs(id).request(1000, 1000, 0);
  await sendLogs(server, request('of ada'), { 'turnledger.attribute.person': 'ada' });
  await sendLogs(server, request('of bo'), {}, { 'x-turnledger-attribute-person': 'bo' });
  for (const person of ['ada', 'bo'])
    expect((await reportOf(server, 'ATTEMPTS', having('person', person))).total.cost.usd).toBe('0.00125');
});

test("a Collector's file is read as a ledger, and other logs in it are passed over", async () => {
  const log = claudeLogs('file', 'p');
  const others = [log.log('plugin_loaded', 0, {}), { body: { stringValue: SECRET } }];
  const file = [logExport([log.request(1000, 10, 5), ...others]), logExport([])];
  expect(await server.append(file)).toMatchObject({ accepted: 1, skipped: 3, rejected: 0 });
  expect(await server.append(file)).toMatchObject({ accepted: 0, duplicates: 1 });
});

test('nothing above left any text behind, and an export of it restores the same sessions', async () => {
  const backup = await (await server.get('/v1/export')).text();
  expect(backup).toContain('read_file');
  expect(backup + server.logLines.join()).not.toMatch(new RegExp(`${SECRET}|@example.com|timed out`));
  const sessions = () => Promise.all(['claude', 'older', 'codex', 'cut', 'gemini'].map((id) => sessionOf(server, id)));
  const before = await sessions();
  await server.query(EraseDocument, { input: { before: '9999-01-01T00:00:00Z' } });
  expect(await server.sql('select * from turnledger.copies')).toEqual([]);
  expect(await server.append(backup)).toMatchObject({ rejected: 0 });
  expect(await sessions()).toEqual(before);
});
