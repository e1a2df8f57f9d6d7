import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { everyAnswer, reportOf, sessionOf } from '../support/answers.ts';
import { EraseDocument, SessionsDocument } from '../support/documents.generated.ts';
import { AGENT, GPT_4O, inSession, inTrace, inTurn, iso, receipt, traceId, used } from '../support/records.ts';
import { startTestServer, type TestServer } from '../support/server.ts';

const records = [
  inTurn('old').attempt('a', 0, { costUsd: 1, attributes: { customer: 'acme' } }),
  inTurn('old').event('bad', 0, { ts: 'x' }),
  inTurn('shared', 'one').attempt('a', 0, { costUsd: 2, attributes: { customer: 'acme' } }),
  inTurn('shared', 'two').attempt('b', 5000, { costUsd: 4, attributes: { customer: 'globex' } }),
  receipt('of old', '1', { session_id: 'old' }, { timestamp: iso(9000) }),
  receipt('of acme', '2', { customer: 'acme' }, { timestamp: iso(999) }),
  receipt('other', '4', {}, { timestamp: iso(1000) }),
];
const spans = [
  inTrace(1)(1, 0, [0, 9], { ...AGENT, ...inSession('old') }),
  inTrace(1)(2, 1, [1, 8], { ...GPT_4O, ...used(0, 800_000) }),
];

let server: TestServer;
const send = async () => [await server.append(records), await server.traces(spans)];
const exported = async () => (await server.get('/v1/export')).text();
beforeEach(async () => {
  server = await startTestServer();
  await send();
});
afterEach(() => server.stop());

test.each([
  ['session', { sessionId: 'old' }, { sessions: 1, receipts: 1, sharedSessions: 0 }, ['shared'], '6', '6'],
  [
    'attribute',
    { attribute: { name: 'customer', value: 'acme' } },
    { sessions: 2, receipts: 1, sharedSessions: 1 },
    [],
    null,
    '5',
  ],
  ['age', { before: iso(1000) }, { sessions: 1, receipts: 1, sharedSessions: 0 }, ['shared'], '6', '5'],
])(
  'erasing by %s takes whole sessions and matching receipts, until they are sent again',
  async (_, input, erased, left, attempts, receipts) => {
    const before = await everyAnswer(server);
    expect((await server.query(EraseDocument, { input: { ...input, dryRun: true } })).ledgerErase).toEqual({
      ...erased,
      otherTraces: 0,
    });
    expect(await everyAnswer(server)).toEqual(before);

    expect((await server.query(EraseDocument, { input })).ledgerErase).toEqual({ ...erased, otherTraces: 0 });
    expect((await server.query(SessionsDocument)).sessions.nodes.map((session) => session.id)).toEqual(left);
    expect((await reportOf(server, 'ATTEMPTS')).total.knownCostUsd).toBe(attempts);
    expect((await reportOf(server, 'RECEIPTS')).total.knownCostUsd).toBe(receipts);

    await send();
    expect(await everyAnswer(server)).toEqual(before);
  },
);

test('erasing everything leaves no row in any table', async () => {
  await server.append(
    Array.from({ length: 450 }, (_, at) => inTurn(`many ${at}`).event('e', 0, { attributes: { n: String(at) } })),
  );
  await server.append([inTurn('only bad').event('e', 0, { status: 'odd' }), receipt('bad', 'x', { n: 'bad' })]);
  await server.traces([inTrace(9)(1, 0, [0, 9], { task_id: 'hidden' })]);
  expect((await server.query(EraseDocument, { input: { before: iso(10_000) } })).ledgerErase.sessions).toBe(453);
  const { writer } = server.project.store;
  const tables = (await writer.introspection.getTables()).filter(
    ({ schema, name }) => schema === 'turnledger' && !name.startsWith('migrations'),
  );
  expect(tables.length).toBeGreaterThan(5);
  for (const { name } of tables)
    expect([name, await writer.selectFrom(`turnledger.${name}`).selectAll().execute()]).toEqual([name, []]);
});

