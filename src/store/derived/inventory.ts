// What a rebuild goes through: every key that the authority or a derived table has, a slice at a time.
import { sql } from 'kysely';
import type { Instant } from '../../model/instant.ts';
import { by, findRows, textsOf } from '../bulk.ts';
import type { ProjectDb, ProjectTrx } from '../project-db.ts';
import type { TableName, TurnRow } from '../tables.ts';

const KEY_COLUMNS = {
  bundles: {
    ...{ events: 'bundleId', attempts: 'bundleId', unreadable: 'bundleId', spans: 'traceId' },
    ...{ bundles: 'id', turns: 'bundleId', attempt_requests: 'bundleId', gaps: 'bundleId', copies: 'bundleId' },
    tool_calls: 'bundleId',
  },
  receipts: { receipts: 'id', receipt_requests: 'callId' },
  sessions: { sessions: 'id', turns: 'sessionId', gaps: 'sessionId', session_tags: 'sessionId' },
} satisfies Record<string, { [Name in TableName]?: string }>;

export interface Counted {
  id: string;
  rows: number;
}

/** Each slice is looked up only once the last has been dealt with. */
export async function* everyKey(db: ProjectDb, of: keyof typeof KEY_COLUMNS, limit: number): AsyncGenerator<Counted[]> {
  for (let after: string | undefined; ;) {
    const perTable = Object.entries(KEY_COLUMNS[of]).map(
      ([table, column]) => sql`(
        select ${sql.id(column)} as id, count(*) as rows from ${db.rowsOf(table as TableName)}
        where ${sql.id(column)} ${after === undefined ? sql`is not null` : sql`> ${after}`}
        group by 1 order by 1 limit ${limit})`,
    );
    const slice = await db.run(sql<Counted>`
      select id, sum(rows)::float8 as rows from (${sql.join(perTable, sql` union all `)}) keys
      group by 1 order by 1 limit ${limit}`);
    if (slice.length === 0) return;
    yield slice;
    after = slice.at(-1)?.id;
  }
}

const TURNS_PER_PAGE = 2000;

export async function* everyTurnOf(db: ProjectDb, sessionIds: readonly string[]): AsyncGenerator<TurnRow[]> {
  const order = sql`"sessionId", "startedAt", "runId", "turnId"`;
  const turns = db
    .selectFrom('turns')
    .selectAll()
    .where('sessionId', '=', sql<string>`any(${textsOf(sessionIds)})`);
  for (let rest = turns; ;) {
    const page = await db.run(rest.orderBy(order).limit(TURNS_PER_PAGE));
    yield page;
    const last = page[TURNS_PER_PAGE - 1];
    if (!last) return;
    rest = turns.where(
      sql<boolean>`(${order}) > (${sql.join([last.sessionId, last.startedAt, last.runId, last.turnId])})`,
    );
  }
}

export interface SessionBounds {
  id: string;
  startedAt: Instant | null;
  endedAt: Instant | null;
}

export function findSessionBounds(db: ProjectDb, ids: readonly string[]): Promise<SessionBounds[]> {
  const select = 'given."sessionId" as id, min("startedAt") as "startedAt", max("endedAt") as "endedAt"';
  return findRows(db, 'turns', select, by('sessionId'), ids);
}

/** A migration left the derived tables to be filled. */
export async function isRebuildDue(db: ProjectDb): Promise<boolean> {
  return (await db.run(db.selectFrom('rebuild_due').select('due'))).length > 0;
}

export async function clearRebuildDue(trx: ProjectTrx): Promise<void> {
  await trx.run(sql`delete from ${trx.table('rebuild_due')}`);
}
