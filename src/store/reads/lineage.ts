// Sessions that sub-agents keep of their own.
import { sql } from 'kysely';
import { PARENT_TAG } from '../../model/tags.ts';
import type { SessionSummary } from '../../projection/summary.ts';
import { by, given, sizedFor } from '../bulk.ts';
import type { Window } from '../conditions.ts';
import type { ProjectDb, Select, Sql } from '../project-db.ts';
import { sessionsAmong, windowOfSessions } from './sessions.ts';

type OfAncestor<Row> = Row & { ancestorId: string };

const childrenOf = (db: ProjectDb, id: Sql): Sql =>
  sql`select "sessionId" from ${db.rowsOf('session_tags')} where tag = ${PARENT_TAG} || ${id} offset 0`;

const children = (db: ProjectDb): Select<'sessions'> => sessionsAmong(db, childrenOf(db, sql`given."ancestorId"`));

function perAncestor<Row>(
  db: ProjectDb,
  ids: readonly string[],
  query: Sql,
  maxRows: number | null,
): Promise<OfAncestor<Row>[]> {
  const statement = sql<OfAncestor<Row>>`
    select * from ${given(by('ancestorId'), ids)}, lateral (${query}) found limit ${maxRows}`;
  return db.run(statement, sizedFor(ids));
}

export const listChildren = (
  db: ProjectDb,
  ids: readonly string[],
  window: Window,
  maxRows: number,
): Promise<OfAncestor<SessionSummary>[]> =>
  perAncestor(db, ids, sql`${windowOfSessions(children(db), 'LAST_ACTIVITY', window)}`, maxRows);

/** In the order of `ids`. */
export async function countChildren(db: ProjectDb, ids: readonly string[]): Promise<number[]> {
  const query = sql`${children(db).select(sql`count(*)::int`.as('count'))}`;
  return (await perAncestor<{ count: number }>(db, ids, query, null)).map((row) => row.count);
}

/** Each session and all beneath it, once each even where parents form a circle. */
export function findFamilies(
  db: ProjectDb,
  ids: readonly string[],
  maxRows: number,
): Promise<OfAncestor<SessionSummary>[]> {
  const family = sql`
    with recursive family(member) as (
      select given."ancestorId" collate "C"
      union select "sessionId" from family, lateral (${childrenOf(db, sql`member`)}) children)
    select member from family`;
  return perAncestor(db, ids, sql`${sessionsAmong(db, family).selectAll()}`, maxRows);
}
