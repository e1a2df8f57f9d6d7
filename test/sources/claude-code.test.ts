import { beforeEach, describe, expect, test } from 'vitest';
import { claudeCode } from '../../src/sources/claude-code/source.ts';
import { workspaceOf } from '../../src/sources/transcript-values.ts';
import { reportOf } from '../support/answers.ts';
import { useServer } from '../support/server.ts';
import { eraseAll, importFiles, storeTotals, traceOf } from '../support/transcript-answers.ts';
import { MARKER, recordsOf } from '../support/transcripts.ts';

const server = useServer({ errorText: 'all' });
beforeEach(() => eraseAll(server));

const SESSION = '11111111-1111-4111-8111-111111111111';
const FORK = '22222222-2222-4222-8222-222222222222';
// $3 in, $15 out, $0.30 to read, $3.75 or $6 to write, a million.
const MODEL = 'claude-sonnet-4-5';

/** Lines are named by their second. */
const line = (second, type, fields = {}) => ({
  ...{ type, uuid: `u${second}`, parentUuid: `u${second - 1}`, sessionId: SESSION },
  ...{ cwd: '/home/dev/shop', version: '2.1.120', gitBranch: 'main' },
  timestamp: new Date(Date.UTC(2026, 4, 4, 9, 0, second)).toISOString(),
  ...fields,
});
const user = (second, content = MARKER, fields = {}) => line(second, 'user', { message: { content }, ...fields });
const system = (second, subtype, fields = {}) => line(second, 'system', { subtype, ...fields });
const reply = (second, id, { usage, stop = 'end_turn', content = [], model = MODEL, ...fields } = {}) =>
  line(second, 'assistant', {
    message: { id, model, content, stop_reason: stop, usage: { input_tokens: 1000, output_tokens: 100, ...usage } },
    ...fields,
  });
const call = (second, id, name, input = {}) =>
  reply(second, `for-${id}`, { stop: 'tool_use', content: [{ type: 'tool_use', id, name, input }] });
const result = (second, id, is_error = false, fields = {}) =>
  user(second, [{ type: 'tool_result', tool_use_id: id, is_error, content: MARKER }], fields);

const own = (lines, id = SESSION) => ({ path: `/p/${id}.jsonl`, lines });
const agentFile = (agentId, lines) => ({
  path: `/p/${SESSION}/subagents/deep/agent-${agentId}.jsonl`,
  lines: lines.map((each) => (typeof each === 'string' ? each : { ...each, isSidechain: true, agentId })),
});

async function imported(...files) {
  await importFiles(server, files);
  return traceOf(server, SESSION);
}
const statuses = ({ turns }) => turns.map(({ turnId, status }) => `${turnId} ${status}`);

describe('turns', () => {
  const command = '<command-name>/x</command-name>';
  test.each([
    ['a final stop reason ends one', [user(1), reply(2, 'a')], ['u1 COMPLETED']],
    ['it is open until then', [user(1), reply(2, 'a', { stop: null })], ['u1 OPEN']],
    ['so does its duration', [user(1), reply(2, 'a', { stop: null }), system(3, 'turn_duration')], ['u1 COMPLETED']],
    ['and the next turn', [user(1), user(2)], ['u1 COMPLETED', 'u2 OPEN']],
    [
      'an interruption aborts it',
      [user(1), user(2, '[Request interrupted by user]'), system(3, 'turn_duration')],
      ['u1 ABORTED'],
    ],
    [
      'notes and summaries start none',
      [user(1), user(2, 'x', { isMeta: true }), user(3, 'x', { isCompactSummary: true })],
      ['u1 OPEN'],
    ],
    [
      'nor do local commands',
      [user(1, command), user(2, '<local-command-stdout>'), user(3, '<bash-input>'), user(4)],
      ['u4 OPEN'],
    ],
    [
      'a command that the model answers does',
      [user(1, command), user(2, 'x', { isMeta: true }), reply(3, 'a')],
      ['u1 COMPLETED'],
    ],
    [
      'a prompt id names it once',
      [user(1, 'x', { promptId: 'p' }), user(2, 'x', { promptId: 'p' })],
      ['p COMPLETED', 'u2 OPEN'],
    ],
    [
      'repeated lines start none',
      [user(1), reply(2, 'a'), user(3), user(1), reply(2, 'a')],
      ['u1 COMPLETED', 'u3 OPEN'],
    ],
    ['a damaged prompt does', [user(1), reply(2, 'a'), '{"ty', reply(4, 'b')], ['u1 COMPLETED', 'u3 COMPLETED']],
  ])('%s', async (_name, lines, expected) => {
    expect(statuses(await imported(own(lines)))).toEqual(expected);
  });

  test('one that seemed to have ended goes on, and an older copy of the file does not end it again', async () => {
    const lines = [user(1), reply(2, 'a'), user(3, 'x', { isMeta: true }), call(4, 't', 'Bash')];
    expect(statuses(await imported(own(lines.slice(0, 2))))).toEqual(['u1 COMPLETED']);
    expect(statuses(await imported(own(lines)))).toEqual(['u1 OPEN']);
    expect(statuses(await imported(own(lines.slice(0, 2))))).toEqual(['u1 OPEN']);
  });

  test('a request before any prompt counts, in no turn', async () => {
    expect((await imported(own([reply(1, 'a')]))).totals).toMatchObject({ turns: 0, attempts: 1 });
  });

  test('a final error fails it, and is no request', async () => {
    const failure = reply(3, 'b', { model: '<synthetic>', isApiErrorMessage: true, error: 'rate_limit' });
    const { turns, totals } = await imported(own([user(1), reply(2, 'a', { stop: null }), failure]));
    expect(turns[0]).toMatchObject({ status: 'FAILED', failure: { code: 'TURN_FAILED', causeName: 'rate_limit' } });
    expect(totals.attempts).toBe(1);
  });
});

