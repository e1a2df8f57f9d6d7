// Which of the ledger records that share a fingerprint is the original. That is settled on arrival, and stored.
import { groupBy, indexBy, unique } from '../model/collections.ts';
import type { RecordsByKind } from '../model/entry.ts';
import { compareReadings, type EventOrAttempt, isReading, standingOf, withStanding } from '../model/readings.ts';
import { findOriginals, type Replacement, type Writer } from '../store/authority/records.ts';
import { type Merged, mapWritten, writtenOf } from './merge.ts';

const isCopy = (record: EventOrAttempt): boolean => standingOf(record).copy === true;

const marked = <Item extends EventOrAttempt>(record: Item, asCopy: boolean): Item =>
  isCopy(record) === asCopy ? record : withStanding(record, { copy: asCopy || undefined });

/** The first to arrive, or of a transcript's readings the fullest. */
const originalAmong = <Item extends EventOrAttempt>(alike: readonly Item[]): Item =>
  alike.reduce((first, next) =>
    isReading(first) && isReading(next) && compareReadings(next, first) > 0 ? next : first,
  );

/** Marks the records whose original another session has, and the stored originals that a fuller reading displaces. */
export async function withCopiesMarked<Kind extends 'event' | 'attempt', Item extends RecordsByKind[Kind]>(
  writer: Writer,
  kind: Kind,
  merged: Merged<Item>,
): Promise<Merged<Item>> {
  const fingerprints = unique(writtenOf(merged).flatMap((record) => record.fingerprint ?? []));
  if (fingerprints.length === 0) return merged;
  const holders = indexBy((await findOriginals(writer, kind, fingerprints)) as Item[], (record) => record.fingerprint);

  const contenders = new Set<Item>();
  const settled = mapWritten(merged, (record, before) => {
    if (!record.fingerprint) return record;
    if (before?.fingerprint === record.fingerprint && !isReading(record))
      return marked(record, isCopy(record) || isCopy(before));
    // One that arrives as a copy, as from an export, stays one.
    if (!isCopy(record) || (before && isReading(record))) contenders.add(record);
    return record;
  });

  const displaced: Replacement<Item>[] = [];
  const holdingSessions = new Map<Item['fingerprint'], string>();
  for (const [fingerprint, alike] of groupBy(contenders, (record) => record.fingerprint)) {
    const stored = holders.get(fingerprint);
    const holder = stored && (alike.find(({ sessionId }) => sessionId === stored.sessionId) ?? stored);
    const original = originalAmong(holder ? [holder, ...alike] : alike);
    holdingSessions.set(fingerprint, original.sessionId);
    if (stored && holder === stored && original !== stored)
      displaced.push({ before: stored, after: marked(stored, true) });
  }
  const { added, replaced } = mapWritten(settled, (record) =>
    contenders.has(record) ? marked(record, holdingSessions.get(record.fingerprint) !== record.sessionId) : record,
  );
  return { added, replaced: replaced.concat(displaced) };
}
