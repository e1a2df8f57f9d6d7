import { gzipSync } from 'node:zlib';
import { JsonLogsSerializer, ProtobufLogsSerializer } from '@opentelemetry/otlp-transformer';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { expect, test } from 'vitest';
import { claudeLogs, logExport } from '../support/agent-logs.ts';
import { sessionOf } from '../support/answers.ts';
import { clientFor, traceExport } from '../support/client.ts';
import { AGENT, inTrace } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const TOKEN = 'a-write-token-of-some-length';
const server = useServer({ attributeKeys: 'user.email' });
const guarded = useServer({ writeTokens: TOKEN });
const [PROTOBUF, JSON_TYPE] = ['application/x-protobuf', 'application/json'];

const resource = resourceFromAttributes({ 'service.name': 'claude-code' });
const instrumentationScope = { name: 'com.anthropic.claude_code.events' };
const sdkLog = (body, attributes, seconds = 1_780_000_000) => {
  const hrTime = [seconds, 123_456_000];
  return {
    resource,
    instrumentationScope,
    hrTime,
    hrTimeObserved: hrTime,
    body,
    attributes,
    droppedAttributesCount: 0,
  };
};

test.each([
  [PROTOBUF, 'identity', ProtobufLogsSerializer],
  [PROTOBUF, 'gzip', ProtobufLogsSerializer],
  [JSON_TYPE, 'identity', JsonLogsSerializer],
  [JSON_TYPE, 'gzip', JsonLogsSerializer],
])("the SDK's logs as %s, %s", async (type, encoding, serializer) => {
  const id = `${type} ${encoding} é`;
  const request = { 'session.id': id, 'prompt.id': 'p', 'user.email': 'ada@example.com', model: 'claude-sonnet-4-5' };
  const bytes = serializer.serializeRequest([
    sdkLog({ nested: [{ any: 'thing' }] }, { list: [1, 2] }),
    sdkLog('claude_code.api_request', { ...request, input_tokens: 3e9, output_tokens: 5, cost_usd: 0.25 }),
    sdkLog('claude_code.api_request', { ...request, input_tokens: -1 }, 1_780_000_001),
  ]);
  const body = encoding === 'gzip' ? gzipSync(bytes) : bytes;
  const response = await server.post('/v1/logs', type, body, { 'content-encoding': encoding });
  const { partialSuccess } = serializer.deserializeResponse(new Uint8Array(await response.arrayBuffer()));
  expect([response.status, Number(partialSuccess.rejectedLogRecords)]).toEqual([200, 1]);
  expect(partialSuccess.errorMessage).toMatch(/^log 3: input_tokens/);
  expect(await sessionOf(server, id)).toMatchObject({
    startedAt: '2026-05-28T20:26:40.123456Z',
    attributes: expect.arrayContaining([{ name: 'user_email', value: 'ada@example.com' }]),
    totals: { inputTokens: 3e9, costUsd: '0.25' },
  });
});

const SPANS = traceExport([inTrace(1)(1, 0, [0, 1], AGENT)]);

test.each([
  ['/v1/logs', JSON_TYPE, JSON.stringify(SPANS), 400, 'OTLP traces, not logs. Send them to /v1/traces'],
  ['/v1/logs', JSON_TYPE, '{"resourceLogs": 1}', 400, 'resourceLogs: must be an array'],
  ['/v1/logs', JSON_TYPE, '{"hello": 1}', 400, 'holds no logs'],
  ['/v1/logs', JSON_TYPE, '{"resourceLogs": [', 400, 'line 1'],
  ['/v1/logs', PROTOBUF, Buffer.from([0x0a, 0x7f, 1]), 400, 'not an OTLP log export'],
  ['/v1/logs', 'text/plain', '{}', 415, 'Send OTLP as'],
  ['/v1/logs', JSON_TYPE, '{"resourceLogs": []}', 200, '{}'],
  ['/v1/logs', PROTOBUF, '', 200, ''],
  ['/v1/metrics', JSON_TYPE, '{"resourceMetrics": [{}]}', 200, 'does not use metrics'],
  ['/v1/metrics', PROTOBUF, '', 200, 'does not use metrics'],
])('%s answers %s, case %#', async (path, type, body, status, words) => {
  const response = await server.post(path, type, body);
  expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(words)]);
  expect(response.headers.get('content-type')).toBe(type === PROTOBUF ? PROTOBUF : JSON_TYPE);
});

test('logs need a write token', async () => {
  const body = JSON.stringify(logExport([claudeLogs('s', 'p').prompt(0)]));
  const refused = await guarded.post('/v1/logs', JSON_TYPE, body);
  expect([refused.status, (await refused.json()).code]).toEqual([401, 16]);
  expect((await clientFor(guarded.url, TOKEN).post('/v1/logs', JSON_TYPE, body)).status).toBe(200);
});
