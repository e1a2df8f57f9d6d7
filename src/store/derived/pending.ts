// A bundle is pending while it has records that its derived rows do not reflect.
import { sql } from 'kysely';
import type { Attribute } from '../../model/attributes.ts';
import { REASON } from '../../model/cost.ts';
import { attributeTag } from '../../model/tags.ts';
import { pairOf } from '../attribute-sets.ts';
import type { Writer } from '../authority/records.ts';
import { by, type Columns, given, insertRows, quoted, sizedFor, uuidsOf } from '../bulk.ts';
import type { Overlay, ProjectDb, ProjectTrx, Sql } from '../project-db.ts';
import { deltaColumnsOf, SUBJECTS, type Subject } from '../rollups/subjects.ts';
import type { PendingRow } from '../tables.ts';
import { columnsWith, type DerivedName } from './columns.ts';

const COLUMNS: Columns<PendingRow> = {
  bundleId: 'uuid',
  at: 'int8',
  sessionId: 'text',
  attributeSet: 'uuid',
  isGap: 'bool',
};

export const pendingWithNoRecord = (bundleId: string, isGap = true): PendingRow => ({
  bundleId,
  at: null,
  sessionId: null,
  attributeSet: null,
  isGap,
});

export async function insertPending(trx: ProjectTrx, rows: readonly PendingRow[]): Promise<void> {
  await insertRows(trx, 'pending', COLUMNS, rows);
}

export async function clearPending({ db, sets }: Writer, bundleIds: readonly string[]): Promise<void> {
  if (bundleIds.length === 0) return;
  const statement = sql<PendingRow>`
    delete from ${db.table('pending')} where "bundleId" = any(${uuidsOf(bundleIds)}) returning "attributeSet"`;
  for (const row of await db.run(statement, sizedFor(bundleIds))) sets.release(row.attributeSet);
}

export async function findPendingBundles(db: ProjectDb): Promise<string[]> {
  return (await db.run(db.selectFrom('pending').select('bundleId').distinct())).map((row) => row.bundleId);
}

async function findBearingOn<Key>(
  db: ProjectDb,
  pendingIds: readonly string[],
  columns: Columns<Key>,
  keys: readonly Key[],
  [ofTurn, ofPending, ...others]: readonly [Sql, Sql, ...Sql[]],
): Promise<string[]> {
  const turns = sql`select from ${db.rowsOf('turns')} where "bundleId" = bundle`;
  const signs = [
    sql`exists (${turns} and ${ofTurn} offset 0)`,
    sql`exists (select from ${db.rowsOf('pending')} where "bundleId" = bundle and ${ofPending} offset 0)`,
    ...others,
    // It has shown nowhere so far, so nothing tells where it will.
    sql`not exists (${turns} offset 0)`,
  ];
  const statement = sql<{ bundle: string }>`
    select distinct bundle from unnest((select ${uuidsOf(pendingIds)})::uuid[]) bundle, ${given(columns, keys)}
    where ${sql.join(signs, sql` or `)}`;
  return (await db.run(statement, sizedFor(keys))).map((row) => row.bundle);
}

/** The pending bundles that are in one of the sessions, or could move there. */
export function findPendingOfSessions(
  db: ProjectDb,
  pendingIds: readonly string[],
  sessionIds: readonly string[],
): Promise<string[]> {
  const isOfSession = sql`"sessionId" = given.id`;
  const namedBy = (column: string): Sql =>
    sql`exists (select from ${db.rowsOf('spans')} where ${sql.id(column)} = given.id and "traceId" = bundle offset 0)`;
  const signs = [isOfSession, isOfSession, namedBy('session'), namedBy('resourceSession')] as const;
  return findBearingOn(db, pendingIds, by('id'), sessionIds, signs);
}

/** The pending bundles that carry one of the attributes, or are in a session that does. */
export function findPendingWithAttributes(
  db: ProjectDb,
  pendingIds: readonly string[],
  attributes: readonly Attribute[],
): Promise<string[]> {
  return findBearingOn(db, pendingIds, { pair: ['jsonb', pairOf], tag: ['text', attributeTag] }, attributes, [
    sql`exists (select from ${db.rowsOf('session_tags')} where "sessionId" = turns."sessionId" and tag = given.tag offset 0)`,
    sql`(select attributes @> given.pair from ${db.rowsOf('attribute_sets')} where id = "attributeSet")`,
  ]);
}

