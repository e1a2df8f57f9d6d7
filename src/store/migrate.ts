import { Migrator, sql } from 'kysely';
import { migrations } from '../../migrations/index.js';
import { StoreError } from './errors.js';
import { keepLocks, releaseLocks } from './locks.js';
import { LOCK_TIMEOUT, SCHEMA } from './pool.js';
import type { Db } from './tables.js';

const OLDEST_POSTGRES = 15;

interface Server {
  major: number;
  encoding: string;
  migrated: boolean;
}

async function appliedMigrations(db: Db): Promise<string[]> {
  const { rows } = await sql<Server>`
    select current_setting('server_version_num')::int / 10000 as major, current_setting('server_encoding') as encoding,
      to_regclass(${`${SCHEMA}.migrations`}) is not null as migrated`.execute(db);
  const { major, encoding, migrated } = rows[0] as Server;
  if (major < OLDEST_POSTGRES) {
    throw new StoreError(`The database runs PostgreSQL ${major}; turnledger needs ${OLDEST_POSTGRES} or later.`);
  }
  if (encoding !== 'UTF8') {
    throw new StoreError(`The database's encoding is ${encoding}; create one with ENCODING 'UTF8' for turnledger.`);
  }
  if (!migrated) return [];
  return (await sql<{ name: string }>`select name from migrations`.execute(db)).rows.map((row) => row.name);
}

export async function migrate(db: Db): Promise<void> {
  const applied = await appliedMigrations(db);
  const unknown = applied.find((name) => !Object.hasOwn(migrations, name));
  if (unknown !== undefined) {
    throw new StoreError(
      `This database was upgraded by a newer turnledger (migration ${unknown}). Upgrade turnledger to open it.`,
    );
  }
  if (applied.length === Object.keys(migrations).length) return;

  await db.connection().execute(async (connection) => {
    // Kysely creates its own schema and tables before it takes its lock, so two servers would race for them.
    await sql`set lock_timeout = 0`.execute(connection);
    await keepLocks(connection, { kind: 'migrations', keys: 'all' });
    try {
      const { error } = await new Migrator({
        db: connection,
        provider: { getMigrations: async () => migrations },
        migrationTableSchema: SCHEMA,
        migrationTableName: 'migrations',
        migrationLockTableName: 'migrations_lock',
      }).migrateToLatest();
      if (error) throw error;
    } finally {
      await releaseLocks(connection);
      await sql.raw(`set ${LOCK_TIMEOUT}`).execute(connection);
    }
  });
}
