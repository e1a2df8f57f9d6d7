import { expect, onTestFinished, test } from 'vitest';
import { having, reportOf, taskOf } from '../support/answers.ts';
import { traceExport } from '../support/client.ts';
import { EraseDocument, RebuildDocument } from '../support/documents.generated.ts';
import { range } from '../support/load.ts';
import { spawnServer } from '../support/processes.ts';
import { AGENT, GPT_4O, inSession, inTrace, inTurn, keyValues, used } from '../support/records.ts';
import { emptyStore } from '../support/stores.ts';

const span = inTrace(1);
const call = (id) => span(id, 1, [id, id + 1], { ...GPT_4O, ...used(400, 0) });
const WIDE = Object.fromEntries(range(60).map((at) => [`turnledger.attribute.a${at}`, String(at).padEnd(1000, 'x')]));

async function serverWithHeap(heapMib) {
  const store = await emptyStore();
  onTestFinished(store.drop);
  return spawnServer(store.args, { nodeArgs: [`--max-old-space-size=${heapMib}`] });
}

async function expectReadAndErased(server, attempts) {
  const totals = `totals { attempts }`;
  const { session } = await server.query(
    `{ session(id: "heavy") { ${totals} attributes { name } turns { nodes { steps { totalCount } } } } }`,
  );
  expect(session.totals).toEqual({ attempts });
  expect((await taskOf(server, 'heavy')).events.totalCount).toBe(attempts);
  await server.catchUp();
  expect((await server.query(`{ sessions { nodes { ${totals} } } }`)).sessions.nodes).toEqual([
    { totals: { attempts } },
  ]);
  expect((await reportOf(server, 'ATTEMPTS', having('task_id', 'heavy'))).total.requests).toBe(attempts);
  let lines = 0;
  for await (const chunk of (await server.get('/v1/export')).body)
    lines += Buffer.from(chunk).toString('latin1').split('\n').length - 1;
  expect(lines).toBeGreaterThanOrEqual(attempts);
  expect((await server.query(RebuildDocument)).summariesRebuild.sessions).toBe(1);
  expect((await server.query(EraseDocument, { input: { sessionId: 'heavy' } })).ledgerErase.sessions).toBe(1);
  expect(await (await server.get('/v1/export')).text()).toBe('');
  return session;
}

const root = (attributes = {}) =>
  span(1, 0, [0, 1], { ...AGENT, ...inSession('heavy'), task_id: 'heavy', ...attributes });

test('20,000 requests that inherit 60 KB of attributes from their root take that memory once', async () => {
  const server = await serverWithHeap(256);
  await server.traces(range(20_000).map((at) => call(at + 2)));
  await server.traces([root(WIDE)]);
  expect((await expectReadAndErased(server, 20_000)).attributes).toHaveLength(61);
});

test('so do those that have them from their resource', async () => {
  const server = await serverWithHeap(256);
  const spans = [...range(5000).map((at) => call(at + 2)), root()];
  await server.traces(traceExport(spans, { resource: { attributes: keyValues(WIDE) } }));
  await expectReadAndErased(server, 5000);
});

test('a full turn refuses more, says so in its cost, and can still be read and erased', async () => {
  const server = await serverWithHeap(1024);
  // Each weighs 64 records: itself, and 63 attributes that no other has.
  const weighty = (at) => {
    const attributes = Object.fromEntries(range(63).map((name) => [`a${name}`, String(at)]));
    return inTurn('heavy').attempt(`a${at}`, at, { costUsd: 1, attributes });
  };
  const result = await server.append(range(4000).map(weighty), { 'x-turnledger-attribute-task-id': 'heavy' });
  expect(result).toMatchObject({ accepted: 3906, rejected: 94 });
  expect(result.rejections[0]).toMatchObject({ code: 'TOO_LARGE', message: expect.stringContaining('250,000') });
  expect(await server.append([weighty(0), inTurn('other').event('e', 0)])).toMatchObject({
    accepted: 1,
    duplicates: 1,
  });
  await server.query(EraseDocument, { input: { sessionId: 'other' } });
  expect((await taskOf(server, 'heavy')).cost).toMatchObject({ certainty: 'FLOOR', reasons: ['UNREADABLE_RECORDS'] });
  await expectReadAndErased(server, 3906);
});
