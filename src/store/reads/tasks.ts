import { type RawBuilder, sql } from 'kysely';
import { addRange, type CostRange, openRange } from '../../model/cost.ts';
import { callGlobalId } from '../../model/ids.ts';
import { OUTCOMES, outcomeRank } from '../../model/outcome.ts';
import type { EconomicStatus, Meter } from '../../model/records.ts';
import { attributeTagPrefix } from '../../model/tags.ts';
import type { TurnStatus } from '../../projection/failure.ts';
import type { SessionSummary } from '../../projection/summary.ts';
import type { EconomicEvent, TaskKey, TaskTally } from '../../projection/transaction.ts';
import { setsWith } from '../attribute-sets.ts';
import { by, type Columns, given, sizedFor } from '../bulk.ts';
import { allOf, beyond, type Position, type Window } from '../conditions.ts';
import { HAS_GAP, REQUESTS_OF } from '../derived/columns.ts';
import type { ProjectDb, Select, Sql } from '../project-db.ts';
import { type AttributeSql, GAP_COUNT, gapCarries } from './gaps.ts';
import { COST_SUMS } from './range-sums.ts';
import { sessionsAmong, windowOfSessions } from './sessions.ts';

const TASK_COLUMNS: Columns<TaskKey & { index: number }> = {
  index: 'int4',
  attributeName: 'text',
  taskId: 'text',
  tagPrefix: ['text', (task) => attributeTagPrefix(task.attributeName)],
};
const TASK: AttributeSql = {
  name: sql`given."attributeName"`,
  value: sql`given."taskId"`,
  tagPrefix: sql`given."tagPrefix"`,
  pair: sql`jsonb_build_object(given."attributeName", given."taskId")`,
};
const TASK_TAG = sql`${TASK.tagPrefix} || ${TASK.value}`;

/** Runs `query` once for each task, in one statement, and returns each task's rows. */
async function perTask<Row>(db: ProjectDb, tasks: readonly TaskKey[], query: Sql, maxRows?: number): Promise<Row[][]> {
  const numbered = tasks.map(({ taskId, attributeName }, index) => ({ taskId, attributeName, index }));
  const statement = sql<Row & { index: number }>`
    select given.index, found.* from ${given(TASK_COLUMNS, numbered)}, lateral (${query}) found limit ${maxRows ?? null}`;
  const found = tasks.map((): Row[] => []);
  for (const row of await db.run(statement, sizedFor(tasks))) found[row.index]?.push(row);
  return found;
}

const requestsOfTask = (db: ProjectDb, meter: Meter): Sql =>
  sql`${db.rowsOf(REQUESTS_OF[meter])} where "attributeSet" = any(array(${setsWith(db, TASK.pair)}))`;

const EVENT_KEY = { RECEIPTS: '"callId"', ATTEMPTS: '"sessionId", "runId", "turnId", "callId"' } as const;
// A call's outcome is its last attempt's.
const CALL_OUTCOME = `(max(ordinal::int8 * ${OUTCOMES.length} + outcome) % ${OUTCOMES.length})::int`;

export async function tallyTasks(
  db: ProjectDb,
  meter: Meter,
  tasks: readonly TaskKey[],
): Promise<(TaskTally | null)[]> {
  const counts = (isEvent: string): Sql => {
    const count = (status: EconomicStatus): string =>
      `count(*) filter (where ${isEvent} and outcome = ${outcomeRank(status)})`;
    return sql.raw(
      `count(*) filter (where ${isEvent}) as events, ${count('SUCCESS')} as successes, ${count('ERROR')} as errors`,
    );
  };
  // One plain pass, unless the task has part of a call: only then is there anything to group.
  const query = sql`
    select (whole.events + mixed.events)::int as "eventCount", (whole.successes + mixed.successes)::int as "successCount",
      (whole.errors + mixed.errors)::int as "errorCount", cost, "unknownCostEventCount", "startedAt", "endedAt"
    from (
      select ${counts('"endsCall" and not "inMixedCall"')}, bool_or("inMixedCall") as "hasMixed", sum(cost) as cost,
        count(*) filter (where "unknownCost")::int as "unknownCostEventCount",
        min("startedAt") as "startedAt", max(at) as "endedAt"
      from ${requestsOfTask(db, meter)} having count(*) > 0
    ) whole, lateral (
      select ${counts('true')} from (
        select ${sql.raw(CALL_OUTCOME)} as outcome from ${requestsOfTask(db, meter)} and "hasMixed" and "inMixedCall"
        group by ${sql.raw(EVENT_KEY[meter])}) calls
    ) mixed`;
  return (await perTask<TaskTally>(db, tasks, query)).map(([tally]) => tally ?? null);
}

/** The range of each task's requests and gaps together. */
export async function findTaskRanges(db: ProjectDb, meter: Meter, tasks: readonly TaskKey[]): Promise<CostRange[]> {
  const query = sql`
    select * from (select ${sql.raw(COST_SUMS)} from ${requestsOfTask(db, meter)}) requests, (
      select coalesce(bit_or(reason), 0) as "gapReasons", ${sql.raw(GAP_COUNT)} as gaps
      from ${db.rowsOf('gaps')} where meter = ${sql.lit(meter)} and ${gapCarries(db, TASK)}) gaps`;
  const found = await perTask<CostRange & { gapReasons: number; gaps: number }>(db, tasks, query);
  return found.flat().map((range) => {
    addRange(range, openRange(range.gapReasons, range.gaps));
    return range;
  });
}

interface EventKey {
  sessionId?: string;
  runId: string;
  turnId: string;
  callId: string;
}

