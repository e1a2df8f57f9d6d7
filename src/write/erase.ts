import { BUNDLED_KINDS, type Bundle, type BundledKind, bundleIdOf } from '../model/bundle.ts';
import { indexBy } from '../model/collections.ts';
import type { RecordsByKind } from '../model/entry.ts';
import type { Instant } from '../model/instant.ts';
import { RESEND_RULES } from '../model/resend.ts';
import { hasReleasedSets, sweepAttributeSets } from '../store/attribute-sets.ts';
import { deleteRecords, findRecordsLike, replaceRecords, type Writer } from '../store/authority/records.ts';
import { findHiddenTraces } from '../store/derived/bundles.ts';
import {
  countToErase,
  type ErasedIds,
  type EraseTarget,
  findBundlesOfSessions,
  findToErase,
  otherTracesToErase,
  receiptsToErase,
  sessionsToErase,
  sharedSessionsToErase,
} from '../store/erasure.ts';
import { deriveAgain, exclusively, projectPending } from './catch-up.ts';
import { derive, loadBundles, lockBundles, unknownState } from './derive.ts';
import { eraseFromBundle } from './erase-bundle.ts';
import type { Project } from './project.ts';
import { deriveReceiptsAgain, recountSessions } from './rebuild.ts';
import { rollUp, rollUpRest } from './roll-up.ts';

export interface Erased {
  sessions: number;
  receipts: number;
  sharedSessions: number;
  otherTraces: number;
}

const PER_SLICE = { sessions: 200, receipts: 2000, traces: 500 };

async function writeDifference<Kind extends BundledKind>(
  writer: Writer,
  kind: Kind,
  before: readonly RecordsByKind[Kind][],
  after: readonly RecordsByKind[Kind][],
): Promise<void> {
  const { identityOf } = RESEND_RULES[kind];
  const kept = indexBy(after, identityOf);
  const pairs = before.map((record) => ({ before: record, after: kept.get(identityOf(record)) ?? record }));
  await deleteRecords(
    writer,
    kind,
    before.filter((record) => !kept.has(identityOf(record))),
  );
  await replaceRecords(
    writer,
    kind,
    pairs.filter((pair) => pair.before !== pair.after),
  );
}

async function eraseFromBundles(
  writer: Writer,
  project: Project,
  ids: readonly string[],
  edit: (bundle: Bundle) => Bundle,
): Promise<void> {
  const known = await lockBundles(writer, ids);
  const states = new Map(ids.map((id) => [id, unknownState(id, known.get(id))]));
  for await (const bundles of loadBundles(writer, states.values())) {
    const left = bundles.map(edit);
    for (const kind of BUNDLED_KINDS) {
      const recordsOf = (all: Bundle[]) => all.flatMap((bundle): RecordsByKind[typeof kind][] => bundle[kind]);
      await writeDifference(writer, kind, recordsOf(bundles), recordsOf(left));
    }
    await derive(writer, project.prices, left, states);
  }
}

async function eraseReceipts(writer: Writer, project: Project, ids: readonly string[]): Promise<void> {
  await deleteRecords(
    writer,
    'receipt',
    await findRecordsLike(
      writer,
      'receipt',
      ids.map((id) => ({ id })),
    ),
  );
  await deriveReceiptsAgain(writer, ids);
  const keys = ids.map((recordId) => ({ sessionId: '', kind: 'receipt' as const, recordId }));
  const unreadable = await findRecordsLike(writer, 'unreadable', keys);
  await deleteRecords(writer, 'unreadable', unreadable);
  await deriveAgain(writer, project, unreadable.map(bundleIdOf));
}

/** Deletes the attribute sets that nothing refers to any more. */
export async function sweep(project: Project): Promise<void> {
  // A delta may hold an erased value, or be the last to need a set.
  await rollUp(project);
  if (!(await hasReleasedSets(project.writer))) return;
  await exclusively(project, async ({ db }) => {
    await rollUpRest(db, project);
    await sweepAttributeSets(db);
  });
}

/** Each session goes whole, in one transaction. The counts are those at the start. */
export async function erase(project: Project, target: EraseTarget, dryRun: boolean): Promise<Erased> {
  await projectPending(project);
  const count = (ids: ErasedIds): Promise<number> => countToErase(project.writer, ids, target);
  const erased: Erased = {
    sessions: await count(sessionsToErase),
    receipts: await count(receiptsToErase),
    sharedSessions: await count(sharedSessionsToErase),
    otherTraces: await count(otherTracesToErase),
  };
  if (dryRun) return erased;

  async function inSlices(
    query: ErasedIds,
    size: number,
    take: (writer: Writer, ids: string[]) => Promise<void>,
  ): Promise<void> {
    const slice = async (writer: Writer): Promise<boolean> => {
      const { ids, isLast } = await findToErase(writer.db, query, target, size);
      if (ids.length > 0) await take(writer, ids);
      return isLast;
    };
    while (!(await exclusively(project, slice)));
  }
  await inSlices(sessionsToErase, PER_SLICE.sessions, async (writer, ids) => {
    const sessionIds = new Set(ids);
    const bundleIds = await findBundlesOfSessions(writer.db, ids);
    await eraseFromBundles(writer, project, bundleIds, (bundle) => eraseFromBundle(bundle, sessionIds, target));
    await recountSessions(writer, ids);
  });
  await inSlices(otherTracesToErase, PER_SLICE.traces, (writer, ids) =>
    eraseFromBundles(writer, project, ids, (bundle) => eraseFromBundle(bundle, new Set(), target)),
  );
  await inSlices(receiptsToErase, PER_SLICE.receipts, (writer, ids) => eraseReceipts(writer, project, ids));
  await sweep(project);
  return erased;
}

/** Drops the traces that show nowhere and have had no new span since then. */
export async function dropHiddenTraces(project: Project, idleSince: Instant): Promise<void> {
  while ((await findHiddenTraces(project.writer, idleSince, 1)).length > 0) {
    await exclusively(project, async (writer) => {
      const ids = await findHiddenTraces(writer.db, idleSince, PER_SLICE.traces);
      await eraseFromBundles(writer, project, ids, (bundle) => ({ ...bundle, span: [] }));
    });
  }
}
