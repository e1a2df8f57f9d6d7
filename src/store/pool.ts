import { Kysely, PostgresDialect, type PostgresPoolClient } from 'kysely';
import pg from 'pg';
import { Unavailable } from './errors.js';
import { runStatement } from './prepared.js';
import type { PoolUse } from './store.js';
import type { Db } from './tables.js';

export const SCHEMA = 'turnledger';
export const LOCK_TIMEOUT = `lock_timeout = '30s'`;
const MAX_WAITING = 1000;

const { INT8, NUMERIC } = pg.types.builtins;
// Every numeric here is a whole number of picodollars or microseconds.
const types: pg.CustomTypesConfig = {
  getTypeParser: ((oid: number) =>
    oid === INT8 || oid === NUMERIC ? BigInt : pg.types.getTypeParser(oid)) as pg.CustomTypesConfig['getTypeParser'],
};

const SETTINGS = [
  `search_path = ${SCHEMA}`,
  // Compiling a statement takes longer than ours run.
  'jit = off',
  'random_page_cost = 1.1',
  `work_mem = '32MB'`,
  LOCK_TIMEOUT,
  'extra_float_digits = 1',
  // Operators' defaults must not weaken the locking scheme, nor put a batch's values into the database's log.
  `default_transaction_isolation = 'read committed'`,
  'log_parameter_max_length_on_error = 0',
]
  .map((setting) => `set ${setting}`)
  // Success means committed, whatever the database's default.
  .concat(`select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'`)
  .join(';');

export interface Pool {
  db: Db;
  use(): PoolUse;
  statementCount(): number;
  close(): Promise<void>;
}

export function openPool(name: string, config: pg.PoolConfig): Pool {
  const pool = new pg.Pool({ ...config, types, onConnect: (client) => client.query(SETTINGS) });
  // A broken connection fails its own statement, and the pool replaces it. Unheard, its event would end the process.
  const ignore = (): void => {};
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));

  let statements = 0;
  async function connect(): Promise<PostgresPoolClient> {
    if (pool.waitingCount >= MAX_WAITING) throw new Unavailable('too many requests are waiting');
    const client = await pool.connect();
    const query = (text: string, values: unknown[]): Promise<pg.QueryResult> => {
      statements++;
      return runStatement(client, text, values);
    };
    return { query, release: () => client.release() } as unknown as PostgresPoolClient;
  }
  return {
    db: new Kysely({ dialect: new PostgresDialect({ pool: { connect, end: () => pool.end() } }) }),
    use: () => ({ pool: name, open: pool.totalCount, idle: pool.idleCount, waiting: pool.waitingCount }),
    statementCount: () => statements,
    close: () => pool.end(),
  };
}
