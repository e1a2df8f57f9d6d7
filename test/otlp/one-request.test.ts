// Each request and each tool call counts once, however many spans of a trace tell of it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RebuildDocument } from '../support/documents.generated.ts';
import { AGENT, FAILS, GPT_4O, toolNamed, used } from '../support/records.ts';
import { attemptsIn, newTrace, sendSpans, threw, turnFrom, turnsOfTrace } from '../support/scoped-spans.ts';
import { startTestServer, useServer } from '../support/server.ts';
import { emptyStore, scratchFolder } from '../support/stores.ts';

const server = useServer();
const call = (input?, output?, rest = {}) => ({ ...GPT_4O, ...(input && used(input, output)), ...rest });
const [FRAMEWORK, SDK] = [{ scope: 'framework' }, { scope: 'sdk' }];
const READ_2000 = { 'gen_ai.usage.cache_read.input_tokens': 2000 };
const answeredBy = (model) => ({ 'gen_ai.request.model': model });

/** The span ids of each logical call's attempts. */
const callsIn = (turn) =>
  turn.steps.flatMap(({ attempts }) => (attempts ? [attempts.map((each) => Number.parseInt(each.attemptId, 16))] : []));

// biome-ignore format: a table
test.each([
  ['one within the other', [[[100, 900], call(400, 20), FRAMEWORK], [[110, 890], call(400, 20), SDK]], [[3]], '0.0012'],
  ['an overhang of 50 ms', [[[100, 900], call(400, 20), FRAMEWORK], [[300, 950], call(400, 20), SDK]], [[3]], '0.0012'],
  ['an overhang of 51 ms', [[[100, 900], call(400, 20), FRAMEWORK], [[300, 951], call(400, 20), SDK]], [[2], [3]], '0.0024'],
  ['a dated model', [[[100, 900], call(400, 20), FRAMEWORK], [[110, 890], call(400, 20, answeredBy('gpt-4o-2024-08-06')), SDK]], [[3]], '0.0012'],
  ['another model', [[[100, 900], call(400, 20), FRAMEWORK], [[110, 890], call(400, 20, answeredBy('gpt-5')), SDK]], [[2], [3]], '0.0019'],
  ['an unknown model', [[[100, 900], call(400, 20), FRAMEWORK], [[110, 890], call(400, 20, answeredBy('unknown')), SDK]], [[3]], '0.0012'],
  ['an unknown model with no counts', [[[100, 900], call(400, 20), FRAMEWORK], [[110, 890], call(0, 0, answeredBy('unknown')), SDK]], [[2], [3]], '0.0012'],
  ['two refusals, one of no model', [[[100, 900], call(0, 0, answeredBy('')), { ...FRAMEWORK, ...FAILS }], [[110, 890], call(), { ...SDK, ...FAILS }]], [[3]], null],
  ['another input', [[[100, 900], call(400, 20), FRAMEWORK], [[110, 890], call(800, 20), SDK]], [[2], [3]], '0.0034'],
  ["the inner one's output wins", [[[100, 900], call(400, 21), FRAMEWORK], [[110, 890], call(400, 20), SDK]], [[3]], '0.0012'],
  ['only the outer has counts', [[[100, 900], call(400, 20), FRAMEWORK], [[110, 890], call(), SDK]], [[3]], '0.0012'],
  ['only the outer knows the cache', [[[100, 900], call(3000, 200, READ_2000), FRAMEWORK], [[110, 890], call(3000, 200), SDK]], [[3]], '0.007'],
  ['three scopes', [[[100, 900], call(400, 20), FRAMEWORK], [[110, 890], call(400, 20), SDK], [[120, 880], call(400, 20), { scope: 'http' }]], [[4]], '0.0012'],
  ['parallel twins of one scope', [[[100, 900], call(400, 20), SDK], [[110, 890], call(400, 20), SDK]], [[2], [3]], '0.0024'],
  ['parallel twins, each told twice', [[[100, 900], call(400, 20), FRAMEWORK], [[101, 901], call(400, 70), FRAMEWORK], [[110, 890], call(400, 70), SDK], [[111, 891], call(400, 20), SDK]], [[4], [5]], '0.0029'],
  ['parallel twins, one told twice', [[[100, 900], call(400, 20), FRAMEWORK], [[110, 890], call(400, 70), SDK], [[111, 891], call(400, 20), SDK]], [[3], [4]], '0.0029'],
  ['both failed', [[[100, 900], call(), { ...FRAMEWORK, ...FAILS }], [[110, 890], call(), { ...SDK, ...FAILS }]], [[3]], null],
  ['a refusal, then an answer', [[[100, 900], call(400, 20), FRAMEWORK], [[110, 200], call(), { ...SDK, ...FAILS }], [[500, 890], call(400, 20), SDK]], [[3, 4]], '0.0012'],
  ['two refusals inside a failure', [[[100, 900], call(), { ...FRAMEWORK, ...FAILS }], [[110, 200], call(), { ...SDK, ...FAILS }], [[500, 890], call(), { ...SDK, ...FAILS }]], [[3, 4]], null],
])('model spans side by side: %s', async (_, spans, calls, usd) => {
  const turn = await turnFrom(server, (span) => [
    span(1, 0, [0, 1000], AGENT),
    ...spans.map((rest, index) => span(index + 2, 1, ...rest)),
  ]);
  expect(callsIn(turn)).toEqual(calls);
  expect(turn.totals.cost.usd).toBe(usd);
});