describe('requests', () => {
  const written = { cache_creation_input_tokens: 1000 };
  const lifetime = (tokens) => ({ ...written, cache_creation: { ephemeral_1h_input_tokens: tokens } });
  const advice = { type: 'advisor_message', model: 'claude-opus-4-6', input_tokens: 1000, output_tokens: 100 };
  test.each([
    ['plain', {}, 'EXACT', '0.0045', '0.0045', []],
    ['cache reads', { usage: { cache_read_input_tokens: 10_000 } }, 'EXACT', '0.0075', '0.0075', []],
    ['five-minute writes', { usage: lifetime(0) }, 'EXACT', '0.00825', '0.00825', []],
    ['one-hour writes', { usage: lifetime(1000) }, 'EXACT', '0.0105', '0.0105', []],
    ['writes of unstated lifetime', { usage: written }, 'ESTIMATE', '0.00825', '0.0105', ['CACHE_NOT_REPORTED']],
    ['no stop reason', { stop: null }, 'FLOOR', '0.0045', null, ['USAGE_INCOMPLETE']],
    ['web searches', { usage: { server_tool_use: { web_search_requests: 2 } } }, 'EXACT', '0.0245', '0.0245', []],
    ['an advisor', { usage: { iterations: [{ ...advice, type: 'message' }, advice] } }, 'EXACT', '0.012', '0.012', []],
    ['the standard tier', { usage: { service_tier: 'standard', speed: 'standard' } }, 'EXACT', '0.0045', '0.0045', []],
    ['fast mode', { usage: { service_tier: 'standard', speed: 'fast' } }, 'UNKNOWN', '0', null, ['NO_PRICE']],
    [
      'fast mode with a list price',
      { model: 'claude-opus-5', usage: { speed: 'fast' } },
      'EXACT',
      '0.015',
      '0.015',
      [],
    ],
    ['another tier', { usage: { service_tier: 'priority' } }, 'UNKNOWN', '0', null, ['NO_PRICE']],
  ])('cost: %s', async (_name, options, certainty, atLeastUsd, atMostUsd, reasons) => {
    const { totals } = await imported(own([user(1), reply(2, 'a', options), reply(3, 'a', options)]));
    expect(totals.cost).toMatchObject({ certainty, atLeastUsd, atMostUsd, reasons });
  });

  test('failed attempts belong to the next request, also when that comes in a later import', async () => {
    const errors = [system(2, 'api_error', { error: { status: 529, message: MARKER } }), system(3, 'api_error')];
    await imported(own([user(1), ...errors]));
    const { turns, totals } = await imported(own([user(1), ...errors, reply(7, 'a')]));
    const attempts = [
      { status: 'FAILED', httpStatus: 529 },
      { status: 'FAILED', httpStatus: null },
      { status: 'COMPLETED' },
    ];
    expect(turns[0].steps).toMatchObject([{ modelId: MODEL, durationMs: 6000, attempts }]);
    expect(totals).toMatchObject({ retries: 2, cost: { certainty: 'EXACT' } });
  });

  test('the session with the largest count holds a request, and the other has a copy', async () => {
    const lines = [user(1), reply(2, 'a', { stop: null, usage: { output_tokens: 3 } }), reply(3, 'a')];
    await importFiles(server, [own(lines.slice(0, 2), FORK)]);
    expect((await imported(own(lines))).totals).toMatchObject({ turns: 1, outputTokens: 100 });
    expect((await traceOf(server, FORK)).turns).toMatchObject([
      { isCopy: true, steps: [{ attempts: [{ isCopy: true }] }] },
    ]);
    expect(await storeTotals(server)).toMatchObject({
      counts: { turns: 1, attempts: 1 },
      cost: { certainty: 'EXACT' },
    });
  });
});

