import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { having, reportOf, taskOf } from '../support/answers.ts';
import { CallDocument, ReportDocument } from '../support/documents.generated.ts';
import { inTurn, iso, REFUSED, receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const forTask = (taskId) => ({ 'x-turnledger-attribute-task-id': taskId });

describe('a task', () => {
  test('lists its receipts by time and id, and digests their sorted ids', async () => {
    const at = (id, ms, cost) => receipt(id, cost, {}, { timestamp: iso(ms) });
    await server.append([at('r3', 0, '0.5'), at('r2', 7, null), at('r1', 7, '0.25')], forTask('listed'));
    expect(await taskOf(server, 'listed')).toMatchObject({
      transactionId: `tx_${createHash('sha256').update('listed\nr1\nr2\nr3').digest('hex').slice(0, 20)}`,
      ...{ knownTotalCostUsd: '0.75', unknownCostEventCount: 1, startedAt: iso(0), endedAt: iso(7), otherMeter: null },
      events: {
        nodes: [{ eventId: 'r3', eventType: 'INFERENCE' }, { eventId: 'r1' }, { eventId: 'r2', costUsd: null }],
      },
    });
  });

  test('counts a logical call as one event, whose id leads to the call', async () => {
    const turn = inTurn('calls');
    await server.append(
      [
        ...[
          turn.attempt('a', 0, REFUSED),
          turn.attempt('a again', 500, { logicalCallId: 'a', attempt: 1, costUsd: 1 }),
        ],
        ...[
          turn.attempt('b', 10, REFUSED),
          turn.attempt('c', 20, { status: 'interrupted' }),
          turn.attempt('d', 30, { status: 'aborted' }),
        ],
      ],
      forTask('calls'),
    );
    const task = await taskOf(server, 'calls');
    expect(task).toMatchObject({ meter: 'ATTEMPTS', unknownCostEventCount: 0, startedAt: iso(0), endedAt: iso(550) });
    expect(task.events.nodes.map((event) => event.status)).toEqual(['SUCCESS', 'ERROR', 'PARTIAL', 'PARTIAL']);
    const { logicalCall } = await server.query(CallDocument, { id: task.events.nodes[0].eventId });
    expect(logicalCall).toMatchObject({ stepId: 'a', costUsd: '1', turn: { session: { id: 'calls' } } });
  });

  test.each([
    [['success', 'success'], 'SUCCESS', 2],
    [['error', 'error'], 'ERROR', 0],
    [['success', 'error'], 'PARTIAL', 1],
    [['partial'], 'PARTIAL', 0],
  ])('of unpriced events %j is %s, with %i of unknown cost', async (statuses, status, unknownCostEventCount) => {
    const id = statuses.join();
    await server.append(statuses.map((each, index) => receipt(id + index, null, { task_id: id }, { status: each })));
    expect(await taskOf(server, id)).toMatchObject({
      status,
      unknownCostEventCount,
      knownTotalCostUsd: '0',
      costUsd: null,
    });
  });

  test('states the gaps and unreadable records that may hide some of its cost', async () => {
    const [metered, opaque] = [inTurn('gappy', 'metered'), inTurn('gappy', 'opaque')];
    await server.append(
      [
        metered.attempt('a', 0, { costUsd: 1 }),
        opaque.usage(9),
        opaque.attempt('bad', 0, { step: -1 }),
        receipt('gappy', '1'),
      ],
      forTask('gappy'),
    );
    expect(await taskOf(server, 'gappy')).toMatchObject({
      turnsWithGaps: null,
      unreadableRecords: null,
      otherMeter: { costUsd: '1', turnsWithGaps: 1, unreadableRecords: 1 },
    });
  });

  test('is null when nothing carries the attribute', async () => {
    await server.append([receipt('named', '1', { work_id: 'named' })]);
    expect(await taskOf(server, 'named')).toBeNull();
    expect(await taskOf(server, 'named', { attributeName: 'work_id', meter: 'ATTEMPTS' })).toBeNull();
    expect(await taskOf(server, 'named', { attributeName: 'work_id' })).toMatchObject({
      attributeName: 'work_id',
      knownTotalCostUsd: '1',
    });
  });

  test('is shown on the meter that saw more events, receipts on a tie, and never on both added up', async () => {
    await server.append([receipt('both', '1'), inTurn('both').attempt('a', 0, { costUsd: 2 })], forTask('both'));
    expect(await taskOf(server, 'both')).toMatchObject({
      meter: 'RECEIPTS',
      knownTotalCostUsd: '1',
      otherMeter: { knownTotalCostUsd: '2' },
    });
    await server.append([inTurn('both').attempt('b', 0, { costUsd: 2 })], forTask('both'));
    expect(await taskOf(server, 'both')).toMatchObject({ meter: 'ATTEMPTS', knownTotalCostUsd: '4' });
  });

  test('has the sessions that carry it or that its receipts name, and they have it', async () => {
    await server.append([inTurn('named').event('e', 0)]);
    await server.append(
      [
        inTurn('carrier').event('e', 9),
        receipt('n1', '1', { session_id: 'named' }),
        receipt('n2', '1', { session_id: 'nowhere' }),
      ],
      forTask('linked'),
    );
    expect((await taskOf(server, 'linked')).sessions).toEqual({
      totalCount: 2,
      nodes: [{ id: 'carrier' }, { id: 'named' }],
    });
    for (const id of ['carrier', 'named']) {
      const { session } = await server.query(
        `{ session(id: "${id}") { taskTransactions { taskId } none: taskTransactions(meter: ATTEMPTS) { id } } }`,
      );
      expect(session).toEqual({ taskTransactions: [{ taskId: 'linked' }], none: [] });
    }
  });
});

describe('a report', () => {
  const keysOf = (report) => report.groups.nodes.map((group) => group.keys);

  test('sums each measure over its requests', async () => {
    const noTokens = { prompt_tokens: null, completion_tokens: null };
    await server.append(
      [
        receipt('m1', '0.5', {}, { cache_read_input_tokens: 40, cache_creation_input_tokens: 9 }),
        receipt('m2', null),
        receipt('m3', null, {}, { status: 'partial', completion_tokens: null }),
        receipt('m4', null, {}, { status: 'error', ...noTokens }),
      ],
      forTask('measures'),
    );
    const total = {
      ...{
        requests: 4,
        failedRequests: 2,
        inputTokens: 300,
        outputTokens: 40,
        cacheReadInputTokens: 40,
        cacheWriteInputTokens: 9,
      },
      ...{ knownCostUsd: '0.5', unknownCostRequests: 1, unpricedTokens: 220, usageMissingRequests: 1 },
    };
    expect(await reportOf(server, 'RECEIPTS', having('task_id', 'measures'))).toMatchObject({
      total,
      turnsWithGaps: null,
      groups: { nodes: [{ keys: [], usage: total }] },
    });
    expect(await reportOf(server, 'RECEIPTS', having('task_id', 'typo'))).toMatchObject({
      total: { requests: 0, knownCostUsd: null },
      groups: { totalCount: 0, nodes: [] },
    });
  });

  test('dates an attempt by its completion, and groups by session and call kind', async () => {
    await server.append([inTurn('midnight').attempt('a', 12 * 3_600_000 - 10)], forTask('midnight'));
    const groupBy = ['DAY', 'SESSION', 'CALL_KIND', 'PROVIDER'].map((dimension) => ({ dimension }));
    expect(keysOf(await reportOf(server, 'ATTEMPTS', { groupBy, ...having('task_id', 'midnight') }))).toEqual([
      ['2026-03-11', 'midnight', 'main', 'vendor'],
    ]);
  });

  test('sorts by period, then cost descending, then keys, nulls last', async () => {
    const rows = [
      [0, '1', 'late'],
      [1, '9', 'z'],
      [1, '2', 'B'],
      [1, '2', 'a'],
      [1, '2', null],
      [1, '0', 'free'],
      [1, null, 'unknown'],
    ];
    await server.append(
      rows
        .toReversed()
        .map(([day, cost, team], index) =>
          receipt(`sorted ${index}`, cost, { team }, { timestamp: iso(day * 86_400_000) }),
        ),
      forTask('sorted'),
    );
    const groupBy = [{ dimension: 'ATTRIBUTE', attributeName: 'team' }, { dimension: 'DAY' }];
    expect(keysOf(await reportOf(server, 'RECEIPTS', { groupBy, ...having('task_id', 'sorted') }))).toEqual(
      rows.map(([day, , team]) => [team, `2026-03-1${day}`]),
    );
  });

  test.each([
    [
      'HOUR',
      'America/Los_Angeles',
      ['2026-11-01T08:30:00Z', '2026-11-01T09:30:00Z'],
      ['2026-11-01T01:00-07:00', '2026-11-01T01:00-08:00'],
    ],
    [
      'HOUR',
      'Asia/Kathmandu',
      ['2026-11-01T08:10:00Z', '2026-11-01T08:20:00Z'],
      ['2026-11-01T13:00+05:45', '2026-11-01T14:00+05:45'],
    ],
    ['HOUR', 'America/St_Johns', ['2026-01-01T00:00:00Z'], ['2025-12-31T20:00-03:30']],
    ['HOUR', 'UTC', ['2026-01-01T00:59:59.999999Z'], ['2026-01-01T00:00+00:00']],
    ['DAY', 'CET', ['2026-07-01T22:30:00Z'], ['2026-07-02']],
    ['DAY', 'Asia/Calcutta', ['2026-07-01T18:29:59Z', '2026-07-01T18:30:00Z'], ['2026-07-01', '2026-07-02']],
    ['MONTH', 'Pacific/Auckland', ['2026-10-31T10:59:00Z', '2026-10-31T11:00:00Z'], ['2026-10', '2026-11']],
  ])('names each %s in %s', async (dimension, timeZone, instants, keys) => {
    await server.append(
      instants.map((timestamp) => receipt(timeZone + timestamp, '1', { zone: timeZone }, { timestamp })),
    );
    expect(
      keysOf(
        await reportOf(server, 'RECEIPTS', { groupBy: [{ dimension }], timeZone, ...having('zone', timeZone) }),
      ).flat(),
    ).toEqual(keys);
  });

  test.each(['+05:30', 'UTC+3', 'PST', 'Mars/Olympus', '', "'; --"])('refuses the time zone %j', async (timeZone) => {
    const { errors } = await server.reply(ReportDocument, { meter: 'RECEIPTS', timeZone });
    expect(errors).toMatchObject([
      { message: expect.stringMatching(/^timeZone: /), extensions: { code: 'BAD_USER_INPUT', argument: 'timeZone' } },
    ]);
  });
});
