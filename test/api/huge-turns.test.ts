import { expect, test } from 'vitest';
import { decodeRecord, projectSessionTrace } from '../../src/index.ts';
import { having, reportOf, sessionOf, taskOf } from '../support/answers.ts';
import { EraseDocument } from '../support/documents.generated.ts';
import { PATIENTLY } from '../support/load.ts';
import { AGENT, GPT_4O, inSession, inTrace, inTurn, toolNamed, traceId, used } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);

test('one turn of 200,000 records projects without a server', () => {
  const turn = inTurn('huge');
  const decoded = (records) => records.map((record) => decodeRecord(record).record);
  const trace = projectSessionTrace({
    sessionId: 'huge',
    events: decoded(
      range(0, 75_000).flatMap((at) => [
        turn.dispatch(`d${at}`, at, { callId: 'reused' }),
        turn.result('reused', at + 75_000, true),
      ]),
    ),
    attempts: decoded(
      range(0, 50_000).map((at) =>
        turn.attempt(`a${at}`, at, { logicalCallId: 'call', attempt: at, costUsd: '0.000001' }),
      ),
    ),
  });
  expect(trace.totals).toMatchObject({ failedToolCalls: 75_000, retries: 49_999, cost: 50_000_000_000n });
});

test('every read of a huge turn sees totals that agree with its steps, while it grows', async () => {
  const turn = inTurn('growing');
  const tools = (from, to) => range(from, to).map((at) => turn.dispatch(`d${at}`, at));
  await server.append(tools(0, 2500));
  const look = async () => {
    const { session } = await server.query(
      '{ session(id: "growing") { totals { toolCalls } turns { nodes { steps(first: 0) { totalCount } } } } }',
    );
    expect(session.turns.nodes[0].steps.totalCount).toBe(session.totals.toolCalls);
    return session.totals.toolCalls;
  };
  await Promise.all(
    range(0, 3).map(async (writer) => {
      for (const round of range(0, 5)) {
        const from = 2500 + (writer * 5 + round) * 10;
        await server.append(tools(from, from + 10));
        expect(await look()).toBeGreaterThanOrEqual(2510 + round * 10);
      }
    }),
  );
  expect(await look()).toBe(2650);
});

test('a huge trace moves to the session that its last span names, for every kind of read', async () => {
  const span = inTrace(1);
  const calls = (from, to) => range(from, to).map((id) => span(id, 1, [id, id + 1], { ...GPT_4O, ...used(400, 0) }));
  await server.traces(calls(2, 2102));
  await server.traces(calls(2092, 2202));
  await server.traces([span(1, 0, [0, 3000], { ...AGENT, ...inSession('named late'), task_id: 'late' })]);
  expect((await server.query('{ session(id: "named late") { totals { attempts costUsd } } }')).session.totals).toEqual({
    attempts: 2200,
    costUsd: '2.2',
  });
  expect(await sessionOf(server, traceId(1))).toBeNull();

  await server.traces(calls(2202, 2302));
  expect((await taskOf(server, 'late')).costUsd).toBe('2.3');
  const reported = async () => (await reportOf(server, 'ATTEMPTS', having('task_id', 'late'))).total.knownCostUsd;
  await expect.poll(reported, PATIENTLY).toBe('2.3');
  await server.traces([span(9999, 1, [0, 1], { ...toolNamed('last'), 'user.id': 'leaving' })]);
  const { ledgerErase } = await server.query(EraseDocument, {
    input: { attribute: { name: 'user_id', value: 'leaving' } },
  });
  expect(ledgerErase.sessions).toBe(1);
  expect((await reportOf(server, 'ATTEMPTS', having('task_id', 'late'))).total.requests).toBe(0);
});

test('a chain 50,000 spans deep counts its one request once', async () => {
  const span = inTrace(2);
  const link = (id) =>
    span(
      id,
      id - 1,
      [0, 9],
      id % 2 ? { ...GPT_4O, ...used(400, 0) } : { [`turnledger.attribute.level${id % 100}`]: 'x' },
    );
  await server.traces(
    [span(1, 0, [0, 9], { ...AGENT, ...inSession('deep') }), ...range(2, 50_002).map(link)].toReversed(),
  );
  expect((await sessionOf(server, 'deep')).totals).toMatchObject({ attempts: 1, costUsd: '0.001' });
});
