import { beforeAll, expect, test } from 'vitest';
import { everyAnswer, having, reportOf, sessionOf, taskOf } from '../support/answers.ts';
import { traceExport } from '../support/client.ts';
import { CauseCostsDocument } from '../support/documents.generated.ts';
import { hugeTurn, PATIENTLY, range, wholeTurn } from '../support/load.ts';
import { AGENT, GPT_4O, inSession, inTrace, inTurn, keyValues, traceId, used } from '../support/records.ts';
import { startTestServer, useServer } from '../support/server.ts';

const server = useServer();
beforeAll(() => server.stopJobs());

const BEING_SUMMED = { certainty: 'UNKNOWN', reasons: ['BEING_SUMMED'], unboundedParts: 1 };
const calls = (span, from, count) =>
  range(count).map((at) => span(from + at, 1, [at, at + 1], { ...GPT_4O, ...used(400, 0) }));

/** Changes whenever a row is written, even with the same values. */
const rowVersions = async (table, where = 'true') =>
  (await server.sql(`select xmin::text || ctid as version from turnledger.${table} where ${where}`)).map(
    (row) => row.version,
  );

test('a pending turn is right in its session and its task, and a gap in lists and reports', async () => {
  const tag = { 'x-turnledger-attribute-task-id': 'big' };
  await server.append(wholeTurn('quiet', 'turn'));
  await server.append([...hugeTurn('big', 0, 300), inTurn('big').status(0, 'failed')], tag);
  await server.append(hugeTurn('big', 300, 1), tag);

  const exact = { certainty: 'EXACT', usd: '0.301' };
  expect(await sessionOf(server, 'big')).toMatchObject({
    totals: { cost: exact },
    turns: { nodes: [{ totals: { attempts: 301 } }] },
  });
  expect(await taskOf(server, 'big')).toMatchObject({ cost: exact, events: { totalCount: 301 } });
  expect((await taskOf(server, 'task:quiet', { meter: 'ATTEMPTS' })).cost.certainty).toBe('EXACT');

  const lists = () =>
    server.query(`{ sessions(filter: {attributes: [{name: "task_id", value: "big"}]}) { nodes { totals { ...T } } }
      turns(filter: {status: [FAILED]}) { nodes { totals { ...T } } } } fragment T on Totals { attempts cost { certainty reasons unboundedParts } }`);
  const both = (totals) => ({ sessions: { nodes: [{ totals }] }, turns: { nodes: [{ totals }] } });
  expect(await lists()).toEqual(both({ attempts: 300, cost: BEING_SUMMED }));
  expect((await reportOf(server, 'ATTEMPTS', having('task_id', 'big'))).total).toMatchObject({
    requests: 300,
    cost: BEING_SUMMED,
  });
  expect((await reportOf(server, 'ATTEMPTS')).total.cost).toMatchObject({
    certainty: 'FLOOR',
    atLeastUsd: '0.01',
    unboundedParts: 1,
  });
  expect((await server.query(CauseCostsDocument)).failureCauses).toMatchObject([{ cost: BEING_SUMMED }]);

  await server.catchUp();
  expect(await lists()).toMatchObject(both({ attempts: 301, cost: { certainty: 'EXACT' } }));
});

test('a late parent moves a pending trace to a session that an older span names', async () => {
  const span = inTrace(1);
  await server.traces([
    span(1, 9000, [0, 9], { ...AGENT, ...inSession('first') }),
    span(9001, 9002, [5, 9], { ...AGENT, ...inSession('second') }),
    ...calls(span, 2, 2100),
  ]);
  await server.catchUp();
  expect((await sessionOf(server, 'first')).totals.attempts).toBe(2100);
  await server.traces([span(9002, 0, [0, 9]), span(9000, 9001, [0, 9])]);

  expect((await sessionOf(server, 'second')).totals.attempts).toBe(2100);
  expect(await sessionOf(server, 'first')).toBeNull();
  const { turns } = await server.query('{ turns(first: 9) { nodes { runId session { id } steps { totalCount } } } }');
  expect(turns.nodes).toContainEqual({ runId: traceId(1), session: { id: 'first' }, steps: { totalCount: 0 } });
  await server.catchUp();
});

test('reads write nothing, and a growing trace rewrites none of its requests', async () => {
  const span = inTrace(2);
  const ofTrace = `"bundleId" = '${traceId(2)}'`;
  const tag = { 'x-turnledger-attribute-task-id': 'growing' };
  await server.traces(calls(span, 2, 400), tag);
  const first = await rowVersions('attempt_requests', ofTrace);

  for (const round of range(30)) await server.traces(calls(span, 1000 + 3 * round, 3), tag);
  const everyVersion = () =>
    Promise.all(['attempt_requests', 'turns', 'sessions', 'pending', 'spans'].map((table) => rowVersions(table)));
  const before = await everyVersion();
  expect(before[3]).not.toEqual([]);
  expect((await sessionOf(server, traceId(2))).totals.attempts).toBe(490);
  expect((await taskOf(server, 'growing')).events.totalCount).toBe(490);
  await reportOf(server, 'ATTEMPTS');
  await (await server.get('/v1/export')).text();
  expect(await everyVersion()).toEqual(before);

  await server.catchUp();
  expect(await rowVersions('attempt_requests', ofTrace)).toEqual(expect.arrayContaining(first));
  expect(await rowVersions('attempt_requests', ofTrace)).toHaveLength(490);
});

test("reading another session's task loads none of a pending turn", async () => {
  const tight = await startTestServer({ maxRows: '100' });
  await tight.append([...wholeTurn('small', 'turn'), ...hugeTurn('huge', 0, 2100)]);
  expect((await taskOf(tight, 'task:small', { meter: 'ATTEMPTS' })).cost).toMatchObject({
    certainty: 'EXACT',
    usd: '0.01',
  });
  await tight.stop();
});

test("a large trace that is no agent's opens no sum", async () => {
  const span = inTrace(3);
  const before = await everyAnswer(server);
  await server.traces(range(2100).map((at) => span(at + 2, 1, [0, 1])));
  expect((await reportOf(server, 'ATTEMPTS')).total).toEqual(before.attempts.total);
});

test('the job catches up by itself, also with what another process left', async () => {
  const first = await startTestServer({}, server.store.location.kind === 'postgres' ? server.store : undefined);
  await (first.store === server.store ? server : first).append(hugeTurn('left', 0, 2100), {
    'x-turnledger-attribute-left': 'yes',
  });
  const reported = async () => (await reportOf(first, 'ATTEMPTS', having('left', 'yes'))).total.cost;
  await expect.poll(reported, PATIENTLY).toMatchObject({ certainty: 'EXACT', usd: '2.1' });
  await first.stop();
});

test('a request that a pending trace and a summed one both tell of counts once', async () => {
  const told = { ...GPT_4O, ...used(400, 0), ...inSession('told twice'), 'gen_ai.response.id': 'response' };
  const from = (name, spans) =>
    server.traces(traceExport(spans, { resource: { attributes: keyValues({ 'service.name': name }) } }));
  await from('app', [inTrace(70)(1, 0, [0, 900], inSession('told twice')), ...calls(inTrace(70), 2, 300)]);
  await from('app', [inTrace(70)(999, 1, [500, 600], told)]);
  await from('gateway', [inTrace(71)(1, 0, [510, 590], told)]);
  const attempts = async () => (await sessionOf(server, 'told twice')).turns.nodes.map((turn) => turn.totals.attempts);
  expect(await attempts()).toEqual([301, 0]);
  await server.catchUp();
  expect(await attempts()).toEqual([301, 0]);
});
