import { beforeAll, describe, expect, test } from 'vitest';
import { loadDemo } from '../../src/app/demo/load.ts';
import { traceExport } from '../support/client.ts';
import { runCli } from '../support/processes.ts';
import {
  AGENT,
  FAILS,
  GPT_4O,
  inSession,
  inTrace,
  inTurn,
  iso,
  keyValues,
  receipt,
  toolNamed,
  traceId,
  used,
} from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { jsonOf, outputOf } from './support.ts';

const server = useServer();
const on = (...args) => [...args, '--url', server.url];

const agent = (name, more = {}) => ({ ...AGENT, 'gen_ai.agent.name': name, ...more });
const call = (input, more = {}) => ({
  ...GPT_4O,
  ...used(input, 0),
  'gen_ai.usage.cache_read.input_tokens': 0,
  ...more,
});
const fromService = (name, spans) =>
  traceExport(spans, { resource: { attributes: keyValues({ 'service.name': name }) } });
const DEPTH = 3000;
const WORKER = 0xabc;

beforeAll(async () => {
  const [team, deep, worker, odd] = [inTrace(1), inTrace(2), inTrace(WORKER), inTrace(4)];
  const told = call(4000, { ...inSession('twice'), 'gen_ai.response.id': 'response-1' });
  const task = { task_id: 'job' };
  const job = inTurn('job');
  for (const records of [
    [
      traceExport([
        team(1, 0, [0, 1000], agent('lead', { ...inSession('team'), task_id: 'team' }), FAILS),
        team(2, 1, [0, 100], call(4000, { 'gen_ai.response.model': 'gpt-4o-2024-08-06' })),
        team(3, 1, [100, 700], toolNamed('ask')),
        team(4, 3, [100, 700], agent('reader')),
        team(5, 4, [100, 300], call(8000)),
        team(6, 4, [300, 500], toolNamed('fetch'), FAILS),
        team(7, 1, [150, 600], agent('writer')),
        team(8, 7, [200, 600], call(12_000)),
        team(9, 1, [800, 1000], { ...GPT_4O, 'error.type': 'Overloaded' }, FAILS),
      ]),
      traceExport([
        ...Array.from({ length: DEPTH }, (_, at) =>
          deep(at + 1, at, [0, 100], agent(`level-${at}`, inSession('deep'))),
        ),
        deep(DEPTH + 1, DEPTH, [0, 100], call(4000)),
      ]),
      traceExport([
        worker(1, 0, [0, 1000]),
        worker(2, 1, [0, 400], agent('first', inSession('acme'))),
        worker(3, 2, [0, 400], call(4000)),
        worker(4, 1, [500, 900], agent('second', inSession('globex'))),
        worker(5, 4, [500, 900], call(8000)),
      ]),
      traceExport([odd(1, 0, [0, 10], agent('a\x1b[2J\nb', inSession('odd'))), odd(2, 1, [0, 10], toolNamed('t'))]),
      fromService('app', [inTrace(5)(1, 0, [0, 100], told)]),
      job.attempt('short', 0, { costUsd: 1, attributes: task }),
      job.attempt('x'.repeat(128), 61_000, {
        costUsd: 2,
        modelId: 'm'.repeat(100),
        attributes: { ...task, agent: 'own' },
      }),
      job.status(62_000, 'failed'),
      receipt('r1', '1', { agent: 'billing' }),
    ],
    [fromService('proxy', [inTrace(6)(1, 0, [10, 90], told)])],
  ])
    expect(await server.append(records)).toMatchObject({ rejected: 0 });
  await server.catchUp();
});