describe('sub-agents', () => {
  const start = [user(1), call(2, 't', 'Agent', { subagent_type: 'Explore', prompt: 'look' })];
  const agent = agentFile('x', [user(3, 'look'), call(4, 'inner', 'Read'), result(5, 'inner', true), reply(6, 'b')]);
  const answer = result(7, 't', false, {
    toolUseResult: { agentId: 'x', usage: { input_tokens: 5, output_tokens: 5 } },
  });
  const run = { agentRunId: 'x', name: 'Explore', startedByStepId: 't', parentAgentRunId: null };

  test('one is a run under its tool call, from before that is answered', async () => {
    expect((await imported(own(start), agent)).turns).toMatchObject([{ agentRuns: [{ ...run, status: 'IN_FLIGHT' }] }]);
    const { turns, totals } = await imported(own([...start, answer, user(8)]), agent);
    expect(turns[0].agentRuns).toEqual([{ ...run, status: 'COMPLETED' }]);
    expect(turns[0].steps.map((step) => step.agentRunId)).toEqual([null, null, 'x', 'x', 'x']);
    expect(totals).toMatchObject({ attempts: 3, inputTokens: 3000, toolCalls: 2, failedToolCalls: 1 });
    const { groups } = await reportOf(server, 'ATTEMPTS', { groupBy: [{ dimension: 'AGENT' }] });
    expect(groups.nodes.map(({ keys, usage }) => [keys[0], usage.requests])).toContainEqual(['Explore', 2]);
  });

  test('its file alone counts in no turn, and moves once the session is read', async () => {
    expect((await imported(agent)).totals).toMatchObject({ turns: 0, attempts: 2, toolCalls: 1 });
    await imported(own([...start, answer]), agent);
    expect((await imported(agent)).turns).toMatchObject([{ turnId: 'u1', agentRuns: [run], totals: { attempts: 3 } }]);
  });

  test('progress lines tell of it without its file, and add nothing to that', async () => {
    const progress = agent.lines
      .slice(0, 3)
      .map((message) =>
        line(5, 'progress', { parentToolUseID: 't', data: { type: 'agent_progress', agentId: 'x', message } }),
      );
    const session = own([...start, ...progress]);
    expect(await imported(session)).toMatchObject({
      turns: [{ agentRuns: [run] }],
      totals: { attempts: 2, toolCalls: 2 },
    });
    expect((await imported(session, agent)).totals).toMatchObject({ attempts: 3, toolCalls: 2 });
  });

  test('without its file its requests are a gap, also in a fork of the session', async () => {
    const { turns, totals } = await imported(own([...start, answer]));
    expect(turns[0].agentRuns).toEqual([{ ...run, status: 'COMPLETED' }]);
    expect(totals.cost).toMatchObject({ reasons: ['CALLS_NOT_RECORDED'], unboundedParts: 1 });
    await importFiles(server, [own([...start, answer], FORK)]);
    await imported(agent);
    expect((await storeTotals(server)).cost.certainty).toBe('EXACT');
  });

  test('one that it starts is beneath it', async () => {
    const outer = agentFile('outer', [
      user(3, 'look'),
      call(4, 'inner', 'Task', { subagent_type: 'Plan', prompt: 'plan' }),
    ]);
    const { turns } = await imported(own(start), outer, agentFile('y', [user(5, 'plan'), reply(6, 'b')]));
    expect(turns[0].agentRuns).toMatchObject([{ name: 'Explore' }, { name: 'Plan', parentAgentRunId: 'outer' }]);
  });

  test('one that is resumed works in the later turn', async () => {
    const resumed = agentFile('x', [...agent.lines, user(10, 'more'), reply(11, 'c')]);
    const { turns } = await imported(
      own([...start, answer, user(8), call(9, 's', 'SendMessage'), result(12, 's')]),
      resumed,
    );
    expect(turns.map(({ totals }) => totals.attempts)).toEqual([3, 2]);
  });

  test('those of version 1.0 are told apart by their chains of lines', async () => {
    const inline = (each, parentUuid) => ({ ...each, isSidechain: true, parentUuid });
    const { turns } = await imported(
      own([
        ...start,
        call(3, 'other', 'Task', { subagent_type: 'Plan', prompt: 'plan' }),
        ...[inline(user(4, 'plan'), null), inline(user(5, 'look'), null)],
        ...[inline(reply(6, 'b'), 'u4'), inline(reply(7, 'c'), 'u5'), result(8, 't'), result(9, 'other', true)],
      ]),
    );
    expect(turns).toMatchObject([
      {
        agentRuns: [
          { name: 'Plan', status: 'FAILED' },
          { name: 'Explore', status: 'COMPLETED' },
        ],
      },
    ]);
  });
});

