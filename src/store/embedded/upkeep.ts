import { type Kysely, sql } from 'kysely';
import type { Tables } from '../tables.ts';

// PGlite has no background processes: left alone it never vacuums, analyzes or checkpoints.

const ROWS_BETWEEN_CHECKS = 5000;
const WAL_BYTES_BETWEEN_CHECKPOINTS = 256 * 2 ** 20;

/** PostgreSQL's default of 100 samples 30,000 rows, which for a small table takes half as long as writing it did. */
const statisticsTargetFor = (pages: number): number => Math.min(Math.max(Math.round(pages / 100), 10), 100);

async function tidy(db: Kysely<Tables>, schema: string): Promise<void> {
  await sql`select pg_stat_force_next_flush()`.execute(db);
  // Growth is judged by size, since the counters start again after a crash. Merging sees to the deltas.
  const { rows: due } = await sql<{ name: string; pages: number }>`
    select name, pages
    from pg_depend, lateral (
      select oid::regclass::text as name, (pg_relation_size(oid) / 8192)::int as pages, relpages, reltuples
      from pg_class where oid = objid and relkind = 'r' and relname not like '%\\_deltas' offset 0) class
    where refclassid = 'pg_namespace'::regclass and refobjid = to_regnamespace(quote_ident(${schema}))
      and classid = 'pg_class'::regclass
      and (pages > relpages * 3 + 100 or pg_stat_get_dead_tuples(objid) > reltuples * 0.2 + 1000)`.execute(db);
  for (const { name, pages } of due) {
    await sql`set default_statistics_target = ${sql.lit(statisticsTargetFor(pages))}`.execute(db);
    await sql`vacuum (analyze) ${sql.raw(name)}`.execute(db);
    await sql`reset default_statistics_target`.execute(db);
  }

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
