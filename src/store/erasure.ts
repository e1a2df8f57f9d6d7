// What an erasure takes.
import { sql } from 'kysely';
import type { Attribute } from '../model/attributes.ts';
import { unique } from '../model/collections.ts';
import type { Instant } from '../model/instant.ts';
import { attributeTag, attributeTagPrefix } from '../model/tags.ts';
import { setsWith } from './attribute-sets.ts';
import { SET_COLUMN } from './authority/tables.ts';
import { textsOf } from './bulk.ts';
import type { ProjectDb, Sql } from './project-db.ts';
import type { TableName } from './tables.ts';

export type EraseTarget = { sessionId: string } | { attribute: Attribute } | { before: Instant };

/** A query for ids, which may repeat. */
export type ErasedIds = (db: ProjectDb, target: EraseTarget) => Sql;

const carries = (db: ProjectDb, attribute: Attribute, column = 'attributeSet'): Sql =>
  sql`${sql.id(column)} = any(array(${setsWith(db, attribute)}))`;

const unionOf = (...queries: Sql[]): Sql => sql.join(queries, sql` union all `);

export const sessionsToErase: ErasedIds = (db, target) => {
  const sessions = sql`select id from ${db.rowsOf('sessions')}`;
  if ('sessionId' in target) return sql`${sessions} where id = ${target.sessionId}`;
  if ('before' in target) {
    const lastGap = sql`select max(at) from ${db.rowsOf('gaps')} where "sessionId" = sessions.id`;
    return sql`${sessions} where coalesce("endedAt", -1) < ${target.before} and coalesce("endedAt", (${lastGap})) < ${target.before}`;
  }
  return unionOf(
    sql`select "sessionId" from ${db.rowsOf('session_tags')} where tag = ${attributeTag(target.attribute)}`,
    sql`select "sessionId" from ${db.rowsOf('gaps')} where ${carries(db, target.attribute)} and "sessionId" is not null`,
  );
};

/** Of those sessions, the ones that also carry another value of the attribute. */
export const sharedSessionsToErase: ErasedIds = (db, target) =>
  'attribute' in target
    ? sql`
      select distinct "sessionId" from ${db.rowsOf('session_tags')} where "sessionId" in (${sessionsToErase(db, target)})
        and starts_with(tag, ${attributeTagPrefix(target.attribute.name)}) and tag <> ${attributeTag(target.attribute)}`
    : sql`select '' where false`;

function ofReceipt(db: ProjectDb, target: EraseTarget): Sql {
  if ('before' in target) return sql`at < ${target.before}`;
  return carries(db, 'attribute' in target ? target.attribute : { name: 'session_id', value: target.sessionId });
}

/** Unreadable ones among them. */
export const receiptsToErase: ErasedIds = (db, target) =>
  unionOf(
    sql`select "callId" from ${db.rowsOf('receipt_requests')} where ${ofReceipt(db, target)}`,
    sql`select "recordId" from ${db.rowsOf('unreadable')} where "sessionId" = '' and ${ofReceipt(db, target)}`,
  );

const tracesWhere = (db: ProjectDb, condition: Sql): Sql =>
  sql`select "traceId" from ${db.rowsOf('spans')} where ${condition}`;

const tracesNaming = (db: ProjectDb, sessionIds: Sql): Sql =>
  unionOf(
    ...['session', 'resourceSession'].map((column) => tracesWhere(db, sql`${sql.id(column)} = any(${sessionIds})`)),
  );

const bundlesIn = (db: ProjectDb, tables: readonly TableName[], sessionIds: Sql): Sql =>
  unionOf(
    ...tables.map((table) => sql`select "bundleId" from ${db.rowsOf(table)} where "sessionId" = any(${sessionIds})`),
  );

function tracesMatching(db: ProjectDb, target: EraseTarget): Sql {
  if ('sessionId' in target) {
    const itsOwn = sql`select id from ${db.rowsOf('bundles')} where "hiddenSince" is not null and replace(id::text, '-', '') = ${target.sessionId}`;
    return unionOf(tracesNaming(db, textsOf([target.sessionId])), itsOwn);
  }
  if ('attribute' in target)
    return unionOf(
      ...Object.values(SET_COLUMN).map((column) => tracesWhere(db, carries(db, target.attribute, column))),
    );
  return sql`
    select id from ${db.rowsOf('bundles')} where "hiddenSince" is not null
      and not exists (${tracesWhere(db, sql`"traceId" = bundles.id and "endedAt" >= ${target.before}`)})`;
}

/** The traces that hold something of the target, though they show in none of its sessions. */
export const otherTracesToErase: ErasedIds = (db, target) => sql`
  (${tracesMatching(db, target)}) except (${bundlesIn(db, ['turns', 'gaps'], sql`array(${sessionsToErase(db, target)})`)})`;

export async function countToErase(db: ProjectDb, ids: ErasedIds, target: EraseTarget): Promise<number> {
  const [row] = await db.run(
    sql<{ count: number }>`select count(distinct id)::int from (${ids(db, target)}) erased (id)`,
  );
  return row?.count ?? 0;
}

export async function findToErase(
  db: ProjectDb,
  ids: ErasedIds,
  target: EraseTarget,
  limit: number,
): Promise<{ ids: string[]; isLast: boolean }> {
  const rows = await db.run(sql<{ id: string }>`select id from (${ids(db, target)}) erased (id) limit ${limit}`);
  return { ids: unique(rows.map((row) => row.id)), isLast: rows.length < limit };
}

/** Every bundle that has a record of one of the sessions, or a span that names one. */
export async function findBundlesOfSessions(db: ProjectDb, sessionIds: readonly string[]): Promise<string[]> {
  const ids = textsOf(sessionIds);
  const bundles = unionOf(
    bundlesIn(db, ['events', 'attempts', 'unreadable', 'turns', 'gaps'], ids),
    tracesNaming(db, ids),
  );
  return (await db.run(sql<{ bundleId: string }>`select distinct * from (${bundles}) found`)).map(
    (row) => row.bundleId,
  );
}
