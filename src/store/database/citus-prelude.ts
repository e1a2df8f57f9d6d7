import pg from 'pg';

const SHARE_LOCK = 5;

/**
 * A move gives every row a new address, and its new worker knows nothing of a snapshot. It ends by locking the project's
 * shards in order, so a transaction that shares the first one's lock is wholly before it or wholly after. Shards on the
 * coordinator itself are read through a connection too, since the snapshot here is older than the wait for that lock.
 */
const holdOffMoves = (schema: string): string => `
  do $$ begin
    if to_regclass('pg_catalog.pg_dist_schema') is not null then
      perform lock_shard_metadata(${SHARE_LOCK}, array[min(shardid)]) from pg_dist_shard
      where logicalrelid = any(array(
        select logicalrelid from pg_dist_partition where colocationid = (
          select colocationid from pg_dist_schema where schemaid = to_regnamespace(quote_ident(${pg.escapeLiteral(schema)})))))
      having count(*) > 0;
    end if;
    if current_setting('transaction_isolation') <> 'read committed' then
      perform set_config('citus.enable_local_execution', 'off', true);
    end if;
  end $$`;

/** Citus passes on the whole text in which it finds a `set local`, so it must not find one in a text of several. */
export const KEEP_SETTINGS_LOCAL = `citus.propagate_set_commands = 'none'`;

/**
 * The texts that follow each `begin` where Citus is loaded, since the extension may be created at any time. Only a
 * `set local` reaches a worker.
 */
export const citusPrelude = (schema: string, workerSettings: readonly string[]): string[] => [
  `set local citus.select_opens_transaction_block = on; set local citus.propagate_set_commands = 'local'`,
  ...workerSettings.map((setting) => `set local ${setting}`),
  holdOffMoves(schema),
];
