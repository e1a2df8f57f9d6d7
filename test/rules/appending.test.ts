import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { sessionOf, stepsOf, taskOf, turnOf } from '../support/answers.ts';
import { jsonLines } from '../support/client.ts';
import { AppendDocument, ReceiptDocument } from '../support/documents.generated.ts';
import { EPOCH, inTurn, NO_TOKENS, receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ errorText: 'runtime' });
const counts = ({ accepted, duplicates, skipped, rejected }) => [accepted, duplicates, skipped, rejected];

describe('bad records', () => {
  const turn = inTurn('faults');
  test.each([
    [turn.event('e', 0, { ts: undefined }), 'ts: is required'],
    [turn.event('e', 0, { ts: -1 }), 'ts: must be Unix milliseconds'],
    [turn.event('x'.repeat(257), 0), 'id: must be text of 1 to 256 bytes'],
    [turn.event('e', 0, { status: 'SECRET' }), 'status: expected one of'],
    [turn.event('e', 0, { content: { kind: 'function_response' } }), 'content.id: is required'],
    [
      turn.event('e', 0, { actions: { permissionDecision: { decision: 'SECRET' } } }),
      'actions.permissionDecision.decision',
    ],
    [turn.event('e', 0, { attributes: { SECRET: 1 } }), 'attributes: every value must be text'],
    [turn.attempt('a', 0, { completedAt: EPOCH - 1 }), 'completedAt: is before startedAt'],
    [turn.attempt('a', 0, { costBasis: 'priced' }), 'costUsd: is required when'],
    [turn.attempt('a', 0, { costBasis: 'unpriced', costUsd: 0 }), 'costUsd: is not allowed when'],
    [turn.attempt('a', 0, { usageBasis: 'missing' }), 'inputTokens: is not allowed when'],
    [turn.attempt('a', 0, { outputTokens: 1e12 }), 'outputTokens: must be a whole number'],
    [turn.attempt('a', 0, { schemaVersion: 2 }), 'schemaVersion: only version 1'],
    [
      turn.event('w', 0, { type: 'model_call_attempt_recorded', data: turn.attempt('a', 0, { modelId: '' }) }),
      'data.modelId',
    ],
    [receipt('r', '1', {}, { total_latency_ms: 'SECRET' }), 'total_latency_ms: expected number'],
    [receipt(undefined, '1'), 'receipt_id: is required'],
    [{ hello: 'SECRET' }, 'not a known record'],
  ])('%# names its field and repeats none of its content', async (record, message) => {
    const { rejections } = await server.append([record]);
    expect(rejections).toEqual([{ line: 1, code: 'INVALID', message: expect.stringContaining(message) }]);
    expect(rejections[0].message).not.toContain('SECRET');
  });

  test('cost no other record, and are named by their line', async () => {
    const good = (id) => JSON.stringify(inTurn('spared').event(id, 0));
    const deep = `{"a":${'['.repeat(200)}${']'.repeat(200)}}`;
    const result = await server.append([good('a'), '', '{"cut": ', '17', deep, good('b')].join('\n'));
    expect(counts(result)).toEqual([2, 0, 0, 3]);
    expect(result.rejections.map(({ line, code }) => [line, code])).toEqual([
      [3, 'MALFORMED'],
      [4, 'MALFORMED'],
      [5, 'TOO_LARGE'],
    ]);
  });

  test('are all counted, and the first 100 listed in order, conflicts among them', async () => {
    const records = Array.from({ length: 4200 }, (_, at) =>
      at % 2 ? { nothing: at } : receipt('contested', String(at)),
    );
    const result = await server.append(records);
    expect(counts(result)).toEqual([1, 0, 0, 4199]);
    expect(result.rejections.map((rejection) => rejection.line)).toEqual(
      Array.from({ length: 100 }, (_, at) => at + 2),
    );
  });

  test('count as unreadable once, and no longer when a valid one is stored, in either order', async () => {
    const damaged = inTurn('damaged');
    const bad = [
      damaged.event('e', 0, { ts: 'noon' }),
      damaged.attempt('a', 0, { step: -1 }),
      damaged.event(undefined, 0),
    ];
    await server.append([...bad, ...bad]);
    await server.append(bad);
    expect(await sessionOf(server, 'damaged')).toMatchObject({
      startedAt: null,
      coverage: { modelCalls: 'PARTIAL', unreadableRecords: 3 },
    });
    await server.append([damaged.event('e', 0), damaged.attempt('a', 0)]);
    await server.append(bad);
    expect((await sessionOf(server, 'damaged')).coverage.unreadableRecords).toBe(1);
  });
});

