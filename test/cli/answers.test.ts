import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { beforeAll, describe, expect, test } from 'vitest';
import { sessionOf } from '../support/answers.ts';
import { traceExport } from '../support/client.ts';
import { runCli, startCli } from '../support/processes.ts';
import { inSession, inTrace, inTurn, iso, REFUSED, receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { fileOf, jsonOf, outputOf } from './support.ts';

// Low enough that a long session does not fit one request.
const server = useServer({ maxRows: '1500' });
const on = (...args) => [...args, '--url', server.url];
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

const HOSTILE = 'a\x1b[2J\x9b\u202e\r\nb';
const FORMULAS = ['=1+1', ' @x', '-2', 'a;+3'];
const STEERING = /[^\P{Cc}\n]|\p{Bidi_Control}/u;
const BUG = [
  receipt('b1', '0.0000004', { task_id: 'bug' }),
  receipt('b2', null, { task_id: 'bug' }, { timestamp: iso(1000), model: 'local' }),
];

beforeAll(async () => {
  const [turn, hostile] = [inTurn('story'), inTurn(HOSTILE, HOSTILE)];
  const result = await server.append([
    ...BUG,
    receipt('u', null, { work_id: 'unpriced' }),
    ...times(2100, (index) => receipt(`big-${index}`, '0.01', { task_id: 'big', item: `i${index}` }, { model: 'big' })),
    ...[HOSTILE, ...FORMULAS].map((customer) => receipt(customer, '1', { customer, task_id: HOSTILE })),
    receipt('eve', '1', {}, { timestamp: '2026-03-28T22:59:59Z' }),
    receipt('dawn', '2', {}, { timestamp: '2026-03-28T23:00:00Z' }),
    receipt('next', '4', {}, { timestamp: '2026-03-29T22:00:00Z' }),
    turn.attempt('a1', 0, { ...REFUSED, logicalCallId: 'call', httpStatus: 429 }),
    turn.attempt('a2', 450, { logicalCallId: 'call', attempt: 1, costUsd: 0.0004 }),
    turn.dispatch('tool', 500),
    turn.result('tool', 1000, true),
    turn.status(1000, 'failed'),
    inTurn('story', 'gap').usage(2000),
    hostile.dispatch('tool', 0, { toolName: HOSTILE }),
    hostile.error('error', 1, HOSTILE, HOSTILE),
    ...times(1300, (index) => inTurn('long', 'wide').dispatch(`d${index}`, index)),
    ...times(1050, (index) => inTurn('long', `t${index}`).usage(2000 + index)),
  ]);
  expect(result.rejected).toBe(0);
});

describe('transaction', () => {
  const bug = {
    transaction_id: `tx_${createHash('sha256').update('bug\nb1\nb2').digest('hex').slice(0, 20)}`,
    task_id: 'bug',
    events: [
      {
        event_type: 'inference',
        event_id: 'b1',
        cost_usd: '0.0000004',
        status: 'success',
        started_at: iso(0),
        model: 'model-a',
      },
      {
        event_type: 'inference',
        event_id: 'b2',
        cost_usd: null,
        status: 'success',
        started_at: iso(1000),
        model: 'local',
      },
    ],
    known_total_cost_usd: '0.0000004',
    unknown_cost_event_count: 1,
    status: 'success',
    started_at: iso(0),
    ended_at: iso(1000),
    outcome: null,
    cost: {
      certainty: 'FLOOR',
      usd: '0.0000004',
      atLeastUsd: '0.0000004',
      atMostUsd: null,
      reasons: ['NO_PRICE'],
      unboundedParts: 1,
    },
  };

  test("prints Inferrail's keys, and the cost", async () => {
    expect(await jsonOf(on('transaction', 'bug'))).toEqual(bug);
  });

  test('answers from the file that an inferrail.yaml names', async () => {
    const config = fileOf(`receipts:\n  sink: jsonl\n  path: ${fileOf(BUG)}\n`);
    expect(await jsonOf(['transaction', 'bug', '--config', config])).toEqual(bug);
  });

  test('shows neither a fraction of a cent nor an unknown cost as zero', async () => {
    expect(await outputOf(on('transaction', 'bug'))).toMatch(
      /local +success +unknown .*no price +b2\n\nCost: +at least \$0\.0000004 /,
    );
    expect(await outputOf(on('transaction', 'unpriced', '--attribute-name', 'work_id'))).toContain('Cost:    unknown');
  });

  test('lists every event of a large task', async () => {
    const { events } = await jsonOf(on('transaction', 'big'));
    expect([events.length, new Set(events.map((event) => event.event_id)).size]).toEqual([2100, 2100]);
  });

  test('a miss says what was looked for', async () => {
    const miss = await runCli(on('transaction', 'bug', '--attribute-name', 'taskid', '--json'));
    expect(miss).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/taskid=bug.*task_id/) });
  });
});

describe('report', () => {
  test('has a table for each meter', async () => {
    const text = await outputOf(on('report', '--by', 'model'));
    expect(text).toMatch(
      /Receipts.*\nbig +2,100 +210,000 +42,000 +\$21\.00\n.*\nlocal +1 +100 +20 +unknown +no price\n.*Attempts/s,
    );
    expect(text).toContain('1,051 turns had model calls that were not recorded');
  });

  test('keeps attempts, which have no route, in a report by route', async () => {
    const { meters } = await jsonOf(on('report', '--by', 'route'));
    expect(meters).toMatchObject([
      { groups: [{ key: 'main' }] },
      { groups: [{ key: null, known_cost_usd: '0.0004' }] },
    ]);
  });

  test('lists every group', async () => {
    expect((await jsonOf(on('report', '--by', 'item', '--meter', 'receipts'))).meters[0].groups).toHaveLength(2101);
  });

  test('reads dates in the time zone, on the day that its clocks change', async () => {
    const range = ['--from', '2026-03-29', '--to', '2026-03-30', '--time-zone', 'Europe/Paris'];
    const { meters } = await jsonOf(on('report', '--by', 'day', ...range));
    expect(meters).toMatchObject([{ groups: [{ key: '2026-03-29', known_cost_usd: '2' }] }]);
  });

  test('no CSV cell can run as a formula', async () => {
    const csv = await outputOf(on('report', '--by', 'customer', '--csv'));
    for (const cell of ["'=1+1", "' @x", "'-2", "a;'+3"])
      expect(csv).toContain(`\nreceipts,${cell},1,0,100,20,1,0,0,EXACT,1,1,1,0,\n`);
  });
});

