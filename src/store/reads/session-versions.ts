import { sql } from 'kysely';
import { by, given } from '../bulk.ts';
import type { ProjectDb } from '../project-db.ts';

/**
 * For each session, a text that changes whenever its records do. A write replaces the session's row, which gives
 * that a new `xmin`, or else adds a row for a pending bundle.
 */
export async function findSessionVersions(db: ProjectDb, ids: readonly string[]): Promise<Map<string, string>> {
  const statement = sql<{ id: string; version: string }>`
    select given.id, concat((select xmin::text from ${db.table('sessions')} where id = given.id), ' ', behind) as version
    from ${given(by('id'), ids)} left join (
      select "sessionId", sum(rows) as behind
      from (select "bundleId" as bundle, count(*) as rows from ${db.rowsOf('pending')} group by 1) bundles, lateral (
        select "sessionId" from ${db.rowsOf('turns')} where "bundleId" = bundle
        union select "sessionId" from ${db.rowsOf('pending')} where "bundleId" = bundle) sessions
      group by 1) pending on "sessionId" = given.id`;
  return new Map((await db.run(statement)).map(({ id, version }) => [id, version]));
}
