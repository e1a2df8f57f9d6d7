import type { Ledger } from '../ingest/ledger.js';
import { PriceBook } from '../ingest/prices/price-book.js';
import { openStore, type StoreLocation } from '../store/open.js';
import { type Flags, ingestPolicy, priceFile } from './settings.js';

/** Checks the operator's settings first, so that a bad one stops the command before it touches the store. */
export async function openLedger(
  flags: Flags,
  location: StoreLocation,
  onUpkeepError: (error: unknown) => void,
): Promise<Ledger> {
  const policy = ingestPolicy(flags);
  const prices = new PriceBook(priceFile(flags));
  return { policy, prices, store: await openStore(location, onUpkeepError) };
}
