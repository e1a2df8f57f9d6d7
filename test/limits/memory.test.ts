import { gzipSync } from 'node:zlib';
import protobuf from 'protobufjs';
import { expect, onTestFinished, test } from 'vitest';
import { jsonLines, traceExport } from '../support/client.ts';
import { AppendDocument } from '../support/documents.generated.ts';
import { postQuery, range, wholeTurn } from '../support/load.ts';
import { spawnServer } from '../support/processes.ts';
import { GPT_4O, inTrace, inTurn } from '../support/records.ts';
import { emptyStore } from '../support/stores.ts';

const MIB = 2 ** 20;
const [LINES, JSON_TYPE, PROTOBUF] = ['application/x-ndjson', 'application/json', 'application/x-protobuf'];

/** A server with a capped heap, which must still take records when the test is over. */
async function withCappedServer(heapMib, use) {
  const store = await emptyStore();
  onTestFinished(store.drop);
  const server = await spawnServer(store.args, { nodeArgs: [`--max-old-space-size=${heapMib}`] });
  await use(server);
  expect((await server.get('/health')).status).toBe(200);
  expect(await server.append(wholeTurn('afterwards', 'turn'))).toMatchObject({ accepted: 5 });
}

async function expectAnswer(pending, status, text) {
  const response = await pending;
  expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(text)]);
}

const emptyObjects = (count) => `[${'{},'.repeat(count - 1)}{}]`;
const eventWith = (id, payload) =>
  `${JSON.stringify(inTurn('session').event(id, 0)).slice(0, -1)},"payload":${payload}}`;
const appendOf = (records) =>
  `{"query":${JSON.stringify(String(AppendDocument))},"variables":{"input":{"records":${records}}}}`;
const inField = (id, bytes) =>
  protobuf.Writer.create()
    .uint32(id * 8 + 2)
    .bytes(bytes)
    .finish();
const emptySpans = (count) => inField(1, inField(2, Buffer.alloc(count * 2, '1200', 'hex')));

test('bodies and records past their size are refused, a gzip bomb included', () =>
  withCappedServer(256, async (server) => {
    const member = gzipSync(Buffer.alloc(16 * MIB, ' '));
    const fourGib = Buffer.concat(range(256).map(() => member));
    for (const path of ['/v1/ledger', '/v1/traces', '/graphql']) {
      const gzipped = (body) => server.post(path, JSON_TYPE, body, { 'content-encoding': 'gzip' });
      await expectAnswer(gzipped(fourGib), 413, '64 MiB');
      await expectAnswer(gzipped(member.subarray(0, 100)), 400, 'gzip');
      await expectAnswer(server.post(path, JSON_TYPE, Buffer.alloc(64 * MIB + 1, ' ')), 413, '64 MiB');
    }
    const ofSize = (id, bytes) => eventWith(id, `"${'x'.repeat(bytes - eventWith(id, '""').length)}"`);
    expect(await server.append(ofSize('at', 32 * MIB))).toMatchObject({ accepted: 1 });
    expect(await server.append(`${ofSize('past', 32 * MIB + 1)}\n${eventWith('small', 0)}`)).toMatchObject({
      accepted: 1,
      rejections: [{ line: 1, code: 'TOO_LARGE', message: expect.stringContaining('32 MiB') }],
    });
  }));

test('bodies that would swell when parsed are refused unparsed', () =>
  withCappedServer(256, async (server) => {
    const crowd = emptyObjects(10_000_000);
    const limit = '5,000,000 values';
    await expectAnswer(server.post('/v1/ledger', LINES, eventWith('crowded', crowd)), 200, limit);
    await expectAnswer(server.post('/graphql', JSON_TYPE, appendOf(crowd)), 413, limit);
    await expectAnswer(server.post('/graphql', JSON_TYPE, appendOf('['.repeat(10e6))), 413, 'nested');
    await expectAnswer(server.post('/v1/traces', JSON_TYPE, `{"resourceSpans":${crowd}}`), 413, limit);
    await expectAnswer(server.post('/v1/traces', PROTOBUF, emptySpans(30e6)), 413, limit);

    const span = inTrace(1)(1, 0, [0, 1], { ...GPT_4O, metadata: `{"list":${crowd}}` });
    await expectAnswer(server.post('/v1/traces', JSON_TYPE, JSON.stringify(traceExport([span]))), 200, '{}');
  }));

test('bodies just within the limit on values fit in the heap, however many come at once', () =>
  withCappedServer(512, async (server) => {
    const body = appendOf(`[${eventWith('crowded', emptyObjects(2_400_000))}]`);
    const statuses = await Promise.all(
      range(6).map(async () => (await server.post('/graphql', JSON_TYPE, body)).status),
    );
    expect(statuses).toContain(200);
    expect(statuses.filter((status) => status !== 200 && status !== 503)).toEqual([]);
    await expectAnswer(server.post('/v1/traces', PROTOBUF, emptySpans(1_600_000)), 200, 'traceId');
  }));

test('/health answers while millions of junk lines are rejected', () =>
  withCappedServer(256, async (server) => {
    const junk = 'x\n'.repeat(2_000_000) + '{x}\n{}\n'.repeat(20_000) + jsonLines(wholeTurn('session', 'turn'));
    let [isDone, checks] = [false, 0];
    const appended = server.append(junk).finally(() => {
      isDone = true;
    });
    for (; !isDone; checks++) expect(await (await server.get('/health')).json()).toEqual({ status: 'ok' });

    expect(checks).toBeGreaterThan(20);
    expect(await appended).toMatchObject({ accepted: 5, rejected: 2_040_000, rejections: { length: 100 } });
  }));

test('large queries do not pile up in the cache', () =>
  withCappedServer(256, async (server) => {
    for (const index of range(20)) {
      await expectAnswer(postQuery(server, `{ a${index}: __typename } ${'#\n'.repeat(200_000)}`), 200, 'Query');
    }
  }));
