// A year of requests, tool calls and turns. Sending ten million would take most of an hour, so SQL makes the derived rows,
// with their deltas, and the server rolls them up as it would any others.
import { sql } from 'kysely';
import { COUNTS } from '../../src/projection/totals.ts';
import { quoted } from '../../src/store/bulk.ts';
import { deltaColumnsOf, deltasOf, SUBJECTS, type Subject } from '../../src/store/rollups/subjects.ts';
import { Random, range } from '../support/random.ts';
import type { Site } from '../support/site.ts';

export const YEAR = { from: Date.UTC(2026, 0), to: Date.UTC(2027, 0) };
const [MODELS, TOOLS, CUSTOMERS, PER_TASK] = [12, 50, 1000, 10];
const TASKS_AT_A_TIME = 50_000;

/** A whole number below `count`. Each is about twice as likely as the one twice its size. */
const unequal = (count: number): string => `(floor(power(${count + 1}, random()))::int - 1)`;
/** Log-normal about a median. */
const spreadAbout = (median: string): string =>
  `round(${median} * exp(0.7 * sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random())))`;

const STEPS = `tasks, generate_series(1, ${PER_TASK}) step`;

function insert(subject: Subject, values: Record<string, string | number>, from: string): string {
  const copied = quoted(deltaColumnsOf(subject));
  return `
    with added as (
      insert into ${subject.name} (${quoted(Object.keys(values))}) select ${Object.values(values)} from ${from}
      returning ${copied})
    insert into ${deltasOf(subject)} (weight, ${copied}) select 1, * from added`;
}

const exactly = (cost: string) => ({ cost, atLeast: cost, atMost: cost, reasons: 0, unboundedParts: 0 });

const STATEMENTS = [
  `insert into attribute_sets select id, jsonb_build_object('customer', customer, 'task_id', task, 'release', release) from tasks`,
  insert(
    SUBJECTS.attempt_requests,
    {
      ...{
        at: 'at',
        startedAt: 'at - latency::int8 * 1000',
        ordinal: 0,
        outcome: 'case when failed then 0 else 2 end',
      },
      ...{ unknownCost: 'false', usageMissing: 'false', endsCall: 'true', inMixedCall: 'false', retries: 0 },
      ...{ inputTokens: 'input', outputTokens: 'output', cacheReadInputTokens: 'input / 2', latencyMs: 'latency' },
      ...exactly('(input + 5 * output) * (model + 1) * 250000::numeric'),
      ...{ firstTokenMs: 'round(latency / 5)', cacheSavings: 'input * (model + 1) * 100000::numeric' },
      ...{ providerId: `'provider-' || model % 3`, modelId: `'model-' || model`, callKind: `'main'` },
      ...{ attributeSet: 'id', bundleId: 'id', sessionId: 'task', runId: 'task', turnId: 'task', callId: 'step' },
    },
    `(select *, ${spreadAbout('(800 + 300 * model)')} as latency from (
      select id, task, step, start + step * 20000000 as at, ${unequal(MODELS)} as model, random() < 0.02 as failed,
        500 + (random() * 20000)::int as input, 20 + (random() * 1000)::int as output
      from ${STEPS} offset 0) chosen offset 0) requests`,
  ),
  insert(
    SUBJECTS.tool_calls,
    {
      ...{
        at: 'at',
        bundleId: 'id',
        sessionId: 'task',
        attributeSet: 'id',
        toolName: `'tool-' || tool`,
        failed: 'random() < tool / 500.0',
      },
      durationMs: spreadAbout('(30 + 40 * tool)'),
    },
    `(select id, task, start + step * 20000000 + 5000 as at, ${unequal(TOOLS)} as tool from ${STEPS} offset 0) calls`,
  ),
  insert(
    SUBJECTS.turns,
    {
      ...Object.fromEntries(COUNTS.map((name) => [name, 0])),
      ...{ turns: 1, failedTurns: 'failed::int', attempts: PER_TASK, ...exactly('cost') },
      ...{ startedAt: 'start', endedAt: 'start + took', durationMicros: 'took', coverage: `'METERED'` },
      ...{ bundleId: 'id', sessionId: 'task', runId: 'task', turnId: 'task' },
      status: `case when failed then 'FAILED' else 'COMPLETED' end`,
      failureCode: `case when failed then 'TOOL_FAILED' end`,
      causeName: `case when failed then 'tool-' || ${unequal(TOOLS)} end`,
      tags: `jsonb_build_array('a:8:customer=' || customer, 'a:7:task_id=' || task, 'a:7:release=' || release)`,
    },
    `(select *, random() < 0.05 as failed, ${spreadAbout('200000')}::int8 * 1000 as took,
      round(random() * 1e6)::numeric * 1000000 as cost from tasks offset 0) turns`,
  ),
];

export async function fillYear(site: Site, seed: string, requests: number): Promise<void> {
  const tasks = requests / PER_TASK;
  const microsPerTask = Math.floor(((YEAR.to - YEAR.from - 300_000) * 1000) / tasks);
  const random = new Random(`${seed} year`);
  for (const first of range(Math.ceil(tasks / TASKS_AT_A_TIME)).map((index) => index * TASKS_AT_A_TIME)) {
    await site.bare(async (db) => {
      await sql`select setseed(${random.below(1e6) / 1e6})`.execute(db);
      const ofTasks = `create temporary table tasks as
        select md5(number::text)::uuid as id, 'task-' || number as task, 'customer-' || ${unequal(CUSTOMERS)} as customer,
          'v' || number * 26 / ${tasks} as release, ${YEAR.from * 1000} + number * ${microsPerTask} as start
        from generate_series(${first}::int8, ${Math.min(first + TASKS_AT_A_TIME, tasks) - 1}) number`;
      for (const statement of [ofTasks, ...STATEMENTS, 'drop table tasks']) await sql.raw(statement).execute(db);
    });
    await site.serving(({ http }) => http.catchUp());
  }
  await site.bare((db) => sql`vacuum analyze`.execute(db));
}
