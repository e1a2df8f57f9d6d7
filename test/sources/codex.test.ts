import { beforeEach, expect, test } from 'vitest';
import { useServer } from '../support/server.ts';
import { eraseAll, importFiles, storeTotals, traceOf } from '../support/transcript-answers.ts';
import { codexSession, MARKER, truthOf } from '../support/transcripts.ts';

const server = useServer({ errorText: 'all' });
beforeEach(() => eraseAll(server));

const SESSION = '019dbc02-0000-7000-8000-000000000000';
const TURN = '019dbc03-0000-7000-8000-000000000000';

const event = (type, fields = {}) => ['event_msg', { type, ...fields }];
const item = (type, fields = {}) => ['response_item', { type, ...fields }];
const tokens = (input_tokens, output_tokens = 100) => ({ input_tokens, cached_input_tokens: 0, output_tokens });
const count = (last, total = last) =>
  event('token_count', { info: { last_token_usage: tokens(last), total_token_usage: tokens(total) } });
const record = (input, response_id) => ['token_usage_record', { response_id, usage: tokens(input) }];
const meta = (fields = {}) => [
  'session_meta',
  { id: SESSION, cwd: '/home/dev/shop', cli_version: '0.123.0', ...fields },
];
const start = (turn_id = TURN) => [event('task_started', { turn_id }), ['turn_context', { turn_id, model: 'gpt-5.4' }]];

/** A line each second. */
async function imported(...parts) {
  const lines = parts.map((part, second) =>
    typeof part === 'string'
      ? part
      : { timestamp: new Date(Date.UTC(2026, 10, 4, 9, 0, second)).toISOString(), type: part[0], payload: part[1] },
  );
  await importFiles(server, [{ path: `/sessions/rollout-2026-11-04T09-00-00-${SESSION}.jsonl`, lines }]);
  return traceOf(server, SESSION);
}
const inTurn = (...parts) => imported(meta(), ...start(), ...parts);

const nothing = event('token_count', { info: { last_token_usage: tokens(0, 0), total_token_usage: tokens(5) } });
test.each([
  ['each new total', [count(1000), count(1000, 2000)], 2],
  ['not a total that is repeated', [count(1000), count(1000)], 1],
  ['nor one with no tokens', [event('token_count', { info: null }), nothing], 0],
  ['a record and its count once', [record(1000, 'a'), count(1000), record(1000, 'b'), count(1000, 2000)], 2],
  ['in either order', [count(1000), record(1000, 'a'), record(1000, 'a')], 1],
  ['a record alone', [record(1000, 'a'), record(1000, 'b')], 2],
])('requests: %s', async (_name, lines, attempts) => {
  expect((await inTurn(...lines)).totals).toMatchObject({ attempts, inputTokens: attempts * 1000 });
});

test('a request lasts from its input to its last output, though it is counted after its tool has run', async () => {
  const tool = { call_id: 'c', name: 'exec_command' };
  const { turns } = await inTurn(
    item('reasoning'),
    item('function_call', tool),
    event('x'),
    item('function_call_output', tool),
    count(1000),
  );
  expect(turns[0].steps).toMatchObject([
    { modelId: 'gpt-5.4', durationMs: 3000 },
    { toolName: 'exec_command', durationMs: 2000 },
  ]);
});

test.each([
  ['plain', [], '0.004'],
  ['with a web search', [item('web_search_call', { action: { type: 'search', query: MARKER } })], '0.014'],
  [
    'on the priority tier',
    [event('thread_settings_applied', { thread_settings: { service_tier: 'priority' } })],
    '0.008',
  ],
])('cost: %s', async (_name, lines, usd) => {
  expect((await inTurn(...lines, count(1000))).totals.cost).toMatchObject({ atLeastUsd: usd, atMostUsd: usd });
});

const output = (text = MARKER) => item('custom_tool_call_output', { call_id: 'c', output: text });
test.each([
  ['IN_FLIGHT', []],
  ['COMPLETED', [event('exec_command_end', { call_id: 'c', exit_code: 0 }), output()]],
  ['COMPLETED', [output('Process exited with code 0\nOutput:\nExit code: 1\n')]],
  ['FAILED', [output('Wall time: 1 seconds\nProcess exited with code 2\nOutput:\n')]],
  ['FAILED', [event('exec_command_end', { call_id: 'c', exit_code: 1 }), output()]],
  ['FAILED', [output(), event('exec_command_end', { call_id: 'c', exit_code: 1 })]],
  ['FAILED', [event('patch_apply_end', { call_id: 'c', success: false }), output()]],
  ['FAILED', [event('mcp_tool_call_end', { call_id: 'c', result: { Err: MARKER } }), output()]],
  ['FAILED', [event('item_completed', { item: { id: 'c', status: 'failed' } }), output()]],
])('a tool is %s after %j', async (status, lines) => {
  const called = item('custom_tool_call', { call_id: 'c', name: 'apply_patch' });
  await inTurn(called, ...lines.slice(0, 1));
  expect((await inTurn(called, ...lines)).turns[0].steps).toMatchObject([{ toolName: 'apply_patch', status }]);
});