test('every line is counted somewhere, whatever other keys it has', async () => {
  const turn = inTurn('counted');
  const lines = [
    receipt('with batches', '1', {}, { batches: [] }),
    receipt('with spans', '1', {}, { resourceSpans: [{}] }),
    turn.attempt('a', 0, { batches: [{}], turnledger: 2 }),
    turn.event('e', 0, { resourceSpans: null }),
    { resourceSpans: [] },
    { batches: [{ scopeSpans: [{ spans: [] }] }] },
    { turnledger: 3, kind: 'event', record: {} },
  ];
  const result = await server.append(lines);
  expect(counts(result)).toEqual([4, 0, 2, 1]);
  expect(result.rejections[0].message).toContain('needs a newer turnledger');
});

describe('identity', () => {
  test('a resend may add facts and leave facts out, in either order', async () => {
    const [bare, full] = [(id) => inTurn(id).error('e', 0), (id) => inTurn(id).error('e', 0, 'why', 'E1')];
    expect(counts(await server.append([bare('up'), full('down'), receipt('grows', null)]))).toEqual([3, 0, 0, 0]);
    expect(counts(await server.append([full('up'), bare('down'), receipt('grows', '2')]))).toEqual([0, 3, 0, 0]);
    for (const id of ['up', 'down']) expect(await stepsOf(server, id)).toMatchObject([{ code: 'E1', message: 'why' }]);
    expect((await server.query(ReceiptDocument, { id: 'grows' })).inferenceReceipt.costUsd).toBe('2');
  });

  test('is the id within a session for events and attempts, and the id alone for receipts', async () => {
    const records = ['one', 'two'].flatMap((id) => [
      inTurn(id).event('same', 0),
      inTurn(id).attempt('same', 0),
      receipt('same', '1'),
    ]);
    expect(counts(await server.append(records))).toEqual([5, 1, 0, 0]);
    expect(counts(await server.append(records))).toEqual([0, 6, 0, 0]);
  });

  test('other content under a known id is a conflict, and the first stays', async () => {
    const turn = inTurn('conflict');
    await server.append([turn.error('e', 0, 'first'), receipt('conflict', '1')]);
    const { rejections } = await server.append([turn.error('e', 0, 'second'), receipt('conflict', '2', { tag: 'x' })]);
    expect(rejections).toMatchObject([
      { line: 1, code: 'CONFLICT', message: expect.stringMatching(/^error.message:/) },
      { line: 2, code: 'CONFLICT', message: expect.stringMatching(/^cost:/) },
    ]);
    expect(await sessionOf(server, 'conflict')).toMatchObject({
      coverage: { unreadableRecords: 0 },
      turns: { nodes: [{ failure: { message: 'first' } }] },
    });
    expect((await server.query(ReceiptDocument, { id: 'conflict' })).inferenceReceipt).toMatchObject({
      costUsd: '1',
      attributes: [],
    });
  });

  test('what is not stored cannot conflict', async () => {
    const text = (words) => inTurn('payload').event('e', 0, { content: { kind: 'text', text: words } });
    expect(
      counts(await server.append([text('a'), text('b'), receipt('noise', '0.50'), receipt('noise', 0.5)])),
    ).toEqual([2, 2, 0, 0]);
  });
});

describe('an attempt settled twice', () => {
  const provisional = { status: 'aborted', completedAt: EPOCH + 900, ...NO_TOKENS };
  test.each([
    ['a provisional record loses to an earlier settlement', { costUsd: 1 }, provisional, '1', 'duplicates'],
    ['a settlement replaces a provisional record', provisional, { costUsd: 1 }, '1', 'accepted'],
    ['the later completion wins', { costUsd: 1 }, { costUsd: 2, completedAt: EPOCH + 60 }, '2', 'accepted'],
    ['the earlier completion loses', { costUsd: 1 }, { costUsd: 2, completedAt: EPOCH + 40 }, '1', 'duplicates'],
    ['on a tie the later arrival wins', { costUsd: 1 }, { costUsd: 2 }, '2', 'accepted'],
  ])('%s, and a replay changes nothing', async (name, first, second, costUsd, counted) => {
    const [a, b] = [first, second].map((fields) => inTurn(name).attempt('a', 0, fields));
    await server.append([a]);
    expect((await server.append([b]))[counted]).toBe(1);
    expect(await server.append([b, a])).toMatchObject({ duplicates: 2 });
    expect((await sessionOf(server, name)).totals).toMatchObject({ attempts: 1, retries: 0, costUsd });
  });

  test('takes its old bounds and its old turn with it', async () => {
    await server.append([
      inTurn('moved', 'old').attempt('a', 0, { ...provisional, attributes: { a: '1' }, modelId: 'old' }),
    ]);
    await server.append([inTurn('moved', 'new').attempt('a', 100)]);
    expect(await sessionOf(server, 'moved')).toMatchObject({
      startedAt: '2026-03-10T12:00:00.100Z',
      endedAt: '2026-03-10T12:00:00.150Z',
      attributes: [{ name: 'a', value: '1' }],
      turns: { totalCount: 1, nodes: [{ turnId: 'new' }] },
    });
  });
});

