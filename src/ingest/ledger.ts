import type { Store } from '../store/store.js';
import type { AppendResult } from './intake.js';
import type { IngestPolicy } from './policy.js';
import type { PriceBook } from './prices/price-book.js';

/** A store, with the operator's rules for writing to it. */
export interface Ledger {
  store: Store;
  prices: PriceBook;
  policy: IngestPolicy;
  /** Told of each batch that an interface has committed. */
  onAppend?: (result: AppendResult) => void;
}
