import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { context, SpanStatusCode, trace } from '@opentelemetry/api';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import protobuf from 'protobufjs';
import { expect, test } from 'vitest';
import { sessionOf, taskOf, turnOf } from '../support/answers.ts';
import { jsonLines, traceExport } from '../support/client.ts';
import { AGENT, EPOCH, GPT_4O, inSession, inTrace, toolNamed, traceId, used } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

test.each([
  ['protobuf', 'none', ProtobufExporter],
  ['protobuf', 'gzip', ProtobufExporter],
  ['JSON', 'none', JsonExporter],
  ['JSON', 'gzip', JsonExporter],
])('the SDK exports %s with compression %s', async (format, compression, Exporter) => {
  const id = `${format} ${compression} é`;
  const provider = new TracerProvider({
    spanProcessors: [
      new BatchSpanProcessor({ exporter: new Exporter({ url: `${server.url}/v1/traces`, compression }) }),
    ],
  });
  const tracer = provider.getTracer('test');
  const root = tracer.startSpan('agent', {
    attributes: { ...AGENT, ...inSession(id) },
    startTime: [1_780_000_000, 123_456_789],
  });
  const child = (attributes) =>
    tracer.startSpan('child', { attributes, startTime: [1_780_000_001, 0] }, trace.setSpan(context.active(), root));
  child({
    ...GPT_4O,
    ...used(3_000_000_000, 100),
    'gen_ai.response.finish_reasons': ['stop'],
    stream: true,
    temperature: 0.5,
  }).end([1_780_000_002, 0]);
  child({ ...GPT_4O, ...used(-1, 0) }).end([1_780_000_002, 0]);
  const tool = child(toolNamed('fetch')).setStatus({ code: SpanStatusCode.ERROR });
  tool.recordException(new RangeError('too far'));
  tool.end([1_780_000_003, 0]);
  root.setStatus({ code: SpanStatusCode.ERROR }).end([1_780_000_004, 0]);
  await provider.shutdown();

  expect((await sessionOf(server, id)).coverage.unreadableRecords).toBe(1);
  expect(await turnOf(server, id)).toMatchObject({
    turnId: root.spanContext().traceId,
    startedAt: '2026-05-28T20:26:40.123456Z',
    failure: { code: 'TOOL_FAILED', causeName: 'fetch' },
    steps: {
      nodes: [
        { costUsd: '7500.001', attempts: [{ inputTokens: 3_000_000_000, finishReason: 'stop' }] },
        { errorClass: 'RangeError' },
      ],
    },
  });
});

test('exports of any size that arrive together keep every span', async () => {
  const exporters = [ProtobufExporter, JsonExporter].flatMap((Exporter) =>
    ['none', 'gzip'].map((compression) => new Exporter({ url: `${server.url}/v1/traces`, compression })),
  );
  const sending = exporters.flatMap((exporter, index) =>
    [0, 100, 3000, 100_000].map(async (promptBytes) => {
      const id = `together ${index} ${promptBytes}`;
      const provider = new TracerProvider({ spanProcessors: [new BatchSpanProcessor({ exporter })] });
      const attributes = { 'input.value': 'x'.repeat(promptBytes), ...GPT_4O, ...used(1000, 0), ...inSession(id) };
      for (let span = 0; span < 20; span++) provider.getTracer('test').startSpan('chat', { attributes }).end();
      await provider.forceFlush();
      return (await sessionOf(server, id)).totals.costUsd;
    }),
  );
  expect(await Promise.all(sending)).toEqual(Array(16).fill('0.05'));
  await Promise.all(exporters.map((exporter) => exporter.shutdown()));
});

test('the example agent shows up with its cost', async () => {
  await promisify(execFile)(process.execPath, ['examples/agent.mjs'], {
    env: { ...process.env, OTEL_EXPORTER_OTLP_ENDPOINT: server.url },
  });
  expect((await sessionOf(server, 'example-session')).totals).toMatchObject({
    logicalCalls: 2,
    toolCalls: 1,
    costUsd: '0.008',
  });
  expect((await taskOf(server, 'example-task')).knownTotalCostUsd).toBe('0.008');
});

