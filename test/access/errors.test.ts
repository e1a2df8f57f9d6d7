import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { jsonLines, traceExport } from '../support/client.ts';
import { AppendDocument, SessionsDocument } from '../support/documents.generated.ts';
import { codeOf, postQuery, range, steadyReply, wholeTurn } from '../support/load.ts';
import { GPT_4O, inTrace } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

test('the metrics count records by outcome, and show latency and the pool', async () => {
  const records = wholeTurn('session', 'turn');
  await server.append([...records, records[0], { ...records[1], partial: true }, { nonsense: true }]);
  const metrics = await (await server.get('/metrics')).text();

  for (const [outcome, count] of Object.entries({ accepted: 5, duplicate: 1, skipped: 1, rejected: 1 })) {
    expect(metrics).toContain(`turnledger_records_total{outcome="${outcome}"} ${count}\n`);
  }
  expect(metrics).toContain('turnledger_request_duration_seconds_count{route="/v1/ledger",status="200"} 1\n');
  expect(metrics).toMatch(/turnledger_pool_connections{pool="\w+",state="waiting"} \d+\n/);
});

test.each([
  ['{ sessions(first: 1001) { totalCount } }', undefined, 'BAD_USER_INPUT'],
  ['{ sessions(after: "nonsense") { totalCount } }', undefined, 'BAD_USER_INPUT'],
  [SessionsDocument, { filter: { from: 'yesterday' } }, 'BAD_USER_INPUT'],
  [SessionsDocument, { first: null }, 'BAD_USER_INPUT'],
  ['{ nonsense }', undefined, 'GRAPHQL_VALIDATION_FAILED'],
  ['subscription { sessions { totalCount } }', undefined, 'GRAPHQL_VALIDATION_FAILED'],
  ['{', undefined, 'GRAPHQL_PARSE_FAILED'],
  ['query A { __typename } query B { __typename }', undefined, 'OPERATION_RESOLUTION_FAILURE'],
])("a client's mistake gets the same code on every run (%#)", async (query, variables, code) => {
  expect(codeOf(await steadyReply(server, query, variables))).toBe(code);
});

test.each([
  ['{ sessions(filter: { minCostUsd: "0.01", from: "2026-01-01T00:00:00Z" }) { totalCount } }'],
  ['query ($cost: Decimal = 0.01) { sessions(filter: { minCostUsd: $cost }) { totalCount } }'],
  ['query ($to: DateTime) { sessions(filter: { to: $to }) { totalCount } }', { to: '2027-01-01T00:00:00Z' }],
  ['query ($to: DateTime, $first: Int) { sessions(first: $first, filter: { to: $to }) { totalCount } }'],
  [
    'query ($filter: SessionFilter) { sessions(filter: $filter) { totalCount } }',
    { filter: { minCostUsd: 0.01, attributes: { name: 'task_id', value: 'task:session' } } },
  ],
  ['query ($no: Boolean!) { sessions { totalCount nodes @skip(if: $no) { id } } }', { no: true }],
])('arguments mean the same to a compiled query: %s', async (query, variables?) => {
  expect(await steadyReply(server, query, variables)).toEqual({ data: { sessions: { totalCount: 1 } } });
});

test('an error about a variable does not quote the record in it', async () => {
  for (const input of [
    { records: [{ text: 'private' }], extra: 1 },
    { record: { text: 'private' } },
    [[{ text: 'private' }]],
  ]) {
    const reply = await server.reply(AppendDocument, { input });
    expect(codeOf(reply)).toBe('BAD_USER_INPUT');
    expect(JSON.stringify(reply)).not.toContain('private');
  }
});

describe('with its tables gone', () => {
  const broken = useServer();

  test('the server masks the fault, and logs it under the request id', async () => {
    await sql`drop schema turnledger cascade`.execute(broken.project.store.writer);
    const spans = JSON.stringify(traceExport([inTrace(1)(1, 0, [0, 1], GPT_4O)]));
    const requests = [
      ...range(3).map(() => [500, () => postQuery(broken, '{ session(id: "x") { id } }')]),
      [500, () => postQuery(broken, AppendDocument, { input: { records: wholeTurn('session', 'turn') } })],
      [500, () => broken.post('/v1/ledger', 'application/x-ndjson', jsonLines(wholeTurn('session', 'turn')))],
      [500, () => broken.get('/v1/export')],
      // An exporter would drop its batch on a 500.
      [503, () => broken.post('/v1/traces', 'application/json', spans)],
    ];
    for (const [status, send] of requests) {
      const response = await send();
      const [requestId, body] = [response.headers.get('x-request-id'), await response.text()];
      expect([response.status, body]).toEqual([status, expect.stringContaining(requestId)]);
      expect(body).not.toContain('does not exist');
      expect(broken.logLines.map((line) => JSON.parse(line))).toContainEqual(
        expect.objectContaining({ level: 50, requestId, error: expect.objectContaining({ code: '42P01' }) }),
      );
    }
  });
});