/**
 * Makes each pending turn read as a gap. Its rows keep their last counts and stored costs, but vouch for no least cost:
 * its newer records may lower that, or move it elsewhere.
 */
export function overlayOfPending(db: ProjectDb, pendingIds: readonly string[]): Overlay {
  const isPending = sql`"bundleId" = any(${uuidsOf(pendingIds)})`;
  const beingSummed = sql.lit(REASON.BEING_SUMMED);
  const staleTurns = sql`${db.rowsOf('turns')} where ${isPending}`;
  const newRecords = sql`${db.rowsOf('pending')} where at is not null and ${isPending}`;
  const asGap = (name: DerivedName, parts: number) => (rows: Sql) => {
    const ifPending = (value: Sql, column: string): Sql =>
      sql`case when ${isPending} then ${value} else ${sql.id(column)} end`;
    return sql`select ${columnsWith(name, {
      atLeast: ifPending(sql`0`, 'atLeast'),
      reasons: ifPending(beingSummed, 'reasons'),
      unboundedParts: ifPending(sql.lit(parts), 'unboundedParts'),
    })} from ${rows} as summed`;
  };

  const [turns, requests] = [asGap('turns', 1), asGap('attempt_requests', 0)];
  // The roll-ups hold the rows as stored, so they read as if those had been replaced.
  const asReplaced = (subject: Subject, overlay: typeof turns) => (rows: Sql) => {
    const [columns, stored] = [sql.raw(quoted(deltaColumnsOf(subject))), db.table(subject.name)];
    return sql`
      select weight, ${columns} from ${rows} as deltas
      union all select -1, ${columns} from ${stored} where ${isPending}
      union all select 1, ${columns} from (${overlay(stored)}) gaps where ${isPending}`;
  };
  return {
    turns,
    turns_deltas: asReplaced(SUBJECTS.turns, turns),
    attempt_requests: requests,
    attempt_requests_deltas: asReplaced(SUBJECTS.attempt_requests, requests),
    sessions: (rows) => sql`
      select ${columnsWith('sessions', {
        atLeast: sql`"atLeast" - coalesce("staleLeast", 0)`,
        reasons: sql`reasons | case when "pendingParts" > 0 then ${beingSummed} else 0 end`,
        unboundedParts: sql`"unboundedParts" + coalesce("pendingParts" - "staleParts", 0)::int`,
      })}
      from ${rows} as summed left join (
        select "sessionId", sum("atLeast") as "staleLeast", sum("unboundedParts") as "staleParts",
          count(distinct "bundleId") as "pendingParts"
        from (
          select "sessionId", "bundleId", "atLeast", "unboundedParts" from ${staleTurns}
          union all select "sessionId", "bundleId", 0, 0 from ${newRecords}) parts
        group by 1) stale on "sessionId" = id`,
    gaps: (rows) => sql`
      select "bundleId", meter, reason, at, "sessionId", "turnId", "attributeSet" from ${rows} as summed
      where not ${isPending}
      union all
      select "bundleId", 'ATTEMPTS', ${beingSummed}, "startedAt", "sessionId", "turnId", null from ${staleTurns}
      union all
      select "bundleId", 'ATTEMPTS', ${beingSummed}, at, coalesce("sessionId", (
        select min("sessionId") from ${db.rowsOf('turns')} where "bundleId" = pending."bundleId")), null, "attributeSet"
      from ${newRecords}`,
  };
}

/** Those that are gaps to this reader. */
export async function countPendingBundles(db: ProjectDb): Promise<number> {
  const [row] = await db.run(sql<{ count: number }>`
    select count(distinct "bundleId")::int from ${db.rowsOf('gaps')} where reason = ${sql.lit(REASON.BEING_SUMMED)}`);
  return row?.count ?? 0;
}