test("a count that only a wrapper has is taken from it, as with ADK's thinking", async () => {
  const gemini = { ...call(1000, 600), 'gen_ai.provider.name': 'gemini', ...answeredBy('gemini-2.5-flash') };
  const adk = { scope: 'gcp.vertex.agent' };
  const turn = await turnFrom(server, (span) => [
    span(1, 0, [0, 9], { ...gemini, 'gen_ai.usage.experimental.reasoning_tokens': 400 }, adk),
    span(2, 1, [1, 8], gemini, adk),
  ]);
  expect(attemptsIn(turn)).toMatchObject([{ outputTokens: 1000, cost: { usd: '0.0028', certainty: 'EXACT' } }]);
});

test('a request whose counts change is priced again at its frozen rates', async () => {
  const store = await emptyStore();
  const startAt = (rate) => {
    const prices = join(scratchFolder(), 'prices.json');
    const rates = { inputUsdPerMillion: rate, outputUsdPerMillion: rate, cacheReadUsdPerMillion: rate / 10 };
    writeFileSync(prices, JSON.stringify({ models: [{ model: 'gpt-4o', ...rates }] }));
    return startTestServer({ prices }, store);
  };
  const { id, span } = newTrace();
  const costOn = async (client) => (await turnsOfTrace(client, id))[0].totals.cost.usd;

  const before = await startAt(1);
  await sendSpans(before, [span(3, 1, [110, 890], call(3000, 200), SDK)]);
  expect(await costOn(before)).toBe('0.0032');
  await before.stop();

  const after = await startAt(100);
  await sendSpans(after, [span(2, 1, [100, 900], call(3000, 200, READ_2000), FRAMEWORK)]);
  expect(await costOn(after)).toBe('0.0014');
  await after.query(RebuildDocument);
  expect(await costOn(after)).toBe('0.0014');
  await after.stop();
  await store.drop();
});

test('under one AI SDK call, a failed request joins the next', async () => {
  const request = { scope: 'ai', name: 'ai.generateText.doGenerate' };
  const turn = await turnFrom(server, (span) => [
    span(1, 0, [0, 90], {}, { scope: 'ai', name: 'ai.generateText' }),
    span(2, 1, [10, 20], call(), { ...request, ...FAILS }),
    span(3, 1, [30, 40], call(), { ...request, ...FAILS }),
    span(4, 1, [50, 60], call(400, 20), request),
    span(5, 1, [70, 80], call(800, 20), request),
  ]);
  expect(callsIn(turn)).toEqual([[2, 3, 4], [5]]);
  expect(turn).toMatchObject({
    status: 'COMPLETED',
    totals: { retries: 2, cost: { usd: '0.0034', certainty: 'EXACT' } },
  });
});

const CLAUDE_CODE = { scope: 'com.anthropic.claude_code.tracing' };

// biome-ignore format: a table
test.each([
  ['directly beneath its namesake', (s) => [s(2, 1, [1, 8], toolNamed('find')), s(3, 2, [2, 7], toolNamed('find'))], ['find COMPLETED']],
  ['that failed beneath its namesake', (s) => [s(2, 1, [1, 8], toolNamed('find')), s(3, 2, [2, 7], toolNamed('find'), threw('Gone'))], ['find FAILED']],
  ['beneath another tool', (s) => [s(2, 1, [1, 8], toolNamed('find')), s(3, 2, [2, 7], toolNamed('read'))], ['find COMPLETED', 'read COMPLETED']],
  ['of a sub-agent beneath its namesake', (s) => [s(2, 1, [1, 8], toolNamed('find')), s(3, 2, [2, 7], AGENT), s(4, 3, [3, 6], toolNamed('find'))], ['find COMPLETED', 'find COMPLETED']],
  ["that is ADK's sum of tools", (s) => [s(2, 1, [1, 8], toolNamed('find')), s(3, 1, [8, 8], toolNamed('(merged tools)'))], ['find COMPLETED']],
  ['from OpenLLMetry', (s) => [s(2, 1, [1, 8], { 'traceloop.span.kind': 'tool' }, { name: 'find.tool' })], ['find COMPLETED']],
  ['from Claude Code', (s) => [s(2, 1, [1, 8], { tool_name: 'Bash' }, { ...CLAUDE_CODE, name: 'claude_code.tool' }), s(3, 2, [2, 7], { success: 'false' }, { ...CLAUDE_CODE, name: 'claude_code.tool.execution' })], ['Bash FAILED']],
])('a tool span %s', async (_, write, tools) => {
  const turn = await turnFrom(server, (span) => [span(1, 0, [0, 9], AGENT), ...write(span)]);
  expect(turn.steps.map((step) => `${step.toolName} ${step.status}`)).toEqual(tools);
  expect(turn.totals.toolCalls).toBe(tools.length);
});

test('a span that is called a model call, and only holds an agent, is no request', async () => {
  const turn = await turnFrom(server, (span) => [
    span(1, 0, [0, 9], { 'openinference.span.kind': 'LLM' }),
    span(2, 1, [1, 8], AGENT),
    span(3, 2, [2, 7], call(400, 20)),
  ]);
  expect(turn.totals).toMatchObject({ attempts: 1, cost: { certainty: 'EXACT', usd: '0.0012' } });
});
