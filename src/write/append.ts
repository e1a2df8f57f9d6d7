import { type BundledKind, type BundledRecord, bundleIdOf } from '../model/bundle.ts';
import { unique } from '../model/collections.ts';
import type { Entry, RecordKind, RecordsByKind } from '../model/entry.ts';
import { isReading } from '../model/readings.ts';
import type { Receipt, Unreadable } from '../model/records.ts';
import { type Outcome, RESEND_RULES } from '../model/resend.ts';
import type { Span } from '../model/span.ts';
import { overflowStandIn, standInFor } from '../model/stand-in.ts';
import {
  deleteRecords,
  findRecordsLike,
  findSessionsWithUnreadable,
  insertNewReceipts,
  insertRecords,
  lockReceiptsLike,
  replaceRecords,
  type Writer,
} from '../store/authority/records.ts';
import { writeChanges } from '../store/derived/change-set.ts';
import { lock } from '../store/locks.ts';
import { COMPLETE, needsPrice } from './arrival.ts';
import { deriveInSlices } from './catch-up.ts';
import { changesOfReceipts } from './changes.ts';
import { mergeBatch, recordsOf, type Sent, writtenOf } from './merge.ts';
import { type Project, writeTo } from './project.ts';
import { OVER_WEIGHT, TouchedBundles } from './touched-bundles.ts';

type Batch = { [Kind in RecordKind]: Sent<RecordsByKind[Kind]>[] };

/** Returns the records that are new. */
async function appendBundled<Kind extends BundledKind>(
  writer: Writer,
  bundles: TouchedBundles,
  kind: Kind,
  batch: readonly Sent<RecordsByKind[Kind]>[],
  { isLimited = true } = {},
): Promise<RecordsByKind[Kind][]> {
  const stored = await findRecordsLike(writer, kind, recordsOf(batch));
  const sent = mergeBatch(kind, batch, stored, isLimited ? bundles.weigh : undefined);
  const merged = await COMPLETE[kind](writer, bundles.project.prices, sent);
  await bundles.removed(merged.replaced.map(({ before }) => before));
  await insertRecords(writer, kind, merged.added);
  await replaceRecords(writer, kind, merged.replaced);
  bundles.wrote(kind, writtenOf(merged));
  return merged.added;
}

/** Most receipts are new, so they are inserted first and only the others are looked up. Returns the new ones. */
async function appendReceipts(writer: Writer, batch: readonly Sent<Receipt>[]): Promise<Receipt[]> {
  const distinct = mergeBatch('receipt', batch, []).added;
  const inserted = await insertNewReceipts(writer, distinct);
  const stored = await lockReceiptsLike(
    writer,
    distinct.filter(({ id }) => !inserted.has(id)),
  );
  const { replaced } = mergeBatch(
    'receipt',
    batch.filter(({ record }) => !inserted.has(record.id)),
    stored,
  );
  await replaceRecords(writer, 'receipt', replaced);

  const added = distinct.filter(({ id }) => inserted.has(id));
  const replacedIds = replaced.map(({ after }) => after.id);
  await writeChanges(
    writer,
    await changesOfReceipts(writer.db, writer.sets, writtenOf({ added, replaced }), replacedIds),
  );
  return added;
}

const asUnreadable = (entry: Entry): Unreadable => standInFor(entry).record as Unreadable;

/** Deletes the stand-ins of records that have now come in a valid form. */
async function mend(writer: Writer, bundles: TouchedBundles, added: readonly Entry[]): Promise<void> {
  const sessionOf = ({ record }: Entry): string => ('sessionId' in record ? record.sessionId : '');
  const damaged = await findSessionsWithUnreadable(writer.db, unique(added.map(sessionOf)));
  const candidates = added.filter((entry) => damaged.has(sessionOf(entry))).map(asUnreadable);
  const mended = await findRecordsLike(writer, 'unreadable', candidates);
  await bundles.removed(mended);
  await deleteRecords(writer, 'unreadable', mended);
}