const base64 = (hex) => Buffer.from(hex, 'hex').toString('base64');

test.each([
  [0xa1, 'upper-case ids', (span) => JSON.stringify(traceExport([{ ...span, traceId: span.traceId.toUpperCase() }]))],
  [
    0xa2,
    'base64 ids and enum names',
    (span) =>
      JSON.stringify(
        traceExport([
          {
            ...span,
            traceId: base64(span.traceId),
            spanId: base64(span.spanId),
            status: { code: 'STATUS_CODE_ERROR' },
          },
        ]),
      ),
  ],
  [
    0xa3,
    'bare numbers',
    (span) => JSON.stringify(traceExport([span])).replace(/(UnixNano":|intValue":)"(\d+)"/g, '$1$2'),
  ],
  [0xa4, 'an array of requests', (span) => JSON.stringify([{}, traceExport([span])], null, 2)],
  [0xa5, 'JSON Lines', (span) => jsonLines([traceExport([]), traceExport([span])])],
  [
    0xa6,
    "Tempo's wrapping",
    (span) => JSON.stringify({ batches: [{ instrumentationLibrarySpans: [{ spans: [span] }] }] }, null, 1),
  ],
])('trace %i reads the same with %s', async (number, _, write) => {
  const span = inTrace(number)(
    1,
    0,
    [0, 9],
    { ...GPT_4O, ...used(400, 0) },
    { status: { code: 2 }, startTimeUnixNano: `${EPOCH}001000`, novel: [] },
  );
  const response = await server.post('/v1/traces', 'application/json; charset=utf-8', write(span));
  expect([response.status, await response.json()]).toEqual([200, {}]);
  expect(await turnOf(server, traceId(number))).toMatchObject({
    status: 'FAILED',
    startedAt: '2026-03-10T12:00:00.000001Z',
    totals: { costUsd: '0.001' },
  });
});

test.each([
  ['traceId', { traceId: 'xyz' }],
  ['spanId', { spanId: '0000000000000000' }],
  ['parentSpanId', { parentSpanId: '12' }],
  ['startTimeUnixNano', { startTimeUnixNano: undefined }],
  ['gen_ai.usage.input_tokens', {}, used(1.5, 0)],
  ['gen_ai.usage.output_tokens', {}, used(1, 1e12)],
])('a span with a bad %s is left out alone, and counts once against its session', async (field, fields, usage = {}) => {
  const span = inTrace(0xb00 + field.length * 2 + Number(field.includes('out')));
  const spans = [
    span(1, 0, [0, 9], { ...AGENT, ...inSession(field) }),
    span(2, 1, [1, 2], { ...GPT_4O, ...usage, ...inSession(field) }, fields),
  ];
  for (const _ of [1, 2]) {
    expect((await server.traces(spans)).partialSuccess).toEqual({
      rejectedSpans: '1',
      errorMessage: expect.stringContaining(`span 2: ${field}: `),
    });
  }
  expect(await sessionOf(server, field)).toMatchObject({
    totals: { turns: 1, attempts: 0 },
    coverage: { unreadableRecords: 1 },
  });
});

test("an undecodable body gets 400 and a status in the request's own type", async () => {
  const json = await server.post('/v1/traces', 'application/json', '{"resourceSpans": 7}');
  expect([json.status, await json.json()]).toEqual([
    400,
    { code: 3, message: expect.stringContaining('resourceSpans') },
  ]);

  const binary = await server.post('/v1/traces', 'application/x-protobuf', Buffer.from([0x0a, 0x7f, 1]));
  expect([binary.status, binary.headers.get('content-type')]).toEqual([400, 'application/x-protobuf']);
  const Status = protobuf
    .parse('syntax = "proto3"; message Status { int32 code = 1; string message = 2; }')
    .root.lookupType('Status');
  expect(Status.decode(Buffer.from(await binary.arrayBuffer()))).toMatchObject({
    code: 3,
    message: expect.stringContaining('protobuf'),
  });
  const misdirected = await server.post('/v1/traces', 'application/json', '{"receipt_id": "r"}');
  expect([misdirected.status, (await misdirected.json()).message]).toEqual([
    400,
    expect.stringContaining('/v1/ledger'),
  ]);
  expect((await server.post('/v1/traces', 'text/plain', '{}')).status).toBe(415);
});

