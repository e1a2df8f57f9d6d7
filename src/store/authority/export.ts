import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { NO_ATTRIBUTES } from '../../model/attributes.ts';
import { encodeEntry } from '../../model/codec.ts';
import type { Entry, RecordKind } from '../../model/entry.ts';
import { quoted } from '../bulk.ts';
import { allowLongWork, isBehindPooler } from '../database/driver.ts';
import { ProjectDb, type Sql } from '../project-db.ts';
import type { Store } from '../store.ts';
import { AUTHORITY, SET_COLUMN } from './tables.ts';

// So many spans, each with three sets of the largest size, still fit in memory.
const PAGE_ROWS = 500;

function everyRecord(db: ProjectDb, kind: RecordKind): Sql {
  const { name, fields, layers, identity } = AUTHORITY[kind];
  const sets = layers.map(
    (layer) =>
      sql`(select attributes from ${db.rowsOf('attribute_sets')} where id = ${sql.id(name, SET_COLUMN[layer])}) as ${sql.id(layer)}`,
  );
  const order = kind === 'event' ? ['sessionId', 'runId', 'turnId', 'arrival'] : Object.keys(identity);
  return sql`select ${sql.raw(fields)}, ${sql.join(sets)} from ${db.rowsOf(name)} order by ${sql.raw(quoted(order))}`;
}

function lineOf(kind: RecordKind, record: Record<string, unknown>): string {
  for (const layer of AUTHORITY[kind].layers) record[layer] ??= NO_ATTRIBUTES;
  return `${encodeEntry({ kind, record } as unknown as Entry)}\n`;
}

/** Writes all the authority as of one moment, as JSON Lines. `write` resolves when it can take more. */
export function exportAuthority(
  store: Store,
  { kysely, schema }: ProjectDb,
  write: (lines: string) => Promise<void>,
): Promise<void> {
  const suffix = randomUUID();
  const cursors = (Object.keys(AUTHORITY) as RecordKind[]).map((kind) => ({ kind, name: sql.id(`${kind} ${suffix}`) }));

  async function writeAll(db: ProjectDb): Promise<void> {
    for (const { kind, name } of cursors) {
      for (let full = true; full;) {
        const rows = await db.run(sql<Record<string, unknown>>`fetch ${sql.lit(PAGE_ROWS)} from ${name}`);
        if (rows.length > 0) await write(rows.map((row) => lineOf(kind, row)).join(''));
        full = rows.length === PAGE_ROWS;
      }
    }
  }

  return store.onOneConnection(async (connection) => {
    // Held cursors need no open transaction while the reader is slow, but a pooler would hand them to another client.
    const areHeld = !(await isBehindPooler(connection));
    await connection
      .transaction()
      .setIsolationLevel('repeatable read')
      .execute(async (trx) => {
        const db = new ProjectDb(trx, schema);
        await allowLongWork(trx);
        const hold = sql.raw(areHeld ? 'with hold' : 'without hold');
        for (const { kind, name } of cursors)
          await db.run(sql`declare ${name} no scroll cursor ${hold} for ${everyRecord(db, kind)}`);
        if (!areHeld) await writeAll(db);
      });
    if (!areHeld) return;
    const db = new ProjectDb(connection, schema);
    try {
      await writeAll(db);
    } finally {
      for (const { name } of cursors) await db.run(sql`close ${name}`);
    }
  }, kysely);
}