/** A stand-in for a record that is stored in a valid form is a duplicate. */
async function withoutMended(writer: Writer, batch: readonly Sent<Unreadable>[]): Promise<Sent<Unreadable>[]> {
  const { identityOf } = RESEND_RULES.unreadable;
  const valid = new Set<string>();
  for (const kind of ['event', 'attempt', 'receipt'] as const) {
    const keys = recordsOf(batch)
      .filter((record) => record.kind === kind)
      .map(({ sessionId, recordId }) => ({ sessionId, id: recordId, attemptId: recordId }));
    for (const record of await findRecordsLike({ db: writer.db }, kind, keys))
      valid.add(identityOf(asUnreadable({ kind, record } as Entry)));
  }
  for (const sent of batch) sent.outcome = 'duplicate';
  return batch.filter(({ record }) => !valid.has(identityOf(record)));
}

/** One stand-in for each bundle that refused records, however many. */
async function noteOverflow(writer: Writer, bundles: TouchedBundles, batch: Batch): Promise<void> {
  const standIns: Pick<Batch, 'span' | 'unreadable'> = { span: [], unreadable: [] };
  for (const [kind, sent] of Object.entries(batch)) {
    for (const { record, outcome } of sent) {
      if (outcome !== OVER_WEIGHT) continue;
      const standIn = overflowStandIn({ kind, record } as Entry);
      (standIns[standIn.kind] as Sent<Span | Unreadable>[]).push({ record: standIn.record, outcome });
    }
  }
  await appendBundled(writer, bundles, 'span', standIns.span, { isLimited: false });
  await appendBundled(writer, bundles, 'unreadable', standIns.unreadable, { isLimited: false });
}

/** What a record has in common with its copies. A branch keeps its turns' ids, and a resumed transcript may not. */
function keyOfRepeats(record: RecordsByKind['event' | 'attempt' | 'unreadable']): string[] {
  if (!('fingerprint' in record) || !record.fingerprint) return [];
  return [isReading(record) ? record.fingerprint : record.turnId];
}

/** The one append transaction. Returns each entry's outcome, in order, once all are committed. */
export async function appendEntries(project: Project, entries: readonly Entry[]): Promise<Outcome[]> {
  if (entries.some(needsPrice)) await project.prices.load();
  const batch: Batch = { event: [], attempt: [], receipt: [], span: [], unreadable: [] };
  const sent = entries.map((entry) => {
    const item: Sent<unknown> = { record: entry.record, outcome: 'accepted' };
    (batch[entry.kind] as Sent<unknown>[]).push(item);
    return item;
  });
  const ofSessions = recordsOf<RecordsByKind['event' | 'attempt' | 'unreadable']>([
    ...batch.event,
    ...batch.attempt,
    ...batch.unreadable,
  ]);
  const sessionIds = unique(ofSessions.map((record) => record.sessionId));
  const repeatable = unique(ofSessions.flatMap(keyOfRepeats));
  const bundleIds = unique(
    [...ofSessions, ...recordsOf(batch.span)].map((record: BundledRecord) => bundleIdOf(record)),
  );

  const { isPending, unsettled } = await writeTo(project, entries.length, async (writer) => {
    // An unreadable receipt has no session, and must not pass its valid form in another transaction.
    if (batch.span.length < entries.length)
      await lock(writer.db, 'identities', sessionIds.includes('') ? 'all' : [...sessionIds, ...repeatable]);
    const bundles = await TouchedBundles.lock(writer, project, bundleIds);
    await appendBundled(writer, bundles, 'span', batch.span);
    await mend(writer, bundles, [
      ...(await appendBundled(writer, bundles, 'event', batch.event)).map((record) => ({
        kind: 'event' as const,
        record,
      })),
      ...(await appendBundled(writer, bundles, 'attempt', batch.attempt)).map((record) => ({
        kind: 'attempt' as const,
        record,
      })),
      ...(await appendReceipts(writer, batch.receipt)).map((record) => ({ kind: 'receipt' as const, record })),
    ]);
    await appendBundled(writer, bundles, 'unreadable', await withoutMended(writer, batch.unreadable));
    await noteOverflow(writer, bundles, batch);
    return bundles.finish();
  });
  if (isPending) project.onPending?.();
  await deriveInSlices(project, unsettled);
  return sent.map((item) => item.outcome);
}
