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
  findGroupsWith,
  findRecordsLike,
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

/** A batch's records of one kind, beside the stored ones with the same identities. */
interface LookedUp<Kind extends BundledKind> {
  kind: Kind;
  batch: readonly Sent<RecordsByKind[Kind]>[];
  stored: RecordsByKind[Kind][];
}

async function lookUp<Kind extends BundledKind>(
  writer: Writer,
  kind: Kind,
  batch: LookedUp<Kind>['batch'],
): Promise<LookedUp<Kind>> {
  return { kind, batch, stored: await findRecordsLike(writer, kind, recordsOf(batch)) };
}

/** Returns the records that are new. */
async function appendBundled<Kind extends BundledKind>(
  writer: Writer,
  bundles: TouchedBundles,
  { kind, batch, stored }: LookedUp<Kind>,
  { isLimited = true } = {},
): Promise<RecordsByKind[Kind][]> {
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
  const added: Receipt[] = [];
  for await (const piece of insertNewReceipts(writer, distinct)) {
    added.push(...piece);
    await writeChanges(writer, await changesOfReceipts(writer.db, writer.sets, piece, []));
  }
  const inserted = new Set(added.map(({ id }) => id));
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
  const afters = replaced.map(({ after }) => after);
  const ids = afters.map(({ id }) => id);
  await writeChanges(writer, await changesOfReceipts(writer.db, writer.sets, afters, ids));
  return added;
}

const asUnreadable = (entry: Entry): Unreadable => standInFor(entry).record as Unreadable;

/** The stand-in for a receipt is under the empty session id. */
const sessionOf = (record: object): string => ('sessionId' in record ? (record.sessionId as string) : '');

/** Appends the valid records, and deletes the stand-ins of those that had come in an unreadable form. */
async function appendValid(writer: Writer, bundles: TouchedBundles, batch: Batch): Promise<void> {
  // These come before any insert, which the database can then work on while the next is being made.
  const sessionIds = unique(recordsOf<object>([...batch.event, ...batch.attempt, ...batch.receipt]).map(sessionOf));
  const damaged = await findGroupsWith(writer.db, 'unreadable', sessionIds);
  const spans = await lookUp(writer, 'span', batch.span);
  const events = await lookUp(writer, 'event', batch.event);
  const attempts = await lookUp(writer, 'attempt', batch.attempt);

  await appendBundled(writer, bundles, spans);
  const added = {
    event: await appendBundled(writer, bundles, events),
    attempt: await appendBundled(writer, bundles, attempts),
    receipt: await appendReceipts(writer, batch.receipt),
  };
  const standIns = Object.entries(added).flatMap(([kind, records]) =>
    records.flatMap((record) => (damaged.has(sessionOf(record)) ? asUnreadable({ kind, record } as Entry) : [])),
  );
  const mended = await findRecordsLike(writer, 'unreadable', standIns);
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
  for (const kind of ['span', 'unreadable'] as const)
    await appendBundled(writer, bundles, await lookUp(writer, kind, standIns[kind]), { isLimited: false });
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
    await appendValid(writer, bundles, batch);
    const unreadable = await withoutMended(writer, batch.unreadable);
    await appendBundled(writer, bundles, await lookUp(writer, 'unreadable', unreadable));
    await noteOverflow(writer, bundles, batch);
    return bundles.finish();
  });
  if (isPending) project.onPending?.();
  await deriveInSlices(project, unsettled);
  return sent.map((item) => item.outcome);
}
