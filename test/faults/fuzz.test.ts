import * as fc from 'fast-check';
import protobuf from 'protobufjs';
import { beforeAll, expect, test } from 'vitest';
import { decodeId, encodeId } from '../../src/model/ids.ts';
import { traceExport } from '../support/client.ts';
import { expectFreshSummaries, postQuery, range, wholeTurn } from '../support/load.ts';
import { AGENT, EPOCH, GPT_4O, inSession, inTrace, inTurn, toolNamed, used } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
beforeAll(() => server.append([...wholeTurn('a', 'one'), ...wholeTurn('a', 'two'), ...wholeTurn('b', 'one')]));

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const check = (numRuns, arbitrary, holds) =>
  fc.assert(fc.property(arbitrary, holds), { seed: SEED, numRuns, endOnFailure: true });

const AWKWARD = [
  undefined,
  null,
  '',
  '\0',
  '\ud800',
  '__proto__',
  "'\\",
  'x'.repeat(3000),
  -1,
  0,
  0.5,
  2 ** 31,
  2 ** 53,
  1e308,
  '1e400',
  '9'.repeat(19),
  [],
  {},
  true,
];
const anyValue = fc.oneof(fc.constantFrom(...AWKWARD), fc.constantFrom(...AWKWARD), fc.jsonValue({ maxDepth: 2 }));

const placesIn = (value) =>
  typeof value === 'object' && value
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

/** A good value with up to three of its parts replaced, so that it gets past the first check. */
const damaged = (good) =>
  fc
    .tuple(good, fc.array(fc.tuple(fc.noBias(fc.nat()), anyValue), { minLength: 1, maxLength: 3 }))
    .map(([original, edits]) => {
      const copy = structuredClone(original);
      const places = placesIn(copy);
      for (const [index, value] of edits) {
        const [parent, key] = places[index % places.length];
        parent[key] = structuredClone(value);
      }
      return copy;
    });

const withBytesChanged = (good) =>
  fc.tuple(good, fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(255)), { maxLength: 3 })).map(([bytes, edits]) => {
    const copy = Buffer.from(bytes);
    for (const [index, byte] of edits) copy[index % copy.length] = byte;
    return copy;
  });

const serial = fc.noBias(fc.integer({ min: 1, max: 300 }));
const record = fc.tuple(serial, fc.noBias(fc.nat(7))).map(([number, kind]) => {
  const [sessionId, turnId] = [`session${number % 5}`, `turn${number}`];
  const turn = inTurn(sessionId, turnId);
  const details = {
    httpStatus: 500,
    contextWindow: 1000,
    cacheReadInputTokens: 5,
    timeToFirstTokenMs: 1,
    errorClass: 'E',
  };
  const others = [
    turn.usage(5),
    turn.error(`e${number}`, 5, 'message', 'code'),
    turn.attempt(`a${number}`, 5, details),
  ];
  return [...wholeTurn(sessionId, turnId), ...others][kind];
});
const trace = serial.map((number) => {
  const span = inTrace(number);
  return traceExport([
    span(1, 0, [0, 9], { ...AGENT, ...inSession('traced') }),
    span(2, 1, [1, 2], { ...GPT_4O, ...used(10, 5) }),
    span(3, 1, [3, 4], toolNamed('shell'), { status: { code: 2, message: 'failed' } }),
  ]);
});

function protobufTrace(number) {
  const message = (id, ...parts) =>
    protobuf.Writer.create()
      .uint32(id * 8 + 2)
      .bytes(Buffer.concat(parts.map((part) => Buffer.from(part))))
      .finish();
  const time = (id, ms) =>
    protobuf.Writer.create()
      .uint32(id * 8 + 1)
      .fixed64(ms * 1e6)
      .finish();
  const attributes = Object.entries(GPT_4O).map(([key, value]) =>
    message(9, message(1, key), message(2, message(1, value))),
  );
  const ids = [message(1, String(number).padStart(16)), message(2, '12345678')];
  return message(1, message(2, message(2, ...ids, time(7, EPOCH), time(8, EPOCH + 5), ...attributes)));
}