describe('sessions and trace', () => {
  test('lists failed sessions', async () => {
    expect(await outputOf(on('sessions', '--failed'))).toMatch(/\nstory .* at least \$0\.0004 +partial +1 part open/);
    expect(await jsonOf(on('sessions', '--limit', '2'))).toMatchObject([{ id: 'long' }, { id: 'story' }]);
  });

  test('draws bars, retries, the first failure and gaps', async () => {
    expect(await outputOf(on('trace', 'story'))).toMatchInlineSnapshot(`
      "Session story
      2 turns (1 failed), 1 model call, 1 retry, 1 tool call, 1 s
      Cost: at least $0.0004 (1 part open, 2 requests recorded: calls not recorded)
      Coverage: partial (1 turn with a gap)

      Turn 1 (turn)  failed  2026-03-10 12:00:00 UTC, 1 s, cost $0.0004
        model model-a  ██████████··········  500 ms  $0.0004  1 retry
        ├ attempt 1    █···················   50 ms  $0.00    failed  HTTP 429
        └ attempt 2    ·········█··········   50 ms  $0.0004  100 in/20 out
      ✗ tool shell     ··········██████████  500 ms           failed  ← first failure
        Cause: tool failed, shell

      Turn 2 (gap)  open  2026-03-10 12:00:02 UTC, 0 ms, cost unknown (1 part open: calls not recorded)
        Gap: used a model, but recorded no call
      "
    `);
  });

  test('reads a session that no one request can', async () => {
    const { turns } = await jsonOf(on('trace', 'long'));
    expect([turns.length, turns[0].steps.length, turns.at(-1).gaps]).toEqual([1051, 1300, ['MISSING_MODEL_CALLS']]);
  });

  test('an unknown session is a miss', async () => {
    expect(await runCli(on('trace', 'nobody'))).toMatchObject({ code: 1, stderr: expect.stringContaining('"nobody"') });
  });
});

describe('output', () => {
  test.each([
    ['sessions'],
    ['trace', HOSTILE],
    ['trace', HOSTILE, '--json'],
    ['trace', `${HOSTILE}?`],
    ['transaction', HOSTILE],
    ['report', '--by', 'customer'],
    ['report', '--by', 'customer', '--csv'],
  ])('control characters stay text: %#', async (...args) => {
    const { stdout, stderr } = await runCli(on(...args));
    expect(stdout + stderr).toContain('\\u009b\\u202e');
    expect(stdout + stderr).not.toMatch(STEERING);
  });

  test.each([['export'], ['trace', 'long', '--json']])('a closed pipe ends %s quietly', async (...args) => {
    const { child, exited } = startCli(on(...args));
    await once(child.stdout, 'data');
    child.stdout.destroy();
    expect(await exited).toMatchObject({ code: 0, stderr: '' });
  });
});

describe('upkeep', () => {
  test('erase shows what it would take, and takes it only after a yes', async () => {
    await server.append([inTurn('unwanted').status(0, 'completed'), receipt('named', '1', { session_id: 'unwanted' })]);
    const erase = on('erase', '--session', 'unwanted');
    const unasked = await runCli(erase, { env: { TURNLEDGER_YES: 'true' } });
    expect(unasked).toMatchObject({ code: 1, stdout: expect.stringContaining('1 session and 1 receipt') });
    expect(await sessionOf(server, 'unwanted')).not.toBeNull();
    expect(await outputOf(erase, { input: 'y\n' })).toMatch(/Erased 1 session and 1 receipt.*brings the records back/s);
    expect(await runCli([...erase, '--yes'])).toMatchObject({ code: 1, stderr: expect.stringContaining('Nothing to') });
  });

  test('erase takes an attribute or a date', async () => {
    await server.append([
      receipt('old', '1', {}, { timestamp: '2020-01-01T23:59:59Z' }),
      receipt('theirs', '1', { who: 'x' }),
    ]);
    expect(await outputOf(on('erase', '--before', '2020-01-02', '--yes'))).toContain(
      'Erased 0 sessions and 1 receipt.',
    );
    expect(await outputOf(on('erase', '--attribute', 'who=x', '--yes'))).toContain('Erased 0 sessions and 1 receipt.');
  });

  test('erase finds spans that show in no session, and asks before it takes them', async () => {
    await server.append([traceExport([inTrace(1)(1, 0, [0, 10], inSession('unshown'))])]);
    const erase = on('erase', '--session', 'unshown');
    const found = '0 sessions, 0 receipts and parts of 1 other trace';
    expect(await runCli(erase, { input: 'n\n' })).toMatchObject({ code: 1, stdout: expect.stringContaining(found) });
    expect(await outputOf(on('export'))).toContain('unshown');
    expect(await outputOf(erase, { input: 'y\n' })).toContain(`Erased ${found}.`);
    expect(await outputOf(on('export'))).not.toContain('unshown');
  });

  test('rebuild counts the sessions', async () => {
    expect(await jsonOf(on('rebuild'))).toEqual({ sessions: 3 });
  });
});
