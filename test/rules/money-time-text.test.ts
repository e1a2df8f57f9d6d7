import { describe, expect, test } from 'vitest';
import { having, reportOf, sessionOf, stepsOf, taskOf, turnOf } from '../support/answers.ts';
import { ReceiptDocument, SessionTurnsDocument } from '../support/documents.generated.ts';
import { EPOCH, inTurn, iso, receipt } from '../support/records.ts';
import { startTestServer, useServer } from '../support/server.ts';

const server = useServer({ errorText: 'runtime' });
const stored = async (id) => (await server.query(ReceiptDocument, { id })).inferenceReceipt;

describe('money', () => {
  test.each([
    [0.0031999999999999997, '0.0032'],
    ['0.0000000000005', '0.000000000001'],
    ['0.00000000000049', '0'],
    ['1E-7', '0.0000001'],
    [1e-7, '0.0000001'],
    ['12.500', '12.5'],
    ['999999999.999999999999', '999999999.999999999999'],
  ])('%s is rounded once, half up to 12 places: %s', async (sent, kept) => {
    const id = `round ${typeof sent} ${sent}`;
    await server.append([receipt(id, sent)]);
    expect((await stored(id)).costUsd).toBe(kept);
  });

  test.each(['-0.01', '1e9', '999999999.9999999999995', 'NaN', '', '1,5', '1e999999999'])(
    '%j is no amount',
    async (cost) => {
      const { rejections } = await server.append([receipt('bad amount', cost)]);
      expect(rejections).toEqual([
        { line: 1, code: 'INVALID', message: expect.stringMatching(/^estimated_cost_usd: .*10\^9/) },
      ]);
    },
  );

  test('no float sums it, in a session, a task or a report', async () => {
    const turn = inTurn('exact');
    const costs = ['900000000.000000000001', 0.1, 0.2];
    await server.append(
      costs.map((costUsd, index) => turn.attempt(`a${index}`, index, { costUsd, attributes: { task_id: 'exact' } })),
    );
    const sum = '900000000.300000000001';
    expect((await sessionOf(server, 'exact')).totals.costUsd).toBe(sum);
    expect((await taskOf(server, 'exact')).knownTotalCostUsd).toBe(sum);
    expect((await reportOf(server, 'ATTEMPTS', having('task_id', 'exact'))).total.knownCostUsd).toBe(sum);
  });

  test('a cost is read as stored: 0 is free, absent is unknown, and rates reprice nothing', async () => {
    const turn = inTurn('as stored');
    const pricingRates = { modelKey: 'list', inputUsdPer1M: 3, outputUsdPer1M: 15.5 };
    await server.append([
      turn.attempt('free', 0, { costUsd: 0, pricingRates }),
      turn.attempt('unknown', 100, { providerId: 'openai', modelId: 'gpt-4o' }),
    ]);
    expect((await stepsOf(server, 'as stored')).map((call) => call.attempts[0])).toMatchObject([
      {
        costBasis: 'PRICED',
        costUsd: '0',
        rates: { source: 'list', inputUsdPerMillion: '3', outputUsdPerMillion: '15.5', cacheReadUsdPerMillion: null },
      },
      { costBasis: 'UNPRICED', costUsd: null, rates: null },
    ]);
  });
});

