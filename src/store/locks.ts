import { sql } from 'kysely';
import { binaryArray } from './binary-array.ts';
import { allowLongWork, isCitusLoaded } from './database/driver.ts';
import type { ProjectTrx, Sql } from './project-db.ts';

// Advisory locks in two levels, for each project. A writer shares the lock of a whole kind and takes one for each key,
// in hash order. Past MAX_KEYS it takes the kind alone, which keeps within PostgreSQL's lock table.

/**
 * In the order that they are taken. `identities` guards which records a session has, `bundles` a bundle's records and
 * derived rows, and `sessions` a session's turns and sums. Only merging takes `rollups`, last, so no append waits for it.
 */
const KINDS = ['identities', 'bundles', 'sessions'] as const;
const MAX_KEYS = 250;

function taking(name: string, keys: readonly string[] | 'all'): Sql {
  const whole = sql`hashtextextended(${name}, 0)`;
  if (keys === 'all' || keys.length > MAX_KEYS) return sql`select pg_advisory_xact_lock(${whole})`;
  return sql`
    select count(*) from (
      select pg_advisory_xact_lock_shared(${whole})
      union all
      select pg_advisory_xact_lock(hashtext(${name}), hash) from (
        select distinct hashtext(key) as hash from unnest((select ${binaryArray('text', keys)}::text[])) key
        order by hash offset 0) hashes
    ) taken`;
}

export async function lock(
  trx: ProjectTrx,
  kind: (typeof KINDS)[number] | 'rollups',
  keys: readonly string[] | 'all',
): Promise<void> {
  const name = `${trx.schema} ${kind}`;
  await trx.start(taking(name, keys), { prepare: true });
  if (!(await isCitusLoaded(trx.kysely))) return;
  // A worker that misses the second phase of a commit shows its rows only later, and keeps its own locks until then.
  // Naming a table sends the statement there.
  const onWorker = sql`select (${taking(`${name} on its worker`, keys)}), exists (select from ${trx.table('rebuild_due')})`;
  await trx.start(onWorker, { prepare: true });
}

/** Waits for all the project's writers to finish, and holds off new ones, for work on all that it holds. */
export async function lockEverything(trx: ProjectTrx): Promise<void> {
  for (const kind of KINDS) await lock(trx, kind, 'all');
  await allowLongWork(trx.kysely);
}

export async function lockMigrations(trx: ProjectTrx): Promise<void> {
  await trx.run(sql`select pg_advisory_xact_lock(hashtextextended(${`${trx.schema} migrations`}, 0))`);
}
