// What the server adds to a record as it stores it.
import type { BundledKind } from '../model/bundle.ts';
import type { Entry, RecordsByKind } from '../model/entry.ts';
import { now, UNKNOWN_TIME } from '../model/instant.ts';
import type { Span } from '../model/span.ts';
import { repriceAttempt } from '../pricing/attempt-price.ts';
import { priceAt } from '../pricing/price.ts';
import type { PriceBook } from '../pricing/price-book.ts';
import { whenNew } from '../pricing/repricers.ts';
import { priceRequestOf } from '../projection/trace/prices.ts';
import type { Writer } from '../store/authority/records.ts';
import { type Merged, mapWritten } from './merge.ts';
import { withCopiesMarked } from './originals.ts';

export const needsPrice = ({ kind, record }: Entry): boolean =>
  kind === 'span' || (kind === 'attempt' && record.details.usage !== undefined);

let lastReceivedAtMs = 0;

/** Stamps one batch. Within a process, no two batches share an instant. */
export function stampTimes(entries: readonly Entry[]): void {
  lastReceivedAtMs = Math.max(Date.now(), lastReceivedAtMs + 1);
  for (const { kind, record } of entries) {
    if (kind === 'unreadable' && record.at === UNKNOWN_TIME) record.at = now();
    if (kind !== 'span') continue;
    const { facts } = record;
    if (facts.unreadable && record.startedAt === UNKNOWN_TIME) record.startedAt = record.endedAt = now();
    if (facts.responseId !== undefined) facts.receivedAtMs ??= lastReceivedAtMs;
  }
}

/** It is priced now, since its trace may not be projected until much later. One that it replaces lends its rates. */
function priceSpan(span: Span, before: Span | undefined, prices: PriceBook): Span {
  const { facts } = span;
  const request = facts.role === 'model' && !facts.price && priceRequestOf(span, facts);
  if (!request) return span;
  const found = prices.priceOf(request);
  const ratesBefore = before?.facts.reportedCost === undefined && before?.facts.price?.rates;
  facts.price = !found.rates && ratesBefore ? priceAt(ratesBefore, request) : found;
  return span;
}

type Completion<Item> = (writer: Writer, prices: PriceBook, merged: Merged<Item>) => Promise<Merged<Item>>;

/** For the records that a batch adds or alters. */
export const COMPLETE: { [Kind in BundledKind]: Completion<RecordsByKind[Kind]> } = {
  event: (writer, _prices, merged) => withCopiesMarked(writer, 'event', merged),
  attempt: (writer, { priceOf }, merged) => {
    const reprice = whenNew(priceOf);
    const priced = mapWritten(merged, (attempt) => repriceAttempt(attempt, reprice));
    return withCopiesMarked(writer, 'attempt', priced);
  },
  span: async (_writer, prices, merged) => mapWritten(merged, (span, before) => priceSpan(span, before, prices)),
  unreadable: async (_writer, _prices, merged) => merged,
};
