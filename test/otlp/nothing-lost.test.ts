// Odd spans keep their cost, and those that show nowhere are accounted for.
import { expect, test } from 'vitest';
import { sessionOf, taskOf } from '../support/answers.ts';
import { AGENT, GPT_4O, keyValues, used } from '../support/records.ts';
import { newTrace, sendSpans, sendTrace, turnFrom } from '../support/scoped-spans.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const CALL = { ...GPT_4O, ...used(400, 0) };

test('a span that ends before it starts lasts 0 ms', async () => {
  const turn = await turnFrom(server, (span) => [span(1, 0, [9, 2], CALL)]);
  expect(turn).toMatchObject({ steps: [{ durationMs: 0 }], totals: { cost: { usd: '0.001', certainty: 'EXACT' } } });
});

test('an over-long attribute value is cut', async () => {
  const long = 'u'.repeat(20_000);
  const id = await sendTrace(server, (span) => [span(1, 0, [0, 9], { ...CALL, 'user.id': long })]);
  const { totals, attributes } = await sessionOf(server, id);
  expect(totals.costUsd).toBe('0.001');
  expect(attributes).toEqual([{ name: 'user_id', value: expect.stringMatching(/^u{100}/) }]);
  expect(attributes[0].value.length).toBeLessThan(long.length);
});

test('sending a span again mends its attributes, and those of the spans beneath it', async () => {
  const { id, span } = newTrace();
  await sendSpans(server, [span(1, 0, [0, 9], { ...AGENT, task_id: 'wrong' }), span(2, 1, [1, 8], CALL)]);
  await sendSpans(server, [span(1, 0, [0, 9], { ...AGENT, task_id: 'right' })]);
  expect(await taskOf(server, 'wrong')).toBeNull();
  expect((await taskOf(server, 'right')).knownTotalCostUsd).toBe('0.001');
  expect((await sessionOf(server, id)).totals).toMatchObject({ attempts: 1, costUsd: '0.001' });
});

test("the service's version and the AI SDK's user are kept by default", async () => {
  const { id, span } = newTrace();
  const resource = { attributes: keyValues({ 'service.version': '2.1' }) };
  const spans = [span(1, 0, [0, 9], { ...CALL, 'ai.telemetry.metadata.userId': 'ada' })];
  await server.traces({ resourceSpans: [{ resource, scopeSpans: [{ spans }] }] });
  expect((await sessionOf(server, id)).attributes).toEqual([
    { name: 'service_version', value: '2.1' },
    { name: 'user_id', value: 'ada' },
  ]);
});

test('spans that show in no session are counted until their trace has agent work', async () => {
  const hidden = async () => (await server.query('{ hiddenSpans { spans traces scopes } }')).hiddenSpans;
  expect(await hidden()).toEqual({ spans: 0, traces: 0, scopes: [] });
  const [web, batch] = [newTrace(), newTrace()];
  await sendSpans(server, [
    ...[1, 2].map((id) => web.span(id, id - 1, [0, 9], {}, { scope: 'web' })),
    batch.span(1, 0, [0, 9], {}, { scope: 'database' }),
  ]);
  expect(await hidden()).toEqual({ spans: 3, traces: 2, scopes: ['web', 'database'] });
  await sendSpans(server, [web.span(3, 2, [1, 8], CALL)]);
  await server.catchUp();
  expect(await hidden()).toEqual({ spans: 1, traces: 1, scopes: ['database'] });
});
