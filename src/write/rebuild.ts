import { findRecordsLike, type Writer } from '../store/authority/records.ts';
import { writeChanges } from '../store/derived/change-set.ts';
import { clearRebuildDue, everyKey } from '../store/derived/inventory.ts';
import { lock } from '../store/locks.ts';
import { countSessions } from '../store/reads/sessions.ts';
import { resetRollups } from '../store/rollups/merge.ts';
import { ALL_SUBJECTS } from '../store/rollups/subjects.ts';
import { deriveInSlices } from './catch-up.ts';
import { changesOfReceipts } from './changes.ts';
import { type Project, writeTo } from './project.ts';
import { rollUp, shrinkDeltas } from './roll-up.ts';
import { changesOfRecount } from './session-changes.ts';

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
