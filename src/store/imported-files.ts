import { sql } from 'kysely';
import { unique } from '../model/collections.ts';
import { BY_SESSION, type Columns, findRows, insertRows, orReplace, uuidsOf } from './bulk.ts';
import type { ProjectDb } from './project-db.ts';
import type { Tables } from './tables.ts';

/** Two digests in hex, both made by the command line. A path's new state takes the place of its last. */
export type ImportedFile = Tables['imported_files'];

/** What an import asks after, and in the answer those of them that the store has. */
export interface Imported {
  states: string[];
  sessionIds: string[];
}

const COLUMNS: Columns<ImportedFile> = { path: 'uuid', state: 'uuid' };

export async function findImported(db: ProjectDb, { states, sessionIds }: Imported): Promise<Imported> {
  const known = db
    .selectFrom('imported_files')
    .select(sql<string>`replace(state::text, '-', '')`.as('state'))
    .where(sql<boolean>`state = any(${uuidsOf(states)})`);
  const found = { states: states.length > 0 ? unique((await db.run(known)).map((row) => row.state)) : [] };
  // The authority, since a session whose turns are all pending has no summary yet.
  const stored: { sessionId: string }[][] = [];
  for (const table of ['events', 'attempts', 'unreadable'] as const)
    stored.push(await findRows(db, table, '"sessionId"', BY_SESSION, sessionIds, 'limit 1'));
  return { ...found, sessionIds: unique(stored.flat().map((row) => row.sessionId)) };
}

export async function rememberImported(db: ProjectDb, files: readonly ImportedFile[]): Promise<void> {
  // One row a path, and in one order, so that two imports cannot deadlock.
  const rows = [...new Map(files.map((file) => [file.path, file])).values()].sort((left, right) =>
    left.path < right.path ? -1 : 1,
  );
  await db.inTransaction((trx) => insertRows(trx, 'imported_files', COLUMNS, rows, orReplace(COLUMNS, ['path'])));
}
