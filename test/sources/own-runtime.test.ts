import { describe, expect, test } from 'vitest';
import { decodeRecord } from '../../src/index.ts';
import { sessionOf, turnOf } from '../support/answers.ts';
import { EPOCH, inTurn, iso, receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

/** $0.0035 at the catalogue's rates. */
const line = (sessionId: string, fields = {}) => ({
  sessionId,
  requestId: 'r1',
  model: 'gpt-4o',
  timestamp: iso(0),
  inputTokens: 1000,
  outputTokens: 100,
  ...fields,
});

describe('an attempt in one line', () => {
  test('is priced, counts once, and leaves no turn open', async () => {
    expect(await server.append([line('short'), line('short', { requestId: 'r2' })])).toMatchObject({ accepted: 2 });
    expect(await server.append([line('short')])).toMatchObject({ duplicates: 1 });
    const session = await sessionOf(server, 'short');
    expect(session).toMatchObject({
      totals: { turns: 0, attempts: 2, retries: 0, cost: { certainty: 'EXACT', usd: '0.007' } },
      turns: { nodes: [{ turnId: 'calls-2026-03-10', hasGap: false }] },
    });
    expect(session.turns.nodes[0].status).not.toBe('OPEN');
  });

  test.each([
    { requestId: undefined, attemptId: 'r1' },
    { requestId: undefined, id: 'r1' },
    { requestId: undefined, id: 'r1', timestamp: undefined, ts: EPOCH },
    { model: undefined, modelId: 'gpt-4o' },
    { timestamp: undefined, completedAt: EPOCH },
    { timestamp: undefined, startedAt: '2026-03-10 13:00:00+01:00' },
    { timestamp: String(EPOCH), inputTokens: '1000', status: 'OK' },
    { type: 'llm_call', status: 'Success', role: 'assistant', turnId: null },
  ])('reads the same with %j', (fields) => {
    expect(decodeRecord(line('s', fields))).toEqual(decodeRecord(line('s')));
  });

  test.each([
    [{ latencyMs: 40 }, { startedAt: iso(-40), completedAt: iso(0), latencyMs: 40 }],
    [{ timestamp: undefined, startedAt: EPOCH, latencyMs: 40 }, { completedAt: iso(40) }],
    [{ startedAt: iso(-25) }, { latencyMs: 25 }],
    [
      { provider: 'openai', costUsd: 0 },
      { providerId: 'openai', costUsd: '0' },
    ],
    [{ costBasis: 'unpriced' }, { costUsd: null }],
    [{ model: 'home-made' }, { costUsd: null, cost: { reasons: ['NO_PRICE'] } }],
    [{ outputTokens: undefined }, { usageBasis: 'PARTIAL', cost: { certainty: 'FLOOR' } }],
    [
      { inputTokens: 100, cacheReadInputTokens: 2000 },
      { inputTokens: 2100, costUsd: '0.00375' },
    ],
    [
      { inputTokens: undefined, outputTokens: undefined, errorClass: 'RateLimit' },
      { status: 'FAILED', usageBasis: 'MISSING' },
    ],
  ])('with %j gives %j', async (fields, attempt) => {
    const id = JSON.stringify(fields);
    await server.append([line(id, fields)]);
    expect((await turnOf(server, id)).steps.nodes).toMatchObject([{ attempts: [attempt] }]);
  });

  test('joins the turn that it names, which an event without a run ends', async () => {
    const end = { sessionId: 'named', turnId: 't1', id: 'end', ts: iso(9), status: 'completed', model: 'gpt-4o' };
    await server.append([line('named', { turnId: 't1' }), end]);
    expect(await sessionOf(server, 'named')).toMatchObject({
      totals: { turns: 1, attempts: 1, costUsd: '0.0035' },
      turns: { nodes: [{ runId: 't1', status: 'COMPLETED' }] },
    });
  });

  test.each([
    [{ sessionId: undefined }, 'sessionId: is required'],
    [{ requestId: undefined }, 'attemptId: is required'],
    [{ requestId: undefined, id: 'r1', ts: EPOCH, turnId: 't1', model: undefined }, 'modelId: is required'],
    [{ model: 7 }, 'model: expected string'],
    [{ timestamp: undefined }, 'completedAt: is required'],
    [{ timestamp: '10/03/2026' }, 'timestamp: must be Unix milliseconds or ISO 8601'],
    [{ timestamp: EPOCH / 1000 }, 'timestamp: looks like seconds'],
    [{ startedAt: EPOCH + 1 }, 'timestamp: is before startedAt'],
    [{ latencyMs: 1e15 }, 'latencyMs: reaches outside'],
    [{ inputTokens: '1,000' }, 'inputTokens: expected number'],
    [{ inputTokens: '1.000' }, 'inputTokens: expected number'],
    [{ inputTokens: 1, cacheReadInputTokens: 9e11, cacheWriteInputTokens: 9e11 }, 'inputTokens: with the cached ones'],
    [{ usageBasis: 'Missing' }, 'inputTokens: is not allowed when usageBasis is missing'],
  ])('with %j is rejected', (fields, message) => {
    expect(decodeRecord(line('s', fields))).toMatchObject({
      code: 'INVALID',
      message: expect.stringContaining(message),
    });
  });

  test('that is rejected is a gap until it is mended', async () => {
    await server.append([line('mended', { inputTokens: -1 })]);
    expect((await sessionOf(server, 'mended')).coverage.unreadableRecords).toBe(1);
    await server.append([line('mended')]);
    expect((await sessionOf(server, 'mended')).coverage.unreadableRecords).toBe(0);
  });
});

describe('another spelling reads as the usual one', () => {
  const turn = inTurn('s');
  const decision = (word: string) => turn.event('e', 0, { actions: { permissionDecision: { decision: word } } });
  test.each([
    [turn.status(0, 'FAILED'), turn.status(0, 'failed')],
    [turn.usage(0, { input: '70', runtimeSteps: '2' }), turn.usage(0, { runtimeSteps: 2 })],
    [decision('Deny'), decision('deny')],
    [
      turn.attempt('a', 0, {
        status: 'Completed',
        costBasis: 'UNPRICED',
        step: '0',
        outputTokens: '20',
        latencyMs: null,
      }),
      turn.attempt('a', 0),
    ],
    [
      receipt('r', '1', {}, { status: 'SUCCESS', prompt_tokens: '100', total_latency_ms: undefined }),
      receipt('r', '1', {}, { total_latency_ms: 0 }),
    ],
    [receipt('r', '1', {}, { sessionId: 's', inputTokens: 1 }), receipt('r', '1')],
  ])('%#', (written, usual) => {
    const before = structuredClone(written);
    expect(decodeRecord(usual).kind).not.toBe('rejected');
    expect(decodeRecord(written)).toEqual(decodeRecord(usual));
    expect(written).toEqual(before);
  });
});
