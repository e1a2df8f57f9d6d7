import { indexBy } from '../model/collections.ts';
import type { RecordKind, RecordsByKind, Rejected } from '../model/entry.ts';
import { type Outcome, RESEND_RULES } from '../model/resend.ts';
import type { Replacement } from '../store/authority/records.ts';

/** A record of the batch, with the place where its outcome goes. */
export interface Sent<Item> {
  record: Item;
  outcome: Outcome;
}

export interface Merged<Item> {
  added: Item[];
  /** Stored records that the batch altered. */
  replaced: Replacement<Item>[];
}

/** Plays a batch over the stored records with the same ids, one record at a time, and fills in each outcome. */
export function mergeBatch<Kind extends RecordKind, Item extends RecordsByKind[Kind]>(
  kind: Kind,
  batch: readonly Sent<Item>[],
  stored: readonly Item[],
  refuse?: (after: Item, before: Item | undefined) => Rejected | undefined,
): Merged<Item> {
  const { identityOf, resend } = RESEND_RULES[kind];
  const before = indexBy(stored, identityOf);
  const now = new Map<string, Item>();
  for (const sent of batch) {
    const key = identityOf(sent.record);
    const current = now.get(key) ?? before.get(key);
    const { outcome, kept } = current
      ? resend(current, sent.record)
      : { outcome: 'accepted' as const, kept: sent.record };
    const refusal = kept === current ? undefined : refuse?.(kept as Item, current);
    sent.outcome = refusal ?? outcome;
    if (!refusal) now.set(key, kept as Item);
  }

  const merged: Merged<Item> = { added: [], replaced: [] };
  for (const [key, after] of now) {
    const old = before.get(key);
    if (!old) merged.added.push(after);
    else if (old !== after) merged.replaced.push({ before: old, after });
  }
  return merged;
}

export const recordsOf = <Item>(batch: readonly Sent<Item>[]): Item[] => batch.map((sent) => sent.record);

export const writtenOf = <Item>({ added, replaced }: Merged<Item>): Item[] =>
  added.concat(replaced.map(({ after }) => after));

export const mapWritten = <Item>(
  { added, replaced }: Merged<Item>,
  change: (record: Item, before?: Item) => Item,
): Merged<Item> => ({
  replaced: replaced.map(({ before, after }) => ({ before, after: change(after, before) })),
  added: added.map((record) => change(record)),
});