describe('compaction', () => {
  const boundary = (trigger) =>
    system(600, 'compact_boundary', { logicalParentUuid: 'u2', compactMetadata: { trigger } });
  const session = own([user(1), call(2, 't', 'Bash'), boundary('auto')]);
  const compactor = (parentUuid) => agentFile('acompact-1', [user(590, 'x', { parentUuid }), reply(599, 'b')]);
  const METERED = { compactionCalls: 1, cost: { certainty: 'EXACT' } };

  test('it is a gap until its request is read, also from a file on its own', async () => {
    expect((await imported(session)).totals.cost).toMatchObject({ reasons: ['CALLS_NOT_RECORDED'], unboundedParts: 1 });
    expect((await imported(compactor('u2'))).totals).toMatchObject(METERED);
    expect((await imported(session)).totals).toMatchObject(METERED);
  });

  test('a request that names another line is matched by its time', async () => {
    expect((await imported(session, compactor('other'))).totals).toMatchObject(METERED);
  });

  test('one that the user asks for later does not lengthen the last turn', async () => {
    const { turns, totals } = await imported(own([user(1), reply(2, 'a'), boundary('manual')]));
    expect(turns).toMatchObject([{ durationMs: 1000, gap: null }, { steps: [{ __typename: 'CompactionStep' }] }]);
    expect(totals).toMatchObject({ turns: 1, cost: { certainty: 'FLOOR' } });
  });
});

test('a damaged line is one unreadable record of its session, and what is unknown is skipped', async () => {
  const unknown = [{ type: 'new-kind' }, {}, system(3, 'new-subtype'), line(3, 'progress', { data: { type: 'new' } })];
  const badCount = reply(4, 'b', { usage: { output_tokens: -1 } });
  const files = [own(['\0\0', user(1), '{"ty', ...unknown, badCount, reply(5, 'a')]), agentFile('x', ['{', user(2)])];
  await imported(...files);
  const { coverage, totals } = await imported(...files);
  expect(coverage.unreadableRecords).toBe(4);
  expect(totals).toMatchObject({ turns: 1, attempts: 1, cost: { reasons: ['UNREADABLE_RECORDS'] } });
});

test('the attributes name the folder that the session began in', async () => {
  const { attributes } = await imported(own([user(1), reply(2, 'a', { cwd: '/home/dev/shop/src' })]));
  expect(attributes.map(({ name, value }) => `${name}=${value}`)).toEqual([
    'git_branch=main',
    'tool=claude-code',
    'tool_version=2.1.120',
    'workspace=shop',
  ]);
});

test.each([
  ['/home/dev/shop/', 'shop'],
  ['C:\\Users\\dev\\shop', 'shop'],
  ['/app', 'app'],
  ...['/home/dev', '/Users/dev/', '/root', 'C:\\Users\\dev', '/mnt/c/Users/dev', '/var/home/dev', '/', 'C:\\', ''].map(
    (cwd) => [cwd, undefined],
  ),
])('the workspace of %j is %s', (cwd, workspace) => expect(workspaceOf(cwd)).toBe(workspace));

test("a session is named by its file, or else by its lines, and is read with its agents' files", () => {
  const sessionOf = (path) => JSON.parse(recordsOf([{ path, lines: [user(1)] }])[0]).record.sessionId;
  expect([`/p/${FORK}.jsonl`, `C:\\p\\${FORK}.jsonl.gz`, '/p/full.jsonl'].map(sessionOf)).toEqual([
    FORK,
    FORK,
    SESSION,
  ]);
  expect(claudeCode.groupOf(agentFile('x', []).path)).toBe(claudeCode.groupOf(own([]).path));
  const [one, other] = ['/subagents/p/one.jsonl', '/subagents/p/other.jsonl'].map(claudeCode.groupOf);
  expect(one).not.toBe(other);
});

test.each([
  [true, user(1)],
  [true, { type: 'summary', summary: MARKER, leafUuid: 'u1' }],
  [false, line(1, 'user', { message: { role: 'user', parts: [{ text: MARKER }] } })],
  [false, { type: 'user', message: { content: MARKER } }],
])('it is %s that this line is recognised: %j', (isOurs, value) => expect(claudeCode.recognises(value)).toBe(isOurs));

test('a drain gives only what has changed', () => {
  const reader = claudeCode.open();
  const take = (value, number) => reader.take(value, { file: own([]).path, line: number });
  for (let turn = 0; turn < 50; turn++) [user(turn * 2), reply(turn * 2 + 1, `m${turn}`)].forEach(take);
  expect([...reader.drain()]).toHaveLength(100);
  take(call(200, 't', 'Bash'), 101);
  expect([...reader.drain()]).toHaveLength(3);
});
