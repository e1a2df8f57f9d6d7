import { findRecordsLike, type Writer } from '../store/authority/records.js';
import { writeChanges } from '../store/derived/change-set.js';
import { clearRebuildDue, everyKey } from '../store/derived/inventory.js';
import { lock } from '../store/locks.js';
import { countSessions } from '../store/reads/sessions.js';
import { resetRollups } from '../store/rollups/merge.js';
import { ALL_SUBJECTS } from '../store/rollups/subjects.js';
import { deriveInSlices } from './catch-up.js';
import { changesOfReceipts } from './changes.js';
import { type Project, writeTo } from './project.js';
import { rollUp, shrinkDeltas } from './roll-up.js';
import { changesOfRecount } from './session-changes.js';

const PER_SLICE = { bundles: 2000, receipts: 2000, sessions: 200 };

export async function deriveReceiptsAgain(writer: Writer, ids: readonly string[]): Promise<void> {
  await lock(writer.db, 'identities', 'all');
  const receipts = await findRecordsLike(
    writer,
    'receipt',
    ids.map((id) => ({ id })),
  );
  await writeChanges(writer, await changesOfReceipts(writer.db, writer.sets, receipts, ids));
}

export async function recountSessions(writer: Writer, ids: readonly string[]): Promise<void> {
  await lock(writer.db, 'sessions', ids);
  await writeChanges(writer, await changesOfRecount(writer.db, ids));
}

/** Remakes every derived row from the authority alone, and writes those that differ. Returns the number of sessions. */
export async function rebuild(project: Project): Promise<number> {
  const { writer: db } = project;
  for await (const bundles of everyKey(db, 'bundles', PER_SLICE.bundles)) await deriveInSlices(project, bundles);
  for (const [of, remake] of [
    ['receipts', deriveReceiptsAgain],
    ['sessions', recountSessions],
  ] as const) {
    for await (const keys of everyKey(db, of, PER_SLICE[of]))
      await writeTo(project, keys.length, (writer) =>
        remake(
          writer,
          keys.map(({ id }) => id),
        ),
      );
  }
  for (const subject of ALL_SUBJECTS) await db.inTransaction((trx) => resetRollups(trx, subject));
  await rollUp(project);
  await shrinkDeltas(project);
  await db.inTransaction(clearRebuildDue);
  return countSessions(db, {});
}