test('events are ordered by ts, and only equal ones by arrival', async () => {
  const turn = inTurn('ordered');
  await server.append([turn.error('z', 5, 'x'), turn.error('last', 9, 'x')]);
  await server.append([turn.error('a', 5, 'x'), turn.error('first', 1, 'x')]);
  await server.append([{ ...turn.error('z', 5, 'x'), attributes: { touched: 'yes' } }]);
  expect((await stepsOf(server, 'ordered')).map((step) => step.stepId)).toEqual(['first', 'z', 'a', 'last']);
});

test('streaming chunks and other run events are skipped; unknown keys and kinds are dropped', async () => {
  const turn = inTurn('mixed');
  const result = await server.append([
    turn.event('chunk', 0, { partial: true }),
    turn.event('run', 0, { type: 'run_started', data: {} }),
    turn.event('wrapped', 0, {
      type: 'model_call_attempt_recorded',
      data: turn.attempt('a', 10, { callKind: 'novel', extra: 1 }),
    }),
    turn.event('novel', 20, {
      status: 'streaming',
      content: { kind: 'hologram' },
      actions: { toolRecovery: { kind: 'other' }, dance: 1 },
    }),
  ]);
  expect(counts(result)).toEqual([2, 0, 2, 0]);
  expect(await turnOf(server, 'mixed')).toMatchObject({
    status: 'OPEN',
    durationMs: 50,
    steps: { nodes: [{ callKind: 'novel' }] },
  });
});

describe('attributes', () => {
  test("come from the batch and the record, and the record's win", async () => {
    const turn = inTurn('tagged');
    await server.append([turn.event('a', 0, { attributes: { task_id: 'own' } }), turn.event('b', 1)], {
      'X-Turnledger-Attribute-Task-Id': 'batch',
      'X-Turnledger-Attribute-City': Buffer.from('Zürich').toString('latin1'),
    });
    const attributes = [
      { name: 'city', value: 'Zürich' },
      { name: 'task_id', value: 'batch' },
      { name: 'task_id', value: 'own' },
    ];
    expect(await sessionOf(server, 'tagged')).toMatchObject({ attributes, turns: { nodes: [{ attributes }] } });
  });

  test('are mended by sending again, which removes none', async () => {
    const records = [inTurn('mended').attempt('a', 0), inTurn('mended').event('e', 0), receipt('mended', '1')];
    const send = (attributes) => server.query(AppendDocument, { input: { records, attributes } });
    await send([
      { name: 'task_id', value: 'wrong' },
      { name: 'team', value: 'core' },
    ]);
    expect((await send([{ name: 'task_id', value: 'right' }])).ledgerAppend).toMatchObject({
      accepted: 0,
      duplicates: 3,
    });
    expect((await sessionOf(server, 'mended')).attributes).toEqual([
      { name: 'task_id', value: 'right' },
      { name: 'team', value: 'core' },
    ]);
    expect(await taskOf(server, 'wrong')).toBeNull();
    expect(await taskOf(server, 'right')).toMatchObject({ meter: 'RECEIPTS', otherMeter: { meter: 'ATTEMPTS' } });
  });

  test('cannot pass 64 by being sent again', async () => {
    const many = (prefix) => Object.fromEntries(Array.from({ length: 40 }, (_, at) => [prefix + at, 'x']));
    const { rejections } = await server.append([receipt('many', '1', many('a')), receipt('many', '1', many('b'))]);
    expect(rejections).toMatchObject([{ line: 2, code: 'INVALID', message: expect.stringContaining('limit of 64') }]);
  });
});

test.each([
  [
    'a byte-order mark, CRLF and blank lines',
    (records) => `\ufeff${jsonLines(records).replace('\n', '\r\n\r\n')}\r\n`,
    {},
  ],
  ['a pretty-printed array', (records) => JSON.stringify(records, null, 2), {}],
  ['gzip', (records) => gzipSync(jsonLines(records)), { 'content-encoding': 'gzip' }],
])('a body with %s reads as a clean one', async (name, write, headers) => {
  const records = [inTurn(name).error('e', 0, 'a "quoted" ] brace }'), inTurn(name).attempt('a', 0)];
  expect(counts(await server.append(write(records), headers))).toEqual([2, 0, 0, 0]);
  expect(counts(await server.append(records))).toEqual([0, 2, 0, 0]);
});
