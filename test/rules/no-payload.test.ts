import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { everyAnswer } from '../support/answers.ts';
import { AppendDocument } from '../support/documents.generated.ts';
import { spawnServer } from '../support/processes.ts';
import { AGENT, GPT_4O, inTrace, inTurn, iso, keyValues, receipt, toolNamed, used } from '../support/records.ts';
import { emptyStore, runSql } from '../support/stores.ts';

const SECRET = 'marker-7f3a91';
const KEPT = 'kept-52be04';

const turn = inTurn(KEPT);
const records = [
  turn.event('prompt', 0, { content: { kind: 'text', text: SECRET }, cwd: SECRET, [SECRET]: 1 }),
  turn.event('thought', 1, { content: { kind: 'thinking', text: SECRET } }),
  turn.event('arguments', 2, { content: { kind: 'function_call', id: 'c', args: { SECRET } } }),
  turn.event('result', 3, { content: { kind: 'function_response', id: 'c', result: SECRET } }),
  turn.event('error', 4, { content: { kind: 'error', message: SECRET, details: SECRET } }),
  turn.event('permission', 5, { actions: { permissionDecision: { decision: 'deny', rationale: SECRET } } }),
  turn.event('chunk', 6, { partial: true, content: { kind: 'text', text: SECRET } }),
  turn.attempt('attempt', 7, { prompt: SECRET, pricingRates: { note: SECRET } }),
  receipt('receipt', '1', {}, { messages: [SECRET], pricing: { note: SECRET } }),
  turn.event('invalid', 8, { ts: SECRET, content: { kind: 'text', text: SECRET } }),
  turn.event(undefined, 9, { status: SECRET }),
];

const span = inTrace(1);
const leaky = {
  'gen_ai.input.messages': SECRET,
  'input.value': SECRET,
  'some.new.key': SECRET,
  metadata: JSON.stringify({ note: SECRET, task_id: KEPT }),
};
const thrown = {
  name: SECRET,
  status: { code: 2, message: SECRET },
  events: [
    {
      name: 'exception',
      attributes: keyValues({ 'exception.type': 'Oops', 'exception.message': SECRET, 'exception.stacktrace': SECRET }),
    },
    { name: SECRET, attributes: keyValues({ content: SECRET }) },
  ],
};
const spans = [
  span(1, 0, [0, 9], { ...AGENT, ...leaky, 'ai.telemetry.metadata.note': SECRET }, thrown),
  span(2, 1, [1, 2], { ...GPT_4O, ...used(1, 1), ...leaky }, thrown),
  span(3, 1, [3, 4], { ...toolNamed('shell'), ...leaky }, thrown),
  span(
    5,
    1,
    [5, 6],
    { 'openinference.span.kind': 'TOOL', 'error.type': `No such user: ${SECRET}` },
    { ...thrown, name: `look up the user ${SECRET}` },
  ),
  span(4, 1, [5, 6], { ...GPT_4O, ...used(SECRET, 1), ...leaky }),
];

/** Every file of the embedded store, write-ahead log included; on PostgreSQL, every row. */
async function storedBytes({ location }) {
  if (location.kind === 'postgres') {
    return Buffer.from(
      (await runSql(location.url, "select schema_to_xml('turnledger', true, false, '') as all")).rows[0].all,
    );
  }
  const files = readdirSync(location.path, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Buffer.concat(files.map((file) => readFileSync(join(file.parentPath, file.name))));
}

/** Lines of exports that were made under a wider policy. */
const exportedSpan = { traceId: 'a'.repeat(32), parentId: null, startedAt: iso(0), endedAt: iso(1) };
const facts = { role: 'tool', failed: true, errorMessage: SECRET, errorClass: `It said: ${SECRET}` };
const exported = [
  { turnledger: 'span', ...exportedSpan, spanId: 'a'.repeat(16), facts },
  { turnledger: 2, kind: 'span', record: { ...exportedSpan, spanId: 'b'.repeat(16), facts } },
  {
    turnledger: 2,
    kind: 'event',
    record: { ...turn.event('old', 0), ts: iso(0), facts: { error: { message: SECRET } } },
  },
];

test('no payload reaches the disk, the log or a reply', async () => {
  const store = await emptyStore();
  const server = await spawnServer(store.args, { env: { TURNLEDGER_LOG_LEVEL: 'debug' } });
  expect(await server.append(exported)).toMatchObject({ accepted: 3 });
  const replies = [
    await server.append(records),
    await server.append(`{"cut": "${SECRET}\n{${SECRET}}`),
    await server.reply(AppendDocument, { input: { records } }),
    await server.reply(AppendDocument, { input: { records, surplus: 1 } }),
    await (await server.post('/graphql', 'application/json', `{"query": ${SECRET}`)).text(),
    await server.traces({
      resourceSpans: [
        { resource: { attributes: keyValues({ 'process.command_args': SECRET }) }, scopeSpans: [{ spans }] },
      ],
    }),
    await (await server.post('/v1/traces', 'application/json', `{"resourceSpans": ${SECRET}}`)).text(),
    await everyAnswer(server),
    await (await server.get('/v1/export')).text(),
  ];
  const { stdout, stderr } = await server.kill('SIGTERM');

  expect(JSON.stringify(replies)).toContain(KEPT);
  expect(JSON.stringify(replies)).not.toContain(SECRET);
  expect(stderr).toContain('/v1/traces');
  expect(stdout + stderr).not.toContain(SECRET);
  const stored = await storedBytes(store);
  expect([stored.includes(KEPT), stored.includes(SECRET)]).toEqual([true, false]);
  await store.drop();
});