const error = { message: MARKER, codex_error_info: 'usage_limit_exceeded' };
test.each([
  ['OPEN', [], null],
  ['COMPLETED', [event('task_complete')], null],
  ['ABORTED', [event('turn_aborted')], { code: 'TURN_ABORTED' }],
  ['FAILED', [event('error', error), event('task_complete')], { causeName: 'usage_limit_exceeded' }],
  ['FAILED', [event('task_complete', { error })], { causeName: 'usage_limit_exceeded' }],
])('a turn is %s after %j', async (status, lines, failure) => {
  expect((await inTurn(...lines)).turns).toMatchObject([{ turnId: TURN, status, failure }]);
});

test('where turns are not marked, each prompt starts one', async () => {
  const context = ['turn_context', { model: 'gpt-5' }];
  const { turns } = await imported(meta(), event('user_message'), context, count(1000), event('user_message'), context);
  expect(turns).toMatchObject([{ status: 'COMPLETED', steps: [{ modelId: 'gpt-5' }] }, { status: 'OPEN' }]);
});

test.each([
  ['a summary that was counted', [count(1000), ['compacted', { message: MARKER }]], 'EXACT', 0],
  ['a recorded response', [record(1000, 'a'), ['compacted', { message: '', compaction_response_id: 'a' }]], 'EXACT', 1],
  ['one that the provider made', [count(1000), ['compacted', { message: '' }]], 'FLOOR', 0],
])('compaction: %s', async (_name, lines, certainty, compactionCalls) => {
  const { totals, turns } = await inTurn(...lines);
  expect(totals).toMatchObject({ compactionCalls, cost: { certainty } });
  expect(turns[0].steps.at(-1).__typename).toBe('CompactionStep');
});

const history = [meta({ id: 'source' }), ...start('019dbc01-0000-7000-8000-000000000000'), count(5000)];
test.each([
  ['by the ids of its turns', meta({ forked_from_id: 'source' })],
  ['by its ordinal', meta({ forked_from_id: 'source', subagent_history_start_ordinal: 5 })],
  ['also where its first line is damaged', '{"timest'],
])("a fork's history is skipped %s", async (_name, first) => {
  const { totals } = await imported(first, ...history, ...start(), count(5000), count(1000, 6000));
  expect(totals).toMatchObject({ turns: 1, attempts: 1, inputTokens: 1000 });
});

test('a damaged line costs no other, also once it is mended', async () => {
  const rest = [count(2000, 3000), event('task_complete')];
  const damaged = await imported(meta(), '{', start()[1], '{', ...rest);
  expect(damaged).toMatchObject({
    coverage: { unreadableRecords: 2 },
    turns: [{ turnId: TURN }],
    totals: { inputTokens: 2000 },
  });
  expect((await inTurn(count(1000), ...rest)).totals).toMatchObject({ turns: 1, inputTokens: 3000 });
});

test('a count whose total is damaged is not taken for a new one', async () => {
  const { totals, coverage } = await inTurn(count(1000), count(1000, 'n/a'), count(1000, null), count(1000));
  expect([totals.attempts, coverage.unreadableRecords]).toEqual([1, 2]);
});

test.each([
  ['comes after a damaged line', (lines) => ['#', ...lines]],
  ['is damaged', (lines) => ['#', ...lines.slice(1)]],
])('a file of any name is read where its session_meta %s', async (_name, damage) => {
  const { files, truth } = codexSession({ plain: true });
  await importFiles(server, [{ path: '/copy.jsonl', lines: damage(files[0].lines) }]);
  expect(await storeTotals(server)).toMatchObject({ counts: truth, cost: { reasons: ['UNREADABLE_RECORDS'] } });
});

test('a child is a session of its own, under its parent', async () => {
  const parent = codexSession({ plain: true });
  const child = codexSession({ plain: true, parent });
  await importFiles(server, [...child.files, ...parent.files]);
  expect(await traceOf(server, child.sessionId)).toMatchObject({
    parent: { id: parent.sessionId },
    totals: child.truth,
  });
  expect(await storeTotals(server)).toMatchObject({ counts: truthOf([parent, child]), cost: { certainty: 'EXACT' } });
});