const eventIdOf = ({ sessionId, runId, turnId, callId }: EventKey): string =>
  sessionId === undefined ? callId : callGlobalId({ sessionId, runId, turnId, logicalCallId: callId });

export async function findTaskEventIds(db: ProjectDb, meter: Meter, tasks: readonly TaskKey[]): Promise<string[][]> {
  const query = sql`select distinct ${sql.raw(EVENT_KEY[meter])} from ${requestsOfTask(db, meter)}`;
  return (await perTask<EventKey>(db, tasks, query)).map((keys) => keys.map(eventIdOf));
}

export interface ListedEvent extends EconomicEvent {
  position: Position;
}

export async function listTaskEvents(
  db: ProjectDb,
  meter: Meter,
  tasks: readonly TaskKey[],
  { limit, after }: Window,
  maxRows: number,
): Promise<ListedEvent[][]> {
  const key = sql.raw(EVENT_KEY[meter]);
  const order = `"startedAt", ${EVENT_KEY[meter]}`;
  const query = sql`
    select * from (
      select ${key}, min("startedAt") as "startedAt", ${sql.raw(`${COST_SUMS}, ${CALL_OUTCOME}`)} as outcome,
        (array_agg("modelId" order by ordinal))[1] as "modelId"
      from ${requestsOfTask(db, meter)} group by ${key}) events
    where ${allOf(beyond(order, '>', after))} order by ${sql.raw(order)} limit ${limit}`;
  type Row = EventKey & Omit<EconomicEvent, 'eventId' | 'status'> & { outcome: 0 | 1 | 2 };
  const toEvent = (row: Row): ListedEvent =>
    Object.assign(row, {
      eventId: eventIdOf(row),
      status: OUTCOMES[row.outcome],
      position: [
        String(row.startedAt),
        ...(row.sessionId === undefined ? [] : [row.sessionId, row.runId, row.turnId]),
        row.callId,
      ],
    });
  return (await perTask<Row>(db, tasks, query, maxRows)).map((rows) => rows.map(toEvent));
}

const taggedSessions = (db: ProjectDb): Sql =>
  sql`select "sessionId" from ${db.rowsOf('session_tags')} where tag = ${TASK_TAG}`;

/** The values of one attribute on the receipts that carry a pair. */
const valuesOnReceipts = (db: ProjectDb, name: Sql, pair: Sql): Sql => sql`
  select distinct attributes ->> ${name} as value from ${db.rowsOf('attribute_sets')}
  where attributes @> ${pair} and attributes ? ${name}
    and exists (select from ${db.rowsOf('receipt_requests')} where "attributeSet" = attribute_sets.id offset 0)`;

const sessionsOfTask = (db: ProjectDb): Select<'sessions'> =>
  sessionsAmong(db, sql`${taggedSessions(db)} union ${valuesOnReceipts(db, sql`'session_id'`, TASK.pair)}`);

export function listSessionsOfTasks(
  db: ProjectDb,
  tasks: readonly TaskKey[],
  window: Window,
  maxRows: number,
): Promise<SessionSummary[][]> {
  return perTask(db, tasks, sql`${windowOfSessions(sessionsOfTask(db), 'LAST_ACTIVITY', window)}`, maxRows);
}

export async function countSessionsOfTasks(db: ProjectDb, tasks: readonly TaskKey[]): Promise<number[]> {
  const query = sql`${sessionsOfTask(db).select(sql`count(*)::int`.as('count'))}`;
  return (await perTask<{ count: number }>(db, tasks, query)).map(([row]) => row?.count ?? 0);
}

export interface TaskCoverage {
  turnsWithGaps: number;
  unreadableRecords: number;
}

export async function findTaskCoverage(db: ProjectDb, tasks: readonly TaskKey[]): Promise<TaskCoverage[]> {
  const query = sql`
    select
      (select count(*)::int from ${db.rowsOf('turns')} where tags @> jsonb_build_array(${TASK_TAG}) and ${sql.raw(HAS_GAP)})
        as "turnsWithGaps",
      (select coalesce(sum("unreadableRecords"), 0)::int from ${db.rowsOf('sessions')}
        where id = any(array(${taggedSessions(db)}))) as "unreadableRecords"`;
  return (await perTask<TaskCoverage>(db, tasks, query)).flat();
}

/** The status of each task's last turn. */
export async function findTaskOutcomes(db: ProjectDb, tasks: readonly TaskKey[]): Promise<(TurnStatus | null)[]> {
  const query = sql`
    select status from (
      select * from ${db.rowsOf('turns')} where tags @> jsonb_build_array(${TASK_TAG}) and turns > 0 offset 0) turns
    order by "startedAt" desc, "sessionId" desc, "runId" desc, "turnId" desc limit 1`;
  return (await perTask<{ status: TurnStatus }>(db, tasks, query)).map(([row]) => row?.status ?? null);
}

/** The values of one attribute on the receipts that name each session. */
export function findTasksNamedByReceipts(
  db: ProjectDb,
  sessionIds: readonly string[],
  attributeName: string,
  limit: number,
): Promise<{ sessionId: string; taskId: string }[]> {
  const values = valuesOnReceipts(db, sql`${attributeName}::text`, sql`jsonb_build_object('session_id', given.id)`);
  const statement: RawBuilder<{ sessionId: string; taskId: string }> = sql`
    select given.id as "sessionId", value as "taskId" from ${given(by('id'), sessionIds)}, lateral (${values}) found
    limit ${limit}`;
  return db.run(statement, sizedFor(sessionIds));
}
