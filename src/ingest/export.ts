import { encodeEntry } from '../ledger/entry.js';
import { readEverything } from '../store/inventory.js';
import type { Ledger } from './ledger.js';
import { refreshAll } from './refresh.js';

/** Writes everything stored as JSON Lines that an import restores. `write` resolves when it can take more. */
export async function exportLedger(ledger: Ledger, write: (lines: string) => Promise<void>): Promise<void> {
  // Refreshing freezes the last prices of huge traces.
  await refreshAll(ledger);
  await ledger.store.onOneConnection((connection) =>
    readEverything(connection, async (entries) => {
      if (entries.length > 0) await write(entries.map((entry) => `${JSON.stringify(encodeEntry(entry))}\n`).join(''));
    }),
  );
}
