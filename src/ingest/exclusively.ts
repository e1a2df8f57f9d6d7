import { lockEverything } from '../store/locks.js';
import { findStaleTurns } from '../store/stale-turns.js';
import { inTransaction } from '../store/store.js';
import type { Trx } from '../store/tables.js';
import type { Ledger } from './ledger.js';
import { refreshTurns } from './refresh.js';

/** Runs one slice of a long job with no other writer and no stale summary. Appends go on between slices. */
export async function exclusively<Result>(ledger: Ledger, slice: (trx: Trx) => Promise<Result>): Promise<Result> {
  const result = await inTransaction(ledger.store.writer, async (trx) => {
    await lockEverything(trx);
    await refreshTurns(trx, ledger.prices, await findStaleTurns(trx));
    return slice(trx);
  });
  ledger.store.wrote(Number.POSITIVE_INFINITY);
  return result;
}