describe('trace', () => {
  test('nests steps under their runs, and names what failed first and what ended the turn', async () => {
    expect(await outputOf(on('trace', 'team'))).toMatchInlineSnapshot(`
      "Session team
      gen_ai_agent_name=lead, gen_ai_agent_name=reader, gen_ai_agent_name=writer, task_id=team
      1 turn (1 failed), 4 model calls, 0 retries, 2 tool calls, 1 s
      Cost: $0.06
      Coverage: no known gap

      Turn 1 (00000000000000000000000000000001)  failed  2026-03-10 12:00:00 UTC, 1 s, cost $0.06
        agent lead                 ████████████████████     1 s  $0.06  failed  own cost $0.01
          model gpt-4o-2024-08-06  ██··················  100 ms  $0.01  4,000 in/0 out
          tool ask                 ··████████████······  600 ms
            agent reader           ··████████████······  600 ms  $0.02
              model gpt-4o         ··████··············  200 ms  $0.02  8,000 in/0 out
      ✗       tool fetch           ······████··········  200 ms         failed  ← first failure
          agent writer             ···█████████········  450 ms  $0.03
            model gpt-4o           ····████████········  400 ms  $0.03  12,000 in/0 out
      ✗   model gpt-4o             ················████  200 ms  $0.00  failed  ← ended the turn  Overloaded
        Cause: tool failed, fetch
        Ended by: model call failed, gpt-4o
      "
    `);
  });

  test('keeps steps flat in JSON, beside the runs', async () => {
    const [turn] = (await jsonOf(on('trace', 'team'))).turns;
    const nameOf = (step) => turn.agentRuns.find((run) => run.agentRunId === step.agentRunId).name;
    expect(turn.steps.map(nameOf).sort()).toEqual(['lead', 'lead', 'lead', 'reader', 'reader', 'writer']);
    expect(turn.agentRuns[0]).toMatchObject({ name: 'lead', cost: { usd: '0.06' }, ownCost: { usd: '0.01' } });
    expect(turn.failure).toMatchObject({
      causeName: 'fetch',
      lastCauseName: 'gpt-4o',
      lastStep: { kind: 'MODEL_CALL' },
    });
  });

  test('stops indenting, and tells the depth', async () => {
    const rows = (await outputOf(on('trace', 'deep'))).split('\n').filter((line) => line.includes('█'));
    expect(rows).toHaveLength(DEPTH + 1);
    expect(rows.at(-1)).toMatch(/^ {18}\[3000\] model gpt-4o /);
    expect(new Set(rows.map((row) => row.indexOf('█'))).size).toBe(1);
  });

  test('marks a copy, and gives it no cost', async () => {
    const rows = (await outputOf(on('trace', 'twice'))).split('\n').filter((line) => line.includes('model gpt-4o'));
    expect(rows).toEqual([
      expect.stringMatching(/\$0\.01 +4,000 in\/0 out$/),
      expect.stringMatching(/ms +4,000 in\/0 out, copy, counted elsewhere$/),
    ]);
  });

  test('marks a turn that repeats one of another session', async () => {
    await server.append([
      inTurn('source').attempt('repeated', 0, { costUsd: 5 }),
      inTurn('source').status(60, 'completed'),
    ]);
    const branch = (await outputOf(on('export')))
      .split('\n')
      .filter((line) => line.includes('"source"'))
      .map((line) => JSON.parse(line.replace('"source"', '"branch"')));
    for (const { record } of branch) (record.details ?? record.facts).copy = true;
    expect(await server.append(branch)).toMatchObject({ accepted: 2 });
    const text = await outputOf(on('trace', 'branch'));
    expect(text).toMatch(/\nTurn 1 .* 60 ms, copy, counted elsewhere\n/);
    expect(text).not.toContain('$5');
  });

  test("an agent's name stays text", async () => {
    expect(await outputOf(on('trace', 'odd'))).toContain('agent a\\u001b[2J\\u000ab ');
  });

  test('a trace id finds its turns in every session, in either letter case', async () => {
    expect(await outputOf(on('trace', traceId(WORKER)))).toMatch(
      /^Trace 0+abc\n2 turns in 2 sessions\n\nTurn \w+ of session acme .*agent first.*of session globex .*agent second/s,
    );
    expect(await jsonOf(on('trace', traceId(WORKER).toUpperCase()))).toMatchObject({
      runId: traceId(WORKER),
      turns: [
        { session: { id: 'acme' }, gaps: [] },
        { session: { id: 'globex' }, totals: { costUsd: '0.02' } },
      ],
    });
  });
});

describe('transaction', () => {
  test('lines its columns up, whatever the length of ids and models', async () => {
    const text = await outputOf(on('transaction', 'job'));
    const [titles, first, second] = text.split('\n\n')[1].split('\n');
    const under = (title) => [first, second].map((row) => row.slice(titles.indexOf(title)).split('  ')[0]);
    expect(under('TIME')).toEqual(['2026-03-10 12:00:00', '2026-03-10 12:01:01']);
    expect(under('MODEL')).toEqual(['model-a', 'm'.repeat(100)]);
    expect(under('COST')).toEqual(['$1.00', '$2.00']);
    expect(under('EVENT ID')).toEqual((await jsonOf(on('transaction', 'job'))).events.map((event) => event.event_id));
  });

  test('tells that a task failed though all its requests succeeded', async () => {
    expect(await outputOf(on('transaction', 'job'))).toMatch(/Status: +success\nOutcome: +failed/);
    expect(await jsonOf(on('transaction', 'job'))).toMatchObject({
      status: 'success',
      outcome: 'failed',
      events: [{ started_at: iso(0), model: 'model-a' }, { started_at: iso(61_000) }],
    });
  });
});

describe('report', () => {
  const costsBy = async (by) =>
    (await jsonOf(on('report', '--by', by))).meters.map(({ groups }) =>
      Object.fromEntries(groups.map((group) => [group.key, group.known_cost_usd])),
    );

  test('groups attempts by agent, and receipts by their attribute of that name', async () => {
    expect(await costsBy('agent')).toMatchObject([{ billing: '1' }, { lead: '0.01', reader: '0.02', writer: '0.03' }]);
  });

  test('tells how to reach an attribute that a dimension hides', async () => {
    expect((await runCli(on('report', '--by', 'agent'))).stderr).toContain('--by attribute:agent');
    expect((await runCli(on('report', '--by', 'agent', '--meter', 'receipts'))).stderr).toBe('');
    expect(await costsBy('attribute:agent')).toMatchObject([{ billing: '1' }, { own: '2' }]);
  });

  test.each([
    ['requested_model', ['gpt-4o', 'm'.repeat(100), 'model-a']],
    ['requested-model', ['gpt-4o', 'm'.repeat(100), 'model-a']],
    ['week', ['2026-03-09']],
    ['error_class', ['Overloaded', 'null']],
  ])('groups by %s', async (by, keys) => {
    expect(Object.keys((await costsBy(by))[1]).sort()).toEqual(keys);
  });
});

describe('the demo', () => {
  const demo = useServer();

  test('has sub-agents that tools start at once', async () => {
    await loadDemo(demo.project);
    const text = await outputOf(['trace', 'market-research', '--url', demo.url]);
    expect(text).toMatch(/\n {4}tool ask_researcher .*\n {6}agent researcher .*\n.*\n {8}tool fetch_page .*failed/);
    expect(text).toMatch(/\n {4}tool ask_analyst .*\n {6}agent analyst .*\$0\.0172\n/);
  });
});
