import { sql } from 'kysely';
import type { Instant } from '../../model/instant.ts';
import { by, type Columns, deletion, findRows, insertRows, orReplace } from '../bulk.ts';
import { allOf, type Condition, type TimeRange, within } from '../conditions.ts';
import type { ProjectDb, ProjectTrx } from '../project-db.ts';
import type { BundleState } from '../tables.ts';

const BY_ID = by('id', 'uuid');
const COLUMNS: Columns<BundleState> = {
  id: 'uuid',
  weight: 'int4',
  hasSpans: 'bool',
  hasLedger: 'bool',
  hiddenSince: 'int8',
};

export const findBundleStates = (db: ProjectDb, ids: readonly string[]): Promise<BundleState[]> =>
  findRows(db, 'bundles', '*', BY_ID, ids);

export async function saveBundleStates(trx: ProjectTrx, states: readonly BundleState[]): Promise<void> {
  const emptied = states.filter((state) => state.weight === 0).map((state) => state.id);
  if (emptied.length > 0) await trx.start(deletion(trx, 'bundles', BY_ID, emptied));
  const kept = states.filter((state) => state.weight > 0);
  await insertRows(trx, 'bundles', COLUMNS, kept, orReplace(COLUMNS, ['id']));
}

export async function findHiddenTraces(db: ProjectDb, idleSince: Instant, limit: number): Promise<string[]> {
  const rows = await db.run(db.selectFrom('bundles').select('id').where('hiddenSince', '<', idleSince).limit(limit));
  return rows.map((row) => row.id);
}

export interface HiddenSpans {
  spans: number;
  traces: number;
  /** The instrumentation scopes with the most of them. */
  scopes: string[];
}

const SCOPES_NAMED = 5;

export async function countHiddenSpans(db: ProjectDb): Promise<HiddenSpans> {
  const hidden = sql`select id from ${db.rowsOf('bundles')} where "hiddenSince" is not null`;
  const rows = await db.run(sql<{ scope: string | null; spans: number; traces: number }>`
    select scope, count(*)::int as spans, (select count(*)::int from (${hidden}) hidden) as traces
    from (${hidden}) hidden, lateral (
      select facts ->> 'scope' as scope from ${db.rowsOf('spans')} where "traceId" = hidden.id offset 0) found
    group by scope order by spans desc, scope`);
  return {
    spans: rows.reduce((sum, row) => sum + row.spans, 0),
    traces: rows[0]?.traces ?? 0,
    scopes: rows.flatMap((row) => row.scope || []).slice(0, SCOPES_NAMED),
  };
}

async function findBundlesWithRequests(db: ProjectDb, condition: Condition): Promise<{ id: string }[]> {
  return db.run(
    sql<{ id: string }>`select distinct "bundleId" as id from ${db.rowsOf('attempt_requests')} where ${condition}`,
  );
}

/** Those with a request that has usage and no cost. */
export const findBundlesLackingPrices = (db: ProjectDb): Promise<{ id: string }[]> =>
  findBundlesWithRequests(db, sql`cost is null and not "usageMissing"`);

export const findBundlesUsingModel = (db: ProjectDb, modelId: string, range: TimeRange): Promise<{ id: string }[]> =>
  findBundlesWithRequests(db, allOf([sql`"modelId" = ${modelId}`], within('at', range)));
