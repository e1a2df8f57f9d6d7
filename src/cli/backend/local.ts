import { storeSink } from '../../ingest/append-batch.js';
import { exportLedger } from '../../ingest/export.js';
import type { Ledger } from '../../ingest/ledger.js';
import type { StoreLocation } from '../../store/open.js';
import { openLedger } from '../open-ledger.js';
import { warn } from '../output/terminal.js';
import type { Flags } from '../settings.js';
import type { Backend } from './backend.js';

export const openForCommand = (flags: Flags, location: StoreLocation): Promise<Ledger> =>
  openLedger(flags, location, (error) => warn(`Store upkeep failed: ${(error as Error).message}`));

export const localBackend = (ledger: Ledger): Backend => ({
  query: async (document, variables) => (await import('./local-query.js')).queryLedger(ledger)(document, variables),
  policy: async () => ledger.policy,
  append: storeSink(ledger),
  exportTo: (write) => exportLedger(ledger, write),
  close: () => ledger.store.close(),
});
