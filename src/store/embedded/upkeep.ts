import { type Kysely, sql } from 'kysely';
import type { Tables } from '../tables.ts';

// PGlite has no background processes: left alone it never vacuums, analyzes or checkpoints.

const ROWS_BETWEEN_CHECKS = 2000;
const WAL_BYTES_BETWEEN_CHECKPOINTS = 256 * 2 ** 20;

async function tidy(db: Kysely<Tables>, schema: string): Promise<void> {
  await sql`select pg_stat_force_next_flush()`.execute(db);
  // Growth is judged by size, since the counters start again after a crash. Merging sees to the deltas.
  const { rows: due } = await sql<{ name: string }>`
    select class.oid::regclass::text as name from pg_class class
    where relnamespace = to_regnamespace(quote_ident(${schema})) and relkind = 'r'
      and relname not like '%\\_deltas' and (
      pg_relation_size(class.oid) / 8192 > relpages * 2 + 100
      or pg_stat_get_dead_tuples(class.oid) > reltuples * 0.2 + 1000)`.execute(db);
  for (const { name } of due) await sql`vacuum (analyze) ${sql.raw(name)}`.execute(db);

  const { rows } = await sql<{ due: boolean }>`
    select pg_current_wal_lsn() - redo_lsn > ${WAL_BYTES_BETWEEN_CHECKPOINTS} as due from pg_control_checkpoint()
  `.execute(db);
  if (rows[0]?.due) await sql`checkpoint`.execute(db);
}

export interface Upkeep {
  wrote(schema: string, rows: number): void;
  finished(): Promise<void>;
}

export function startUpkeep(db: Kysely<Tables>, onError: (error: unknown) => void): Upkeep {
  const unchecked = new Map<string, number>();
  let running: Promise<void> | undefined;
  return {
    wrote(schema, rows) {
      // Short-lived commands add up too, so each process checks after its first write.
      const since = (unchecked.get(schema) ?? ROWS_BETWEEN_CHECKS) + rows;
      const isDue = !running && since >= ROWS_BETWEEN_CHECKS;
      unchecked.set(schema, isDue ? 0 : since);
      if (!isDue) return;
      running = db
        .connection()
        .execute((connection) => tidy(connection, schema))
        .catch(onError)
        .finally(() => {
          running = undefined;
        });
    },
    finished: async () => running,
  };
}