describe('leaves nothing in the export', () => {
  const span = inTrace(7);
  const user = { 'user.id': 'GONE' };
  const byUser = { attribute: { name: 'user_id', value: 'GONE' } };
  const call = { ...GPT_4O, ...used(0, 100_000) };

  test.each([
    ['of a trace that shows nowhere, by attribute', [span(1, 0, [0, 9], user), span(2, 1, [1, 2])], byUser, 1],
    ['of a trace that shows nowhere, by age', [span(1, 0, [-9000, -8000], user)], { before: iso(-7000) }, 1],
    [
      'of a trace that shows nowhere, by a session that an inner span names',
      [span(1, 0, [0, 9], { ...inSession('outer'), ...user }), span(2, 1, [1, 2], inSession('inner'))],
      { sessionId: 'inner' },
      1,
    ],
    ['of a bad span', [span(1, 0, [0, 9], { ...call, ...used(-1, 0), ...user })], byUser, 0],
  ])('%s', async (_, sent, input, otherTraces) => {
    await server.traces(sent);
    expect(await exported()).toContain('GONE');
    expect((await server.query(EraseDocument, { input })).ledgerErase).toMatchObject({ otherTraces });
    expect(await exported()).not.toContain(traceId(7));
    expect(JSON.stringify(await server.sql('select * from turnledger.attribute_sets'))).not.toContain('GONE');
    expect((await reportOf(server, 'ATTEMPTS')).total.knownCostUsd).toBe('15');
  });

  test("of a session that only an inner span names, and leaves the rest of the other's turn", async () => {
    await server.traces([
      span(1, 0, [0, 9], { ...AGENT, ...inSession('outer') }),
      span(2, 1, [1, 2], call),
      span(3, 1, [3, 8], { ...AGENT, ...inSession('GONE') }),
      span(4, 3, [4, 5], { ...call, ...user }),
    ]);
    await server.query(EraseDocument, { input: { sessionId: 'GONE' } });
    expect(await exported()).not.toContain('GONE');
    expect((await sessionOf(server, 'outer')).totals).toMatchObject({ attempts: 1, costUsd: '1' });
  });

  test("of a value that a nearer one hid, and leaves that one's turn", async () => {
    const kept = span(1, 0, [0, 9], { ...call, ...inSession('kept'), 'user.id': 'stays' });
    await server.traces([kept], { 'x-turnledger-attribute-user-id': 'GONE' });
    expect((await server.query(EraseDocument, { input: byUser })).ledgerErase).toMatchObject({
      sessions: 0,
      otherTraces: 1,
    });
    expect(await exported()).not.toContain('GONE');
    expect((await sessionOf(server, 'kept')).totals.costUsd).toBe('1');
  });

  test('of unreadable records and receipts, nor of a tag that was mended', async () => {
    const attributes = { user_id: 'GONE' };
    await server.append([inTurn('bad').attempt('a', 0, { step: -1, attributes }), receipt('bad', 'x', attributes)]);
    await server.append([inTurn('mended').attempt('a', 0, { attributes })]);
    await server.append([inTurn('mended').attempt('a', 0, { attributes: { user_id: 'right' } })]);
    expect((await server.query(EraseDocument, { input: byUser })).ledgerErase).toMatchObject({
      sessions: 1,
      receipts: 1,
    });
    expect(await exported()).not.toContain('GONE');
    expect(JSON.stringify(await server.sql('select * from turnledger.attribute_sets'))).not.toContain('GONE');
    expect(await sessionOf(server, 'mended')).not.toBeNull();
  });
});

test.each([{}, { sessionId: 'old', before: iso(0) }])('%j is refused: exactly one target is needed', async (input) => {
  const { errors } = await server.reply(EraseDocument, { input });
  expect(errors).toMatchObject([
    { message: expect.stringContaining('exactly one'), extensions: { code: 'BAD_USER_INPUT' } },
  ]);
});
