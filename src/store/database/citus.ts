// With the Citus extension, each project's tables live together on one worker, and statements go through the coordinator.
import { sql } from 'kysely';
import { StoreError } from '../errors.ts';
import { lock, lockEverything } from '../locks.ts';
import type { ProjectDb, ProjectTrx, Sql } from '../project-db.ts';

export const HAS_CITUS = sql<boolean>`exists (select from pg_extension where extname = 'citus')`;

/** A table's bytes. On the coordinator a distributed table is an empty shell. */
export async function findSizeFunction(db: ProjectDb): Promise<Sql> {
  const [server] = await db.run(sql<{ hasCitus: boolean }>`select ${HAS_CITUS} as "hasCitus"`);
  return sql.raw(server?.hasCitus && (await isDistributed(db)) ? 'citus_relation_size' : 'pg_relation_size');
}

/** Writers are kept apart by advisory locks, which hold on one node only. */
export async function checkIsCoordinator(db: ProjectDb): Promise<void> {
  const workers = await db.run(sql`select from pg_dist_local_group where groupid <> 0`);
  if (workers.length > 0)
    throw new StoreError("The database is a Citus worker. Give turnledger the coordinator's URL.");
}

async function isDistributed(db: ProjectDb): Promise<boolean> {
  const found = await db.run(sql`
    select from pg_dist_schema join pg_namespace on pg_namespace.oid = schemaid where nspname = ${db.schema}`);
  return found.length > 0;
}

/** A move follows the writes by logical replication, which must be able to name each row that is deleted. */
async function findTablesWithoutIdentity(db: ProjectDb): Promise<string[]> {
  const rows = await db.run(sql<{ name: string }>`
    select relname as name from pg_dist_partition
      join pg_dist_schema using (colocationid) join pg_class on pg_class.oid = logicalrelid
    where schemaid = (select oid from pg_namespace where nspname = ${db.schema}) and relreplident = 'd'
      and not exists (select from pg_index where indrelid = logicalrelid and indisprimary)`);
  return rows.map(({ name }) => name);
}

export const isDistributionDue = async (db: ProjectDb): Promise<boolean> =>
  !(await isDistributed(db)) || (await findTablesWithoutIdentity(db)).length > 0;

/** Other servers may be at work on the project. Their writers wait, since every row gets a new address. */
export async function distribute(trx: ProjectTrx): Promise<void> {
  await lockEverything(trx);
  await lock(trx, 'rollups', 'all');
  if (!(await isDistributed(trx)))
    await trx.run(sql`select citus_schema_distribute(quote_ident(${trx.schema})::regnamespace)`);
  // Citus leaves the old rows behind, where no erasure reaches them. Every snapshot reads `pending` first, so emptying
  // that first waits for those that have seen the old rows, and cannot deadlock with them.
  const tables = await trx.run(sql<{ name: string }>`
    select format('%I.%I', schemaname, tablename) as name from pg_tables where schemaname = ${trx.schema}
    order by tablename <> 'pending'`);
  for (const { name } of tables) await trx.run(sql`select truncate_local_data_after_distributing_table(${name})`);
  for (const name of await findTablesWithoutIdentity(trx))
    await trx.run(sql`alter table ${sql.id(trx.schema, name)} replica identity full`);
}
