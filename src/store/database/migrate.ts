import { sql } from 'kysely';
import { migrations } from '../../../migrations/index.ts';
import { StoreError } from '../errors.ts';
import { lockMigrations } from '../locks.ts';
import type { ProjectDb, ProjectTrx } from '../project-db.ts';
import { projectExists } from '../project-schemas.ts';
import { checkIsCoordinator, distribute, HAS_CITUS, isDistributionDue } from './citus.ts';
import { allowLongWork } from './driver.ts';

const OLDEST_POSTGRES = 15;

async function checkServer(db: ProjectDb): Promise<{ hasCitus: boolean }> {
  const [server] = await db.run(sql<{ major: number; encoding: string; hasCitus: boolean }>`
    select current_setting('server_version_num')::int / 10000 as major, current_setting('server_encoding') as encoding,
      ${HAS_CITUS} as "hasCitus"`);
  const { major, encoding, hasCitus } = server as NonNullable<typeof server>;
  if (major < OLDEST_POSTGRES) {
    throw new StoreError(`The database runs PostgreSQL ${major}; turnledger needs ${OLDEST_POSTGRES} or later.`);
  }
  if (encoding !== 'UTF8') {
    throw new StoreError(`The database's encoding is ${encoding}; create one with ENCODING 'UTF8' for turnledger.`);
  }
  return { hasCitus };
}

async function dueMigrations(db: ProjectDb): Promise<string[]> {
  const known = Object.keys(migrations);
  const tables = await db.run(sql`
    select from pg_class
    where relname = 'migrations' and relnamespace = (select oid from pg_namespace where nspname = ${db.schema})`);
  if (tables.length === 0) return known;
  const rows = await db.run(sql<{ name: string }>`select name from ${sql.id(db.schema, 'migrations')}`);
  const unknown = rows.find(({ name }) => !known.includes(name));
  if (unknown) {
    throw new StoreError(
      `This database was upgraded by a newer turnledger (migration ${unknown.name}). Upgrade turnledger to open it.`,
    );
  }
  return known.filter((name) => !rows.some((row) => row.name === name));
}

/** PGlite never does this itself, and PostgreSQL too late. An empty table is planned better with no statistics. */
async function analyzeFilledTables(trx: ProjectTrx): Promise<void> {
  await allowLongWork(trx.kysely);
  const tables = await trx.run(
    sql<{ name: string }>`select tablename as name from pg_tables where schemaname = ${trx.schema}`,
  );
  for (const table of tables.map(({ name }) => sql.id(trx.schema, name)))
    if ((await trx.run(sql`select from ${table} limit 1`)).length > 0) await trx.run(sql`analyze ${table}`);
}

/** One transaction, so a process that is killed meanwhile leaves the tables as they were. */
export async function migrate(db: ProjectDb, onUpgrade?: () => void): Promise<void> {
  const { hasCitus } = await checkServer(db);
  if (hasCitus) await checkIsCoordinator(db);
  const { length } = await dueMigrations(db);
  if (length === 0 && !(hasCitus && (await isDistributionDue(db)))) return;
  if (length < Object.keys(migrations).length) onUpgrade?.();

  await db.inTransaction(async (trx) => {
    await allowLongWork(trx.kysely);
    await trx.run(sql`set local lock_timeout = 0`);
    await lockMigrations(trx);
    // The first migrations were written for tables on this node.
    if (hasCitus) await trx.run(sql`set local citus.enable_schema_based_sharding = off`);
    // Creating a schema takes a privilege even where it exists.
    if (!(await projectExists(trx))) await trx.run(sql`create schema ${sql.id(db.schema)}`);
    await trx.run(sql`set local search_path = ${sql.id(db.schema)}, pg_temp`);
    await trx.run(
      sql`create table if not exists migrations (name varchar(255) primary key, timestamp varchar(255) not null)`,
    );
    // Another server may have done them while this one waited.
    const due = await dueMigrations(trx);
    for (const name of due) {
      await migrations[name]?.up(trx.kysely);
      await trx.run(sql`insert into migrations values (${name}, ${new Date().toISOString()})`);
    }
    if (!hasCitus && due.length > 0) await analyzeFilledTables(trx);
    if (hasCitus && (await isDistributionDue(trx))) await distribute(trx);
  });
  if (!hasCitus) return;
  // Citus analyzes only through a connection, even on the coordinator, and new shards show there only once committed.
  await db.inTransaction(async (trx) => {
    await trx.run(sql`set local citus.enable_local_execution = off`);
    await analyzeFilledTables(trx);
  });
}
