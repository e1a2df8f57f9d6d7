// When one trace holds several turns.
import { expect, test } from 'vitest';
import { sessionOf } from '../support/answers.ts';
import { EraseDocument, RebuildDocument } from '../support/documents.generated.ts';
import { AGENT, FAILS, GPT_4O, inSession, spanId, used } from '../support/records.ts';
import { newTrace, REMOTE, sendSpans, sendTrace, turnsOfTrace } from '../support/scoped-spans.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const call = (input, rest = {}) => ({ ...GPT_4O, ...used(input, 0), ...rest });
const placesOf = async (id) =>
  (await turnsOfTrace(server, id)).map((turn) => [turn.session.id, turn.turnId, turn.totals.cost.usd, turn.status]);

/** A queue worker's trace, in the order in which an exporter sends it. */
const worker = (span, first, second) => [
  span(3, 2, [11, 19], call(400)),
  span(2, 1, [10, 20], { ...AGENT, ...inSession(first), 'user.id': first }),
  span(5, 4, [31, 39], call(800)),
  span(4, 1, [30, 40], { ...AGENT, ...inSession(second), 'user.id': second }, FAILS),
  span(1, 0, [0, 99]),
];

test('two customers under one worker get a turn each, which the trace id finds', async () => {
  const { id, span } = newTrace();
  for (const each of worker(span, 'ada', 'bo')) await sendSpans(server, [each]);
  expect(await placesOf(id)).toEqual([
    ['ada', spanId(2), '0.001', 'COMPLETED'],
    ['bo', spanId(4), '0.002', 'FAILED'],
  ]);
  expect(await sessionOf(server, id)).toBeNull();
  expect(await sessionOf(server, 'ada')).toMatchObject({
    attributes: [{ name: 'user_id', value: 'ada' }],
    totals: { turns: 1, durationMs: 10, costUsd: '0.001' },
    turns: { nodes: [{ runId: id }] },
  });
});

test.each([
  ['session', (name) => ({ sessionId: name })],
  ['attribute', (name) => ({ attribute: { name: 'user_id', value: name } })],
])('erasing one customer by %s leaves the other', async (by, target) => {
  const [gone, kept] = [`gone by ${by}`, `kept by ${by}`];
  const id = await sendTrace(server, (span) => worker(span, gone, kept));
  expect((await server.query(EraseDocument, { input: target(gone) })).ledgerErase.sessions).toBe(1);
  const left = await turnsOfTrace(server, id);
  expect(left).toMatchObject([{ session: { id: kept }, status: 'FAILED', totals: { cost: { usd: '0.002' } } }]);
  expect(await sessionOf(server, gone)).toBeNull();
  expect(await (await server.get('/v1/export')).text()).not.toContain(gone);
  await server.query(RebuildDocument);
  expect(await turnsOfTrace(server, id)).toEqual(left);
});

test('a session that is named above the runs joins them again', async () => {
  const { id, span } = newTrace();
  await sendSpans(server, worker(span, 'cy', 'di').slice(0, -1));
  await sendSpans(server, [span(1, 0, [0, 99], inSession('above'))]);
  expect(await placesOf(id)).toEqual([['above', id, '0.003', 'FAILED']]);
  expect([await sessionOf(server, 'cy'), await sessionOf(server, 'di')]).toEqual([null, null]);
});

test('a step beneath no run goes to the session that it names, else to the earliest turn', async () => {
  const id = await sendTrace(server, (span) => [
    ...worker(span, 'ed', 'flo'),
    span(6, 1, [50, 60], call(4000, inSession('flo'))),
    span(7, 1, [70, 80], call(8000)),
  ]);
  expect((await placesOf(id)).map(([session, , usd]) => [session, usd])).toEqual([
    ['ed', '0.021'],
    ['flo', '0.012'],
  ]);
});

test.each([
  ['a minute apart are one turn', 60_010, {}, false, false],
  ['over a minute apart are two', 60_011, {}, false, true],
  ['over a minute apart are one again when their parent arrives', 60_011, {}, true, false],
  ['are two when it is remote', 20, REMOTE, false, true],
])('runs whose parent is absent: %s', async (_, start, fields, withParent, isSplit) => {
  const { id, span } = newTrace();
  await sendSpans(server, [span(2, 1, [0, 10], AGENT, fields), span(3, 1, [start, start + 10], AGENT, fields)]);
  if (withParent) await sendSpans(server, [span(1, 0, [0, 99_000])]);
  expect((await turnsOfTrace(server, id)).map((turn) => turn.turnId)).toEqual(isSplit ? [spanId(2), spanId(3)] : [id]);
  expect((await sessionOf(server, id)).totals.turns).toBe(isSplit ? 2 : 1);
});