describe('time', () => {
  test.each([
    ['2026-03-10T12:00:00.123456Z', '2026-03-10T12:00:00.123456Z'],
    ['2026-03-10T17:30:00.5+05:30', '2026-03-10T12:00:00.500Z'],
    ['2026-03-10 12:00:00', '2026-03-10T12:00:00.000Z'],
    ['9999-12-31T23:59:59.999999Z', '9999-12-31T23:59:59.999999Z'],
  ])('%s keeps its microseconds', async (timestamp, kept) => {
    await server.append([receipt(timestamp, '1', {}, { timestamp })]);
    expect((await stored(timestamp)).timestamp).toBe(kept);
  });

  test.each(['2026-02-30T00:00:00Z', '1969-12-31T23:59:59Z', '10/03/2026', '2026-03-10'])(
    '%s is no instant',
    async (timestamp) => {
      const { rejections } = await server.append([receipt('bad time', '1', {}, { timestamp })]);
      expect(rejections[0].message).toMatch(/^timestamp: must be an ISO 8601/);
    },
  );

  test('fractions of a millisecond are kept', async () => {
    const turn = inTurn('fractions');
    await server.append([turn.event('a', 0.25), turn.event('b', 1.5)]);
    expect(await turnOf(server, 'fractions')).toMatchObject({
      startedAt: '2026-03-10T12:00:00.000250Z',
      durationMs: 1.25,
    });
  });

  test('ranges are half-open', async () => {
    await server.append(
      [0, 10, 20].map((ms) => receipt(`range ${ms}`, String(ms + 1), { range: 'x' }, { timestamp: iso(ms) })),
    );
    const filter = { ...having('range', 'x').filter, from: iso(0), to: iso(20) };
    expect((await reportOf(server, 'RECEIPTS', { filter })).total.knownCostUsd).toBe('12');
  });
});

describe('text', () => {
  test('ids sort by code point', async () => {
    const sorted = ['B', 'a', 'é', '\uff5e', '😀'];
    await server.append(sorted.toReversed().map((id) => inTurn('sorted', id).event(id, 0)));
    await server.append(sorted.toReversed().map((id) => inTurn('sorted calls').attempt(id, 0)));
    const { session } = await server.query(SessionTurnsDocument, { id: 'sorted' });
    expect(session.turns.edges.map((edge) => edge.node.turnId)).toEqual(sorted);
    expect((await stepsOf(server, 'sorted calls')).map((step) => step.stepId)).toEqual(sorted);
  });

  test('an error message is cut to 1,000 code points', async () => {
    await server.append([inTurn('long').error('e', 0, '😀'.repeat(1200))]);
    expect((await stepsOf(server, 'long'))[0].message).toBe('😀'.repeat(1000));
  });

  test('by default no message is kept, and the same event is still a duplicate later', async () => {
    const quiet = await startTestServer();
    const event = inTurn('quiet').error('e', 0, 'secret', 'E1');
    await quiet.append([event]);
    expect(await stepsOf(quiet, 'quiet')).toMatchObject([{ code: 'E1', message: null }]);
    await quiet.stop();

    await server.append([{ ...event, content: { kind: 'error', code: 'E1' } }]);
    expect(await server.append([event])).toMatchObject({ duplicates: 1 });
  });

  test('NUL and lone surrogates become U+FFFD in text, and make an id invalid', async () => {
    const turn = inTurn('odd');
    const result = await server.append([
      { ...turn.error('e', 0, 'a\0b\ud800'), attributes: { 'n\0': 'v\udc00', ['__proto__']: '"{x}\\' } },
      turn.event('bad\0', 1),
      turn.event('bad\ud800', 2),
    ]);
    expect(result.rejections.map(({ line, message }) => [line, message.split(':')[0]])).toEqual([
      [2, 'id'],
      [3, 'id'],
    ]);
    expect(await turnOf(server, 'odd')).toMatchObject({
      attributes: [
        { name: '__proto__', value: '"{x}\\' },
        { name: 'n\ufffd', value: 'v\ufffd' },
      ],
      failure: { message: 'a\ufffdb\ufffd' },
    });
    expect(await sessionOf(server, 'odd\0')).toBeNull();
    expect(await taskOf(server, '\0', { attributeName: '\0' })).toBeNull();
  });

  test('the longest ids, names and values fit every index', async () => {
    const noise = (length, seed) =>
      Array.from({ length }, (_, at) => String.fromCodePoint(0x10000 + ((at * 7919 + seed * 104_729) % 60_000))).join(
        '',
      );
    const turn = inTurn(noise(64, 1), noise(64, 2), noise(64, 3));
    const attributes = { [noise(32, 4)]: noise(256, 5) };
    const records = [
      turn.attempt(noise(64, 6), 0, { attributes, modelId: noise(64, 7) }),
      turn.dispatch('d', 0, { toolName: noise(5000, 8) }),
    ];
    expect(await server.append([...records, { ...turn.event('late', 0), ts: EPOCH * 140 }])).toMatchObject({
      accepted: 3,
    });
  });
});