async function statusOf(pending) {
  const response = await pending;
  const body = await response.text();
  expect([200, 400], body + server.logLines.findLast((line) => line.includes('failed'))).toContain(response.status);
  return response.status;
}

test('each damaged record gets one outcome', () =>
  check(25, fc.array(damaged(record), { minLength: 60, maxLength: 60 }), async (records) => {
    const { accepted, duplicates, skipped, rejected } = await server.append(records);
    expect(accepted + duplicates + skipped + rejected).toBe(60);
  }));

test('damaged text and OTLP are stored or refused, and are never a fault of ours', async () => {
  const asText = (good) => good.map((value) => JSON.stringify(value));
  for (const [path, type, bodies, expected] of [
    ['/v1/ledger', 'application/x-ndjson', withBytesChanged(asText(fc.array(record, { minLength: 2 }))), [200]],
    ['/v1/traces', 'application/json', fc.oneof(asText(damaged(trace)), withBytesChanged(asText(trace))), [200, 400]],
    [
      '/v1/traces',
      'application/x-protobuf',
      fc.oneof(withBytesChanged(serial.map(protobufTrace)), fc.uint8Array()),
      [200, 400],
    ],
  ]) {
    const statuses = new Set();
    await check(80, bodies, async (body) => void statuses.add(await statusOf(server.post(path, type, body))));
    expect([...statuses].sort()).toEqual(expected);
  }
});

test('a damaged GraphQL request is never a fault of ours', () => {
  const query = 'query Q($filter: TurnFilter, $first: Int!) { turns(filter: $filter, first: $first) { totalCount } }';
  const filter = {
    from: '2026-01-01T00:00:00Z',
    toolName: 'shell',
    status: ['OPEN'],
    attributes: [{ name: 'a', value: 'b' }],
  };
  const request = { query, operationName: 'Q', variables: { filter, first: 1 }, extensions: {} };
  return check(100, damaged(fc.constant(request)), async (body) => {
    await statusOf(server.post('/graphql', 'application/json', JSON.stringify(body)));
  });
});

test.each([
  'sessions(PAGE',
  'sessions(orderBy: COST, PAGE',
  'turns(PAGE',
  'turns(orderBy: COST, PAGE',
  'turns(orderBy: DURATION, PAGE',
  'session(id: "a") { turns(PAGE }',
  'session(id: "a") { turns(first: 1) { nodes { steps(PAGE } } }',
  'taskTransaction(taskId: "task:a", meter: ATTEMPTS) { events(PAGE }',
  'taskTransaction(taskId: "task:a", meter: RECEIPTS) { events(PAGE }',
  'taskTransaction(taskId: "task:a") { sessions(PAGE }',
  'usageReport(meter: ATTEMPTS, groupBy: [{ dimension: DAY }, { dimension: SESSION }]) { groups(PAGE }',
])('a forged cursor of %s is a page or a mistake', async (list) => {
  const query = `query ($after: String) { ${list.replace('PAGE', 'first: 1, after: $after) { pageInfo { endCursor } }')} }`;
  const [, cursor] = /"endCursor":"(.*?)"/.exec(JSON.stringify(await server.query(query)));
  const [prefix, parts] = [...cursor.matchAll(/_/g)]
    .flatMap(({ index }) =>
      range(8).map((count) => [cursor.slice(0, index), decodeId(cursor.slice(0, index), cursor, count + 1)]),
    )
    .find(([, decoded]) => decoded);
  const forged = damaged(fc.constant(parts)).map((changed) =>
    encodeId(
      prefix,
      changed.map((part) => (typeof part === 'string' ? part : JSON.stringify(part))),
    ),
  );
  await check(25, fc.oneof({ arbitrary: forged, weight: 4 }, fc.string({ unit: 'binary' })), async (after) => {
    expect(await statusOf(postQuery(server, query, { after }))).toBe(200);
  });
});

test('whatever was stored can be read, and equals a fresh projection', () => expectFreshSummaries(server));
