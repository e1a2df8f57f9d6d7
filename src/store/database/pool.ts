import { Kysely, PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler } from 'kysely';
import pg from 'pg';
import type { PoolUse } from '../store.js';
import type { Tables } from '../tables.js';
import { PoolDriver } from './driver.js';

const { INT8, NUMERIC, UUID } = pg.types.builtins;
const types = new pg.TypeOverrides();
types.setTypeParser(INT8, BigInt);
// Every numeric here is a whole number of picodollars or microseconds, and every uuid a digest or a trace id.
types.setTypeParser(NUMERIC, BigInt);
types.setTypeParser(UUID, (text) => text.replaceAll('-', ''));

const SETTINGS = [
  // Compiling a statement takes longer than ours run.
  'jit = off',
  'random_page_cost = 1.1',
  `work_mem = '32MB'`,
  `lock_timeout = '30s'`,
  'extra_float_digits = 1',
  // Operators' defaults must not put a batch's values into the database's log.
  'log_parameter_max_length_on_error = 0',
]
  .map((setting) => `set ${setting}`)
  // Success means committed, whatever the database's default.
  .concat(`select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'`)
  .join(';');

export interface Pool {
  db: Kysely<Tables>;
  use(): PoolUse;
  statementCount(): number;
  close(): Promise<void>;
}

export function openPool(name: string, config: pg.PoolConfig): Pool {
  const pool = new pg.Pool({ ...config, types, pipeline: true, onConnect: (client) => client.query(SETTINGS) });
  // A broken connection fails its own statement, and the pool replaces it. Unheard, its event would end the process.
  const ignore = (): void => {};
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));

  const driver = new PoolDriver(pool);
  return {
    db: new Kysely({
      dialect: {
        createDriver: () => driver,
        createAdapter: () => new PostgresAdapter(),
        createIntrospector: (db) => new PostgresIntrospector(db),
        createQueryCompiler: () => new PostgresQueryCompiler(),
      },
    }),
    use: () => ({ pool: name, open: pool.totalCount, idle: pool.idleCount, waiting: pool.waitingCount }),
    statementCount: () => driver.statementCount,
    close: () => pool.end(),
  };
}