/** A protobuf field that holds text or a message. */
const nested = (id: number, ...parts: (string | Uint8Array)[]): Uint8Array =>
  protobuf.Writer.create()
    .uint32(id * 8 + 2)
    .bytes(Buffer.concat(parts.map((part) => Buffer.from(part))))
    .finish();
const time = (id: number): Uint8Array =>
  protobuf.Writer.create()
    .uint32(id * 8 + 1)
    .fixed64(EPOCH * 1e6)
    .finish();
const exportOf = (...item: Uint8Array[]): Uint8Array =>
  nested(1, nested(2, nested(1, nested(1, 'app')), nested(2, ...item)));
const LOGS = { resourceLogs: [{ scopeLogs: [{ logRecords: [{ body: { stringValue: 'SECRET' } }] }] }] };

test.each<[string, string | Uint8Array, string]>([
  ['logs in JSON', JSON.stringify(LOGS), 'OTLP logs, not traces'],
  ['logs beside no spans', JSON.stringify({ ...LOGS, resourceSpans: [] }), 'OTLP logs, not traces'],
  ['metrics in JSON', '{"resourceMetrics":[{}]}', 'OTLP metrics, not traces'],
  ['other JSON', '{}\n{"hello":"SECRET"}', 'line 2: holds no traces'],
  ['a list of other spans', '[{"traceId":"a","id":"b"}]', 'holds no traces'],
  ["Jaeger's JSON", '{"data":[{"traceID":"a","spans":[]}]}', 'Send it to /v1/ledger'],
  ['logs in protobuf', exportOf(time(1), nested(5, nested(1, 'SECRET')), time(11)), 'OTLP logs, not traces'],
  ['logs with only an observed time', exportOf(nested(9, 'x'.repeat(16)), time(11)), 'OTLP logs, not traces'],
  ['a sum in protobuf', exportOf(nested(1, 'requests.counted'), nested(7, nested(1, time(3)))), 'OTLP metrics'],
  ['a gauge in protobuf', exportOf(nested(1, 'heap'), nested(5, nested(1, time(3)))), 'OTLP metrics'],
  ['another protobuf message', nested(3, 'SECRET'), 'not an OTLP trace export'],
])('a body of %s gets a 400 that says so', async (_, body, words) => {
  const response = await server.post(
    '/v1/traces',
    `application/${typeof body === 'string' ? 'json' : 'x-protobuf'}`,
    body,
  );
  const answer = await response.text();
  expect([response.status, answer]).toEqual([400, expect.stringContaining(words)]);
  expect(answer).not.toContain('SECRET');
});

test('an empty export is no mistake', async () => {
  for (const body of [
    '{}',
    '{"resourceSpans":[]}',
    '{"resourceSpans":[{"scopeSpans":[]}]}',
    '',
    nested(1, nested(2)),
  ]) {
    const type = body !== '' && typeof body === 'string' ? 'application/json' : 'application/x-protobuf';
    expect((await server.post('/v1/traces', type, body)).status).toBe(200);
  }
});

test('traces among logs are kept, with a warning about the logs', async () => {
  const body = jsonLines([LOGS, traceExport([inTrace(0xc1)(1, 0, [0, 9], { ...GPT_4O, ...used(400, 0) })])]);
  expect(await (await server.post('/v1/traces', 'application/x-ndjson', body)).json()).toEqual({
    partialSuccess: { rejectedSpans: '0', errorMessage: expect.stringContaining('line 1: holds OTLP logs') },
  });
  expect((await sessionOf(server, traceId(0xc1))).totals.costUsd).toBe('0.001');
});
