import { type RawBuilder, sql } from 'kysely';
import type { Db, Trx } from './tables.js';

// Advisory locks in two levels. A writer shares the lock of a whole kind and takes one for each key, in hash order;
// past MAX_KEYS it takes the kind alone, which keeps within PostgreSQL's lock table. Traces come before sessions.

const NAMESPACE = 0x746c0000;
const KINDS = { traces: 1, sessions: 2, migrations: 3 } as const;
const MAX_KEYS = 300;

export interface Locks {
  kind: keyof typeof KINDS;
  keys: readonly string[] | 'all';
}

function acquire({ kind, keys }: Locks, lock: 'pg_advisory_xact_lock' | 'pg_advisory_lock'): RawBuilder<unknown> {
  const whole = `${NAMESPACE}, ${KINDS[kind]}`;
  if (keys === 'all' || keys.length > MAX_KEYS) return sql.raw(`select ${lock}(${whole})`);
  return sql`
    select count(*) from (
      select ${sql.raw(`${lock}_shared(${whole})`)}
      union all
      select ${sql.raw(lock)}(${sql.raw(String(NAMESPACE + KINDS[kind]))}, hash)
      from (select distinct hashtext(key) as hash from unnest(${keys}::text[]) key order by hash offset 0) hashes
    ) taken`;
}

export async function lock(trx: Trx, locks: Locks): Promise<Locks> {
  await acquire(locks, 'pg_advisory_xact_lock').execute(trx);
  return locks;
}

/** Waits for all writers to finish, and holds off new ones. */
export async function lockEverything(trx: Trx): Promise<void> {
  await lock(trx, { kind: 'traces', keys: 'all' });
  await lock(trx, { kind: 'sessions', keys: 'all' });
}

/** Takes locks that outlast the transaction, until `releaseLocks` on the same connection. */
export async function keepLocks(connection: Db, locks: Locks): Promise<void> {
  await acquire(locks, 'pg_advisory_lock').execute(connection);
}

export async function releaseLocks(connection: Db): Promise<void> {
  await sql`select pg_advisory_unlock_all()`.execute(connection);
}
