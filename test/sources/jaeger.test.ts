import { expect, test } from 'vitest';
import { splitJson } from '../../src/sources/json/split.ts';
import { fileOf, jsonOf } from '../cli/support.ts';
import { sessionOf, turnOf } from '../support/answers.ts';
import { jsonLines } from '../support/client.ts';
import { AGENT, EPOCH, GPT_4O, inSession, iso, toolNamed, traceId, used } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ errorText: 'all' });

const TYPES: Record<string, string> = { string: 'string', number: 'int64', boolean: 'bool' };
const tagsOf = (tags: object) =>
  Object.entries(tags).map(([key, value]) => ({ key, type: TYPES[typeof value], value }));

/** A failed run of $0.0035, with ids that lack their leading zeros. */
function traceOf(number: number, sessionId: string) {
  const traceID = number.toString(16);
  const span = (id: number, fromMs: number, tags: object, rest = {}) => ({
    traceID,
    spanID: String(id),
    operationName: 'work',
    references: [
      { refType: 'FOLLOWS_FROM', traceID, spanID: 'f' },
      { refType: 'CHILD_OF', traceID: id === 1 ? 'ffff' : traceID, spanID: '1' },
    ],
    startTime: (EPOCH + fromMs) * 1000,
    duration: id === 1 ? 9000 : 1500,
    tags: tagsOf(tags),
    processID: 'p1',
    ...rest,
  });
  const logs = [{ fields: tagsOf({ event: 'exception', 'exception.type': 'RangeError' }) }];
  return {
    traceID,
    spans: [
      span(1, 0, { ...AGENT, error: true }),
      span(2, 1, { ...GPT_4O, ...used(1000, 100), 'gen_ai.response.finish_reasons': '["stop"]' }),
      span(
        3,
        4,
        { ...toolNamed('fetch'), 'otel.status_code': 'ERROR', 'otel.status_description': 'too far' },
        { logs },
      ),
    ],
    processes: { p1: { serviceName: 'shop', tags: tagsOf(inSession(sessionId)) } },
  };
}

type Trace = ReturnType<typeof traceOf>;
const answerOf = (data: unknown) => ({ data, total: 0, limit: 0, offset: 0, errors: null });

test.each<[string, number, (traces: Trace[]) => string]>([
  ['a pretty download', 0x10, (traces) => JSON.stringify(answerOf(traces), null, 4)],
  ['a compact search result', 0x20, (data) => JSON.stringify({ data })],
  ['a download with its keys in another order', 0x30, (data) => JSON.stringify({ errors: null, data })],
  ['a download on each line', 0x40, (traces) => jsonLines(traces.map((trace) => answerOf([trace])))],
  ['bare traces', 0x50, (traces) => traces.map((trace) => JSON.stringify(trace, null, 2)).join('\n')],
])('reads %s', async (name, number, write) => {
  const text = write([traceOf(number, name), traceOf(number + 1, name)]);
  expect(await jsonOf(['import', '--url', server.url, fileOf(text)])).toMatchObject({ accepted: 6, skipped: 0 });
  expect(await server.append(text)).toMatchObject({ duplicates: 6, rejected: 0 });
  expect((await sessionOf(server, name)).totals).toMatchObject({ turns: 2, costUsd: '0.007' });
  expect(await turnOf(server, name)).toMatchObject({
    turnId: traceId(number),
    startedAt: iso(0),
    durationMs: 9,
    attributes: expect.arrayContaining([{ name: 'service_name', value: 'shop' }]),
    failure: { code: 'TOOL_FAILED', causeName: 'fetch' },
    steps: {
      nodes: [
        { attempts: [{ finishReason: 'stop', latencyMs: 1.5 }] },
        { errorClass: 'RangeError', errorMessage: 'too far' },
        { kind: 'ERROR' },
      ],
    },
  });
});

test("a bad span is named in Jaeger's terms, and costs no other", async () => {
  const damaged = traceOf(0x61, 'damaged');
  Object.assign(damaged.spans[1], { startTime: 'noon' });
  expect(await server.append([answerOf([traceOf(0x60, 'damaged'), damaged, 7])])).toMatchObject({
    accepted: 5,
    rejections: [
      { message: expect.stringMatching(/^item 2: span 2: startTime: must be microseconds/) },
      { code: 'MALFORMED' },
    ],
  });
  expect((await sessionOf(server, 'damaged')).coverage.unreadableRecords).toBe(1);
});

test('a download that is cut short gives its whole traces, and says so', async () => {
  const text = JSON.stringify(answerOf([traceOf(0x70, 'cut'), traceOf(0x71, 'cut')]), null, 2);
  expect(await server.append(text.slice(0, -500))).toMatchObject({
    accepted: 3,
    rejections: [{ message: expect.stringContaining('item 2: not valid JSON') }],
  });
});

test('an answer with no trace is skipped, or rejected where it is an error', async () => {
  const error = { ...answerOf(null), errors: [{ code: 404, msg: 'trace not found' }] };
  expect(await server.append([answerOf([]), error])).toMatchObject({ skipped: 1, rejections: [{ line: 2 }] });
});

test('a download is split into its traces wherever its chunks end', async () => {
  const traces = [traceOf(1, 'a ] }'), traceOf(2, 'b')];
  const bytes = Buffer.from(JSON.stringify({ ...answerOf(traces), errors: [{ msg: ']' }] }));
  const chunks = [bytes.subarray(0, 30), ...Array.from(bytes.subarray(30), (byte) => Uint8Array.of(byte))];
  const found: unknown[] = [];
  for await (const texts of splitJson(chunks)) found.push(...texts.map(({ text }) => JSON.parse(text ?? '')));
  expect(found).toEqual(traces);
});
