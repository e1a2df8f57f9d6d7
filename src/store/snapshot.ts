import { sql } from 'kysely';
import { breakOffAfter } from './database/driver.ts';
import { ProjectDb } from './project-db.ts';

/** A project at one moment. */
export interface Snapshot {
  db: ProjectDb;
  /** The bundles whose derived rows were behind at that moment. */
  pendingIds: string[];
  /** True if `pendingIds` was a guess, and wrong. What was read must then be read again. */
  guessedWrong: Promise<boolean>;
  close(): Promise<void>;
}

const hadPending = new WeakSet<ProjectDb>();

/** Mostly nothing is pending. With `mayGuess` that is assumed while it was so last time, which saves a round trip. */
export function openSnapshot(
  source: ProjectDb,
  mayGuess: boolean,
  onTurn: () => void,
  signal?: AbortSignal,
): Promise<Snapshot> {
  // One statement for both, which Kysely's own transactions cannot do.
  const begin = sql<{ bundleId: string }>`
    begin isolation level repeatable read read only; select distinct "bundleId" from ${source.table('pending')} where "isGap"`;
  const note = (rows: { bundleId: string }[]): string[] => {
    hadPending[rows.length > 0 ? 'add' : 'delete'](source);
    return rows.map((row) => row.bundleId);
  };
  return new Promise((opened, failed) => {
    const released = source.kysely
      .connection()
      .execute(async (connection) => {
        try {
          await breakOffAfter(signal, connection);
          const db = new ProjectDb(connection, source.schema, { onTurn });
          const found = (await db.start(begin)).rows.then(note);
          const pendingIds = mayGuess && !hadPending.has(source) ? [] : await found;
          const guessedWrong = found.then(
            (ids) => ids.length > pendingIds.length,
            () => true,
          );
          await new Promise<void>((release) => {
            const close = (): Promise<void> => {
              release();
              return released;
            };
            opened({ db, pendingIds, guessedWrong, close });
          });
        } finally {
          await sql`rollback`.execute(connection);
        }
      })
      // Once the snapshot is open this is a no-op: nothing was written, so a failed rollback loses nothing.
      .catch(failed);
  });
}
